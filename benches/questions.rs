//! The follow-up questions against `count --winning`, and a batch against single calls. Both run the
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
    for (part, run) in [("lengths", lengths as fn()), ("batch", batch)] {
        if chosen(part) {
            run();
        }
    }
}
