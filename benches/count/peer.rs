//! English peg's solutions, against `unique-paths` of feschber/peg-solitaire.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::time::Instant;

use crate::support::Target::AtLeast;
use crate::support::{report, seconds};
use crate::{PEG, THREADS};

const VARIABLE: &str = "PEG_SOLITAIRE";

fn ours() -> f64 {
    let arguments = format!("count {} --solutions-only --csv --threads {THREADS}", PEG.0);
    let mut hiptrix = Command::new(env!("CARGO_BIN_EXE_hiptrix"));
    hiptrix.args(arguments.split(' '));
    seconds(1, || {
        assert_eq!(hiptrix.output().unwrap().stdout, format!("solutions\n{}\n", PEG.2).as_bytes())
    })
}

/// It goes on to count something else, so it is timed only until it logs the answer.
fn theirs(program: &str) -> f64 {
    let began = Instant::now();
    let mut command = Command::new(program);
    command.args(["--threads", &THREADS.to_string(), "unique-paths"]).env("RUST_LOG", "info");
    let mut peer = command.stderr(Stdio::piped()).spawn().expect("the peer starts");
    let mut log = BufReader::new(peer.stderr.take().unwrap()).lines();
    assert!(log.any(|line| line.unwrap().contains(&PEG.2.to_string())));
    let time = began.elapsed().as_secs_f64();
    peer.kill().and_then(|()| peer.wait()).unwrap();
    time
}

pub fn compare() {
    let program = std::env::var(VARIABLE).ok();
    let mut best = [f64::INFINITY; 2];
    for _ in 0..5 {
        best = [best[0].min(ours()), best[1].min(program.as_deref().map_or(f64::INFINITY, theirs))];
    }
    report("peg: --solutions-only", best[0], "s", None);
    if program.is_none() {
        return println!(
            "NOT COMPARED: set {VARIABLE} to the path of feschber/peg-solitaire's binary"
        );
    }
    report("peg: feschber/peg-solitaire", best[1], "s", None);
    report("peg: against it", best[1] / best[0], "×", Some(AtLeast(1.0)));
}
