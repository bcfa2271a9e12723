//! A result says how to get it again.

use std::process::Command;

use crate::support::{Ran, binary, run};

#[test]
fn the_command_in_a_result_gives_that_result_through_a_shell() {
    for arguments in [
        "count peg #xx./xxxx --finish d2 --winning --threads 1",
        "count mathrix 2245/1031 --by-length --workers 1",
        "census hip --board 3x3 --max-pieces 5",
        "census mathrix --board 3x4 --sample 100 --solvable-only",
        "find hip --board 3x4 --pieces 6 --square-free --solutions 0",
        "find hip --board 3x4 --pieces 6 --symmetric --solutions 2.. --list",
        "count mathrix 2245/1031 --chance --house-rules -01,+225",
        "census mathrix --board 2x3 --house-rules +25",
        "equation --list --rules powers",
        "solve hip x.x./xxx./x..x/...x --goal 4 --longest --all --limit 7",
        "solve peg --budget 5",
        "grade mathrix 2245/1031 --rules powers",
        "generate mathrix --board 2x3 --grade easy",
        "equation -(1-3)=2",
    ] {
        let first = run(&format!("{arguments} --json"));
        let result: serde_json::Value = serde_json::from_str(&first.out).unwrap();
        assert_eq!(result["version"], env!("CARGO_PKG_VERSION"), "{first:?}");
        let script =
            format!("hiptrix() {{ \"$BINARY\" \"$@\"; }}; {}", result["command"].as_str().unwrap());
        let mut shell = Command::new("sh");
        shell.args(["-c", &script]).env("BINARY", binary()).env_remove("HIPTRIX_COORDINATOR");
        assert_eq!(Ran::from(shell.output().unwrap()).out, first.out, "{script}");
    }
}

#[test]
fn the_citation_file_names_this_version() {
    let version = format!("version: {}", env!("CARGO_PKG_VERSION"));
    assert!(include_str!("../../CITATION.cff").lines().any(|line| line == version));
}
