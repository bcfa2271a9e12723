//! The engine against the first release, on two threads. Parts: `hip`, `peg`, `mathrix`, `solve`, `s3`.

mod first_release;
#[allow(dead_code, reason = "the tests use more of it than this benchmark does")]
#[path = "../../tests/it/cluster/process.rs"]
mod process;
mod s3;
#[allow(dead_code, reason = "the tests use more of it than this benchmark does")]
#[path = "../../tests/it/cluster/seaweed.rs"]
mod seaweed;
#[path = "../support/mod.rs"]
mod support;

use std::path::Path;
use std::process::Command;

use hiptrix_core::Kernel;
use hiptrix_hip::STANDARD_START;
use hiptrix_notation::{Mark, read_pieces};
use serde_json::Value;
use support::Target::{AtLeast, AtMost};
use support::{chosen, report, seconds};

const OURS: &str = env!("CARGO_BIN_EXE_hiptrix");
const PACE_VARIABLE: &str = "HIP_PACE";
const HIP_SOLUTIONS: &str = "316244626688";

/// Runs a whole process, and gives its time and its JSON.
fn run(command: &mut Command) -> (f64, Value) {
    let mut json = Vec::new();
    let time = seconds(1, || {
        let output = command.output().expect("the program starts");
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        json = output.stdout;
    });
    (time, serde_json::from_slice(&json).unwrap())
}

/// `STORE` in the arguments stands for a new directory. Two workers have a thread each.
fn count(program: impl AsRef<Path>, arguments: &str) -> (f64, Value) {
    let store = tempfile::tempdir().unwrap();
    let threads = if arguments.contains("--workers") { 1 } else { 2 };
    let line = format!("count {arguments} --threads {threads} --json");
    let words =
        line.split(' ').map(|word| if word == "STORE" { store.path() } else { word.as_ref() });
    run(Command::new(program.as_ref()).args(words))
}

/// Gives each one's best time. They run in turn, as the machine's speed drifts, and must agree.
fn race<const N: usize>(rounds: usize, runners: [&dyn Fn() -> (f64, Value); N]) -> [f64; N] {
    let totals = |count: &Value| {
        ["positions", "moves", "games", "solutions"].map(|name| count[name].clone())
    };
    let mut best = [f64::INFINITY; N];
    for _ in 0..rounds {
        let results = runners.map(|runner| runner());
        for (best, (time, count)) in best.iter_mut().zip(&results) {
            assert_eq!(totals(count), totals(&results[0].1));
            assert_eq!(count["winning"], results[0].1["winning"]);
            *best = best.min(*time);
        }
    }
    best
}

fn against_first_release(rounds: usize, arguments: &str, target: Option<f64>) {
    let first = first_release::program();
    let [then, now] = race(rounds, [&|| count(first, arguments), &|| count(OURS, arguments)]);
    report_gain(arguments, then, now, target);
}

fn report_gain(arguments: &str, then: f64, now: f64, target: Option<f64>) {
    report(&format!("count {arguments}"), now, "s", None);
    report(
        &format!("  against the first release's {then:.2} s"),
        then / now,
        "×",
        target.map(AtLeast),
    );
}

fn hip() {
    let first = first_release::program();
    let kernel = Kernel::fastest().name();
    let narrow = format!("hip --kernel {}", Kernel::fastest().narrow().name());
    let pace = std::env::var_os(PACE_VARIABLE);
    let plain = || count(OURS, "hip");
    let pace_car = || match &pace {
        Some(program) => run(Command::new(program).args([STANDARD_START, "2"])),
        None => (f64::INFINITY, plain().1),
    };
    let [then, now, paced, narrowed, capped, shared] = race(
        7,
        [
            &|| count(first, "hip"),
            &plain,
            &pace_car,
            &|| count(OURS, &narrow),
            &|| count(OURS, "hip --memory 512MiB"),
            &|| count(OURS, "hip --workers 2"),
        ],
    );
    report_gain(&format!("hip, with {kernel}"), then, now, (kernel == "avx512").then_some(2.0));
    match pace {
        Some(_) => {
            report(&format!("  over hip-pace's {paced:.2} s"), now / paced, "×", Some(AtMost(1.25)))
        }
        None => println!("NOT COMPARED: set {PACE_VARIABLE} to the path of hip-pace"),
    }
    report_gain(&narrow, then, narrowed, narrow.ends_with("avx2").then_some(1.4));
    for (option, time, most) in [("--memory 512MiB", capped, 1.2), ("--workers 2", shared, 1.3)] {
        report(&format!("count hip {option}"), time, "s", None);
        report("  over the plain command", time / now, "×", Some(AtMost(most)));
    }
    against_first_release(3, "hip --winning", Some(1.5));
}

fn solve() {
    let full = read_pieces(&hiptrix_peg::ENGLISH.replace('.', "x")).unwrap();
    for hole in ["d4", "d3", "d2", "d1", "c3", "c2", "c1"] {
        let symbol =
            |cell, mark: Mark| if hole.parse().ok() == Some(cell) { '.' } else { mark.symbol() };
        let arguments =
            ["solve", "peg", &full.diagram(symbol), "--finish", hole, "--threads=2", "--json"];
        let (time, solved) = run(Command::new(OURS).args(arguments));
        assert_eq!(solved["solvable"], true);
        report(&format!("solve peg from {hole} to {hole}"), time, "s", Some(AtMost(3.0)));
    }
}

fn main() {
    if chosen("hip") {
        hip();
    }
    if chosen("peg") {
        against_first_release(5, "peg english --finish d4", Some(1.5));
    }
    if chosen("mathrix") {
        against_first_release(9, "mathrix", None);
        for option in ["--workers 2", "--store STORE", "--winning"] {
            against_first_release(3, &format!("mathrix {option}"), Some(5.0));
        }
    }
    if chosen("solve") {
        solve();
    }
    if chosen("s3") {
        s3::compare();
    }
}
