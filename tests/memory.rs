//! `--memory` is a cap on the whole process.
//!
//! The system reports only the highest peak among all of a process's children. So this test has a
//! process of its own, and runs the capped count first.

use std::process::Command;

use nix::sys::resource::{UsageWho, getrusage};

const CAP: u64 = 48 << 20;

/// Counts English peg, and returns the highest peak of resident memory so far, in bytes.
fn peak_after_counting_within(memory: u64) -> u64 {
    let arguments = format!("count peg english --finish d4 --threads 2 --memory {memory} --csv");
    let mut hiptrix = Command::new(env!("CARGO_BIN_EXE_hiptrix"));
    let ran =
        hiptrix.args(arguments.split(' ')).env_remove("HIPTRIX_COORDINATOR").output().unwrap();
    let last_layer = String::from_utf8_lossy(&ran.stdout).lines().last().map(str::to_owned);
    assert_eq!(last_layer.as_deref(), Some("1,2,0,2,81723294080159936"), "{ran:?}");
    let peak = getrusage(UsageWho::RUSAGE_CHILDREN).unwrap().max_rss() as u64;
    // Linux reports kibibytes, and macOS bytes.
    if cfg!(target_os = "macos") { peak } else { peak << 10 }
}

#[test]
fn a_count_stays_within_a_cap_that_it_would_otherwise_pass() {
    let capped = peak_after_counting_within(CAP);
    assert!(capped <= CAP, "the peak was {capped} bytes, under a cap of {CAP}");
    let roomy = peak_after_counting_within(1 << 30);
    assert!(roomy > 2 * CAP, "this count is too small to test the cap: it needs {roomy} bytes");
}
