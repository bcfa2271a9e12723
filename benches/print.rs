//! A year's booklet, made by the command as an editor would make it.

mod support;

use std::path::Path;
use std::process::Command;

use hiptrix_archive::{Archive, Changes};
use hiptrix_jobs::{Request, RunOptions};
use hiptrix_play::GenerateRequest;
use jiff::Timestamp;
use jiff::civil::date;
use nix::sys::resource::{UsageWho, getrusage};
use support::Target::AtMost;
use support::{chosen, report, seconds};

const EXPORT: &str = "export --archive year.sqlite --layout booklet --out year.pdf \
    --public-url https://example.org/puzzles/";

/// This runs in our own process, so that the only child's memory is the export's.
fn publish_a_year(path: &Path) {
    let run = RunOptions { threads: 2, ..RunOptions::default() };
    let generate = &mut |request: &GenerateRequest| Ok(request.run(&run)?);
    let archive = Archive::open_or_create(path).expect("a file");
    let year = (date(2027, 1, 1), 365);
    let empty = archive.read().expect("a new archive");
    archive.publish(empty, &Changes::default(), year, Timestamp::now, generate).expect("a year");
}

fn main() {
    if !chosen("booklet") {
        return;
    }
    let folder = tempfile::tempdir().expect("a folder");
    publish_a_year(&folder.path().join("year.sqlite"));
    let time = seconds(3, || {
        let mut hiptrix = Command::new(env!("CARGO_BIN_EXE_hiptrix"));
        let ran = hiptrix.args(EXPORT.split_whitespace()).current_dir(&folder).output();
        assert_eq!(ran.expect("it runs").stdout, b"Wrote 730 puzzles to year.pdf.\n");
    });
    let peak = getrusage(UsageWho::RUSAGE_CHILDREN).expect("a child").max_rss() as f64 / 1024.0;
    let size = folder.path().join("year.pdf").metadata().expect("a file").len() as f64 / 1e6;
    report("a booklet of 730 puzzles, with answers and QR codes", time, "s", Some(AtMost(20.0)));
    report("  peak resident memory", peak, "MiB", Some(AtMost(300.0)));
    report("  size of the PDF", size, "MB", None);
}
