//! The count against its peers, and its memory. Parts: `memory`, `limit`, `peer`, `hip`, `peg`.

mod limit;
mod peer;
mod plain;
mod rules;
#[path = "../support/mod.rs"]
mod support;

use std::process::Command;

use nix::sys::resource::{UsageWho, getrusage};
use support::Target::{AtLeast, AtMost};
use support::{chosen, report, seconds};

const THREADS: usize = 2;

/// Arguments, and the positions and solutions that they must give.
type Case = (&'static str, u64, u128);
const HIP: Case = ("hip", 40_610_013, 316_244_626_688);
const PEG: Case = ("peg english --finish d4", 23_475_688, 40_861_647_040_079_968);

/// Runs the real command, so that start-up and page faults are timed too.
fn hiptrix((arguments, positions, solutions): Case, options: &str) {
    let line = format!("count {arguments} {options} --json");
    let output = Command::new(env!("CARGO_BIN_EXE_hiptrix")).args(line.split_whitespace()).output();
    let count: serde_json::Value = serde_json::from_slice(&output.unwrap().stdout).unwrap();
    assert_eq!(count["positions"], positions.to_string());
    assert_eq!(count["solutions"], solutions.to_string());
}

fn main() {
    if chosen("memory") {
        memory();
    }
    if chosen("limit") {
        against_the_limit();
    }
    if chosen("peer") {
        peer::compare();
    }
    if chosen("hip") {
        let rules = rules::Hip::standard();
        compare("hip", HIP, || plain::count::<u64>(&rules, THREADS), [20.0, 1.7].map(Some));
    }
    if chosen("peg") {
        let rules = rules::Peg::english();
        compare("peg", PEG, || plain::count::<u128>(&rules, THREADS), [None; 2]);
    }
}

/// The system reports the largest peak of any child so far, so the caps rise and this runs first.
fn memory() {
    for (options, limit) in [
        ("--winning --memory 256MiB", 320.0),
        ("--memory 512MiB", 512.0),
        ("", 1024.0),
        ("--winning", 1024.0),
    ] {
        let time = seconds(1, || hiptrix(HIP, options));
        let peak = getrusage(UsageWho::RUSAGE_CHILDREN).unwrap().max_rss() as f64 / 1024.0;
        report(&format!("count hip {options}"), time, "s", None);
        report("  peak resident memory", peak, "MiB", Some(AtMost(limit)));
    }
}

fn against_the_limit() {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(THREADS).build().unwrap();
    let limit = limit::Limit::new();
    let mut best = [f64::INFINITY; 3];
    for _ in 0..3 {
        let count = seconds(1, || hiptrix(HIP, "--threads 2"));
        let round = [count, pool.install(|| limit.moving()), pool.install(|| limit.streaming())];
        best = std::array::from_fn(|part| best[part].min(round[part]));
    }
    for (what, time) in ["the count", "moves alone", "bytes alone"].into_iter().zip(best) {
        report(&format!("hip: {what}"), time, "s", None);
    }
    report(
        "hip: the count over the sum of those",
        best[0] / (best[1] + best[2]),
        "×",
        Some(AtMost(2.0)),
    );
}

fn compare(name: &str, case: Case, plain: impl Fn() -> (u64, u128), targets: [Option<f64>; 2]) {
    let ours = |options: &str| seconds(1, || hiptrix(case, options));
    let mut best = [f64::INFINITY; 3];
    // Ours is timed twice before the peer and once after, as the machine's speed drifts.
    let mut time_ours = || {
        let options = ["--threads 1", "--threads 2", "--threads 2 --memory 512MiB"];
        best.iter_mut().zip(options).for_each(|(best, options)| *best = best.min(ours(options)));
    };
    time_ours();
    time_ours();
    let plain = seconds(1, || assert_eq!(plain(), (case.1, case.2)));
    time_ours();
    let portable = ours("--threads 2 --portable");
    let [one, two, capped] = best;
    for (what, time) in [
        ("2 threads", two),
        ("1 thread", one),
        ("portable", portable),
        ("within 512 MiB", capped),
        ("plain", plain),
    ] {
        report(&format!("{name}: {what}"), time, "s", None);
    }
    report(
        &format!("{name}: within 512 MiB, against plain"),
        plain / capped,
        "×",
        targets[0].map(AtLeast),
    );
    let ratios = [("against plain", plain), ("against 1 thread", one)];
    for ((what, time), target) in ratios.into_iter().zip(targets) {
        report(&format!("{name}: {what}"), time / two, "×", target.map(AtLeast));
    }
}
