//! The follow-up questions against a count, and a batch against single calls. All run the
//! command itself.

mod support;

use std::io::Write;
use std::process::{Command, Stdio};

use hiptrix_core::Dice;
use hiptrix_mathrix::{FULL_BOARD, shuffled};
use serde_json::Value;
use support::Target::{AtLeast, AtMost};
use support::{chosen, report, seconds};

const DEALS: u64 = 1000;

/// Gives each JSON document that the command prints.
fn hiptrix(arguments: &str) -> Vec<Value> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_hiptrix"));
    let output = command.args(arguments.split(' ')).arg("--json").stderr(Stdio::null()).output();
    let printed = output.expect("the command starts").stdout;
    let documents = serde_json::Deserializer::from_slice(&printed).into_iter();
    documents.collect::<Result<_, _>>().expect("it prints JSON")
}

fn lengths() {
    let winning =
        seconds(2, || assert_eq!(hiptrix("count hip --winning")[0]["winning"], "16467216"));
    report("count hip --winning", winning, "s", None);
    for (question, list, length) in [
        ("count hip --by-length", "lengths", 8),
        ("solve hip --shortest", "line", 8),
        ("solve hip --longest", "line", 15),
        ("solve hip --all", "lines", 1000),
        ("solve hip --shortest --all", "lines", 94),
    ] {
        let time = seconds(2, || {
            assert_eq!(hiptrix(question)[0][list].as_array().map(Vec::len), Some(length))
        });
        report(&format!("  {question}, against that"), time / winning, "×", Some(AtMost(3.0)));
    }
}

fn chances() {
    for (start, rounds, chance) in [
        ("hip", 5, "6.18391568e-3"),
        ("mathrix", 25, "9.03366455e-11"),
        ("peg english", 5, "2.69776392e-8"),
        ("hip --memory 2GiB", 5, "6.18391568e-3"),
    ] {
        let [mut plain, mut with_chance] = [f64::MAX; 2];
        // The two run in turn, as the machine's speed drifts.
        for _ in 0..rounds {
            plain = plain.min(seconds(1, || drop(hiptrix(&format!("count {start}")))));
            with_chance = with_chance.min(seconds(1, || {
                let found = hiptrix(&format!("count {start} --chance"))[0]["chance"].as_f64();
                assert_eq!(format!("{:.8e}", found.expect("it has a chance")), chance);
            }));
        }
        report(&format!("count {start}"), plain, "s", None);
        report("  with --chance, against that", with_chance / plain, "×", Some(AtMost(2.0)));
    }
}

fn batch() {
    let deals = (0..DEALS).map(|index| shuffled(FULL_BOARD, &mut Dice::new(1, index)).to_string());
    let deals: Vec<String> = deals.collect();
    let mut file = tempfile::NamedTempFile::new().expect("a temporary file");
    file.write_all(deals.join("\n").as_bytes()).expect("room for it");
    let lines =
        |answers: Vec<Value>| Vec::from_iter(answers.iter().map(|answer| answer["line"].clone()));

    let mut alone = Vec::new();
    let one_by_one = seconds(2, || {
        alone = lines(
            deals.iter().flat_map(|deal| hiptrix(&format!("solve mathrix {deal}"))).collect(),
        );
    });
    let question = format!("solve mathrix --batch {}", file.path().display());
    let together = seconds(5, || assert_eq!(lines(hiptrix(&question)), alone));
    report("1,000 deals, one call each", one_by_one, "s", None);
    report("  as a batch", together, "s", None);
    report("  speed-up", one_by_one / together, "×", Some(AtLeast(10.0)));
}

fn main() {
    for (part, run) in [("lengths", lengths as fn()), ("chances", chances), ("batch", batch)] {
        if chosen(part) {
            run();
        }
    }
}
