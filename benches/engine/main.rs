//! Whole counts and searches, on two threads. Parts: `hip`, `peg`, `mathrix`, `solve`, `s3`.

#[allow(dead_code, reason = "the tests use more of it than this benchmark does")]
#[path = "../../tests/it/cluster/process.rs"]
mod process;
mod s3;
#[allow(dead_code, reason = "the tests use more of it than this benchmark does")]
#[path = "../../tests/it/cluster/seaweed.rs"]
mod seaweed;
#[path = "../support/mod.rs"]
mod support;

use std::process::Command;

use hiptrix_core::Kernel;
use hiptrix_hip::STANDARD_START;
use hiptrix_notation::{Mark, read_pieces};
use serde_json::Value;
use support::Target::AtMost;
use support::{chosen, report, seconds};

const OURS: &str = env!("CARGO_BIN_EXE_hiptrix");
const PACE_VARIABLE: &str = "HIP_PACE";
const HIP_SOLUTIONS: &str = "316244626688";
const PEG_SOLUTIONS: &str = "40861647040079968";
const MATHRIX_SOLUTIONS: &str = "56049227339524";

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
fn count(arguments: &str) -> (f64, Value) {
    let store = tempfile::tempdir().unwrap();
    let threads = if arguments.contains("--workers") { 1 } else { 2 };
    let line = format!("count {arguments} --threads {threads} --json");
    let words =
        line.split(' ').map(|word| if word == "STORE" { store.path() } else { word.as_ref() });
    run(Command::new(OURS).args(words))
}

/// Gives each one's best time for the standard Hip count. They run in turn, as the machine's speed drifts, and must agree.
fn race<const N: usize>(rounds: usize, runners: [&dyn Fn() -> (f64, Value); N]) -> [f64; N] {
    let totals = |count: &Value| {
        ["positions", "moves", "games", "solutions"].map(|name| count[name].clone())
    };
    let mut best = [f64::INFINITY; N];
    for _ in 0..rounds {
        let results = runners.map(|runner| runner());
        for (best, (time, count)) in best.iter_mut().zip(&results) {
            assert_eq!(totals(count), totals(&results[0].1));
            assert_eq!(count["solutions"], HIP_SOLUTIONS);
            *best = best.min(*time);
        }
    }
    best
}

/// Reports the best time of a count, which must find so many solutions.
fn time_count(rounds: usize, arguments: &str, solutions: &str) {
    let times = (0..rounds).map(|_| {
        let (time, count) = count(arguments);
        assert_eq!(count["solutions"], solutions);
        time
    });
    report(&format!("count {arguments}"), times.fold(f64::INFINITY, f64::min), "s", None);
}

fn hip() {
    let kernel = Kernel::fastest().name();
    let narrow = format!("hip --kernel {}", Kernel::fastest().narrow().name());
    let pace = std::env::var_os(PACE_VARIABLE);
    let plain = || count("hip");
    let pace_car = || match &pace {
        Some(program) => run(Command::new(program).args([STANDARD_START, "2"])),
        None => (f64::INFINITY, plain().1),
    };
    let [now, paced, narrowed, capped, shared] = race(
        7,
        [&plain, &pace_car, &|| count(&narrow), &|| count("hip --memory 512MiB"), &|| {
            count("hip --workers 2")
        }],
    );
    report(&format!("count hip, with {kernel}"), now, "s", None);
    match pace {
        Some(_) => {
            report(&format!("  over hip-pace's {paced:.2} s"), now / paced, "×", Some(AtMost(1.25)))
        }
        None => println!("NOT COMPARED: set {PACE_VARIABLE} to the path of hip-pace"),
    }
    report(&format!("count {narrow}"), narrowed, "s", None);
    for (option, time, most) in [("--memory 512MiB", capped, 1.2), ("--workers 2", shared, 1.3)] {
        report(&format!("count hip {option}"), time, "s", None);
        report("  over the plain command", time / now, "×", Some(AtMost(most)));
    }
    time_count(3, "hip --winning", HIP_SOLUTIONS);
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
        time_count(5, "peg english --finish d4", PEG_SOLUTIONS);
    }
    if chosen("mathrix") {
        time_count(9, "mathrix", MATHRIX_SOLUTIONS);
        for option in ["--workers 2", "--store STORE", "--winning"] {
            time_count(3, &format!("mathrix {option}"), MATHRIX_SOLUTIONS);
        }
    }
    if chosen("solve") {
        solve();
    }
    if chosen("s3") {
        s3::compare();
    }
}
