//! `--memory` is a cap on the whole process.
//!
//! The system reports only the highest peak among all of a process's children. So this test has a
//! process of its own, and runs its commands from the smallest to the largest.

use std::ffi::OsStr;
use std::io::Write;
use std::process::{Command, Output, Stdio};

use nix::sys::resource::{UsageWho, getrusage};

const LEAST_CAP: u64 = 32 << 20;
/// Each position of this game has so many moves that a sample of them is large.
const VAST_GAME: &str = "xxx..xxx/x.xxx.x./xxxx..xx/xxxxx.xx/xx.x.xxx/..xxx.xx/xxxx.x.x/x.xxxxxx";
/// The grader follows every game of this start, which has hundreds of thousands of positions.
const WIDE_GAME: &str = "x.x.x./..xxx./x..x../..x..x/xxx.../.x....";
/// This start has hundreds of thousands of dead ends.
const MANY_ENDINGS: &str = "x.x.x./..xxxx/x..x../..x..x/xxxx../.x....";
const CAP: u64 = 48 << 20;
/// So much of a cap is set aside for the program itself, which is enough for a release build.
const PROGRAM_SHARE: u64 = 12 << 20;

/// Also gives the highest peak so far, in bytes. Long JSON is not kept, as a child's peak starts at its parent's.
fn run(binary: &OsStr, arguments: &str) -> (Output, u64) {
    let mut hiptrix = Command::new(binary);
    hiptrix.stdout(if arguments.contains("--json") { Stdio::null() } else { Stdio::piped() });
    let ran =
        hiptrix.args(arguments.split(' ')).env_remove("HIPTRIX_COORDINATOR").output().unwrap();
    let peak = getrusage(UsageWho::RUSAGE_CHILDREN).unwrap().max_rss() as u64;
    // Linux reports kibibytes, and macOS bytes.
    (ran, if cfg!(target_os = "macos") { peak } else { peak << 10 })
}

/// Counts a game of peg, and returns the last layer with the highest peak so far, in bytes.
fn count_within(binary: &OsStr, game: &str, memory: u64) -> (String, u64) {
    let (ran, peak) = run(binary, &format!("count peg {game} --threads 2 --memory {memory} --csv"));
    assert!(ran.status.success(), "{ran:?}");
    let last_layer = String::from_utf8(ran.stdout).unwrap().lines().last().unwrap().to_owned();
    (last_layer, peak)
}

fn peak_after_english_peg(binary: &OsStr, memory: u64) -> u64 {
    let (last_layer, peak) = count_within(binary, "english --finish d4", memory);
    assert_eq!(last_layer, "1,2,0,2,81723294080159936");
    peak
}

/// Measures how far an unoptimised program passes its share before it holds any data. Its code is
/// about twice that share, and how much of it is resident depends on the system's page cache.
fn excess_of_unoptimised_code(binary: &OsStr) -> u64 {
    let (_, peak) = count_within(binary, "xxxx/xxxx/x.xx", CAP);
    peak.saturating_sub(PROGRAM_SHARE)
}

/// A binary named by `$HIPTRIX` is taken for a release build, and must keep within the cap itself.
#[test]
fn each_command_stays_within_a_cap_that_it_would_otherwise_pass() {
    let named = std::env::var_os("HIPTRIX");
    let binary = named.as_deref().unwrap_or(OsStr::new(env!("CARGO_BIN_EXE_hiptrix")));
    let unoptimised = named.is_none() && cfg!(debug_assertions);
    let excess = if unoptimised { excess_of_unoptimised_code(binary) } else { 0 };

    let (refused, peak) = run(binary, &format!("count hip {VAST_GAME} --memory {LEAST_CAP}"));
    assert_eq!(refused.status.code(), Some(2), "{refused:?}");
    assert!(peak <= LEAST_CAP + excess, "the estimate took {peak} bytes");

    let mut batch = tempfile::NamedTempFile::new().unwrap();
    let comment = format!("# {}\n", "-".repeat(1000));
    (0..40_000).for_each(|_| batch.write_all(comment.as_bytes()).unwrap());
    writeln!(batch, "xx/xx").unwrap();
    for question in [
        format!("count hip --batch {}", batch.path().display()),
        format!("grade hip {WIDE_GAME}"),
        format!("count hip {MANY_ENDINGS} --endings --goal 12 --json"),
    ] {
        let (ran, peak) = run(binary, &format!("{question} --threads 2 --memory {LEAST_CAP}"));
        assert!(ran.status.success(), "{question}: {}", String::from_utf8_lossy(&ran.stderr));
        assert!(peak <= LEAST_CAP + excess, "{question} took {peak} bytes");
    }

    let allowed = CAP + excess;
    let capped = peak_after_english_peg(binary, CAP);
    assert!(capped <= allowed, "the peak was {capped} bytes, and {allowed} are allowed");
    let roomy = peak_after_english_peg(binary, 1 << 30);
    assert!(roomy > allowed + CAP, "this count is too small to test the cap: it needs {roomy}");
}
