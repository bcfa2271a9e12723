//! A year's booklet and a site of ten years, made by the command as an editor would make it.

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
fn publish(path: &Path, days: u32) {
    let run = RunOptions { threads: 2, ..RunOptions::default() };
    let generate = &mut |request: &GenerateRequest| Ok(request.run(&run)?);
    let archive = Archive::open_or_create(path).expect("a file");
    let days = (date(2027, 1, 1), days);
    let empty = archive.read().expect("a new archive");
    archive.publish(empty, &Changes::default(), days, Timestamp::now, generate).expect("puzzles");
}

fn run(arguments: &str, folder: &Path) {
    let mut hiptrix = Command::new(env!("CARGO_BIN_EXE_hiptrix"));
    let ran = hiptrix.args(arguments.split_whitespace()).current_dir(folder).output();
    assert!(ran.expect("it runs").status.success());
}

/// It is the greatest of all the commands so far, so the leaner part runs first.
fn peak_mebibytes() -> f64 {
    getrusage(UsageWho::RUSAGE_CHILDREN).expect("a child").max_rss() as f64 / 1024.0
}

fn main() {
    if chosen("site") {
        site();
    }
    if chosen("booklet") {
        booklet();
    }
}

fn site() {
    let folder = tempfile::tempdir().expect("a folder");
    publish(&folder.path().join("hiptrix-archive.sqlite"), 3653);
    let mut days = (28..=31).map(|day| format!("export --site public --through 2036-12-{day}"));
    let mut export = || run(&days.next().expect("a day"), folder.path());
    report("a site of ten years", seconds(1, &mut export), "s", None);
    report("  adding a day", seconds(3, &mut export), "s", Some(AtMost(1.0)));
    report("  peak resident memory", peak_mebibytes(), "MiB", Some(AtMost(100.0)));
}

fn booklet() {
    let folder = tempfile::tempdir().expect("a folder");
    publish(&folder.path().join("year.sqlite"), 365);
    let time = seconds(3, || run(EXPORT, folder.path()));
    let size = folder.path().join("year.pdf").metadata().expect("a file").len() as f64 / 1e6;
    report("a booklet of 730 puzzles, with answers and QR codes", time, "s", Some(AtMost(20.0)));
    report("  peak resident memory", peak_mebibytes(), "MiB", Some(AtMost(300.0)));
    report("  size of the PDF", size, "MB", None);
}
