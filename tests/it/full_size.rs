//! The real counts. `.ci/run` runs the forward count of standard Hip, and `.ci/release` runs them all.

use std::io::{BufRead, BufReader};

use nix::sys::signal::Signal;
use serde_json::json;

use crate::cases::run_cases;
use crate::cluster::harness::Process;
use crate::manual::{FULL_SIZE_PAGES, assert_examples_hold};
use crate::support::{assert_includes, command, data, run};

fn assert_standard_hip(options: &str) -> String {
    let ran = run(&format!("count hip --winning --csv {options}"));
    assert_eq!(ran.out, std::fs::read_to_string(data("hip-standard.csv")).unwrap(), "{}", ran.err);
    ran.err
}

#[test]
#[ignore = "full size"]
fn large_cases_match() {
    run_cases("large-cases.json", "");
}

#[test]
#[ignore = "full size"]
fn standard_hip_matches_forward() {
    let table = std::fs::read_to_string(data("hip-standard.csv")).unwrap();
    let without_winning: Vec<&str> =
        table.lines().map(|row| row.rsplit_once(',').unwrap().0).collect();
    let ran = run("count hip --csv");
    assert_eq!(ran.out.lines().collect::<Vec<_>>(), without_winning, "{}", ran.err);
}

#[test]
#[ignore = "full size"]
fn standard_hip_matches() {
    assert_standard_hip("");
}

#[test]
#[ignore = "full size"]
fn standard_hip_matches_on_one_portable_thread() {
    assert_standard_hip("--threads 1 --portable");
}

#[test]
#[ignore = "full size"]
fn two_workers_give_the_local_results() {
    assert_standard_hip("--workers 2");
    assert_eq!(
        run("count mathrix --workers 2 --json").json(0),
        run("count mathrix --json").json(0)
    );
}

#[test]
#[ignore = "full size"]
fn standard_hip_matches_when_it_spills() {
    assert!(assert_standard_hip("--memory 256MiB").contains("spilling"));
}

#[test]
#[ignore = "full size"]
fn standard_hip_matches_after_kills_and_resumes_with_other_settings() {
    let folder = tempfile::tempdir().unwrap();
    let store = format!("--store {}", folder.path().display());
    for (options, stage) in [
        ("--threads 1", "layer 11"),
        ("--threads 3 --memory 128MiB --portable", "layer 9"),
        ("--threads 1", "layer 10 back, 1/3"),
    ] {
        let mut count = Process(
            command(&format!("count hip --winning -vv {store} {options}")).spawn().unwrap(),
        );
        let mut log = BufReader::new(count.0.stderr.take().unwrap()).lines().map(Result::unwrap);
        assert!(log.any(|line| line.contains(&format!("{stage:?}")) && line.contains("task done")));
        count.signal(Signal::SIGKILL);
        assert_eq!(count.exit_code(), None);
    }
    assert!(assert_standard_hip(&store).contains("resuming"));
}

#[test]
#[ignore = "full size"]
fn the_standard_start_has_94_shortest_solutions() {
    let answer = run("solve hip --shortest --all --memory 256MiB --json").json(0);
    let lines = answer["lines"].as_array().unwrap();
    assert!(lines.len() == 94 && lines.iter().all(|line| line.as_array().unwrap().len() == 8));
}

/// The search reads the census's table, so the two share a test. It takes up to 20 core-minutes.
#[test]
#[ignore = "full size"]
fn the_hip_census_and_its_fullest_positions_with_one_solution_match_the_readme() {
    let folder = tempfile::tempdir().unwrap();
    let table = folder.path().join("6x6.table");
    let table = table.display();
    let census = run(&format!("census hip --board 6x6 --out {table} --json")).json(0);
    assert_includes(&census, &json!({ "positions": "8590557212", "winning": "8502054630" }), "");
    for pieces in 15..=36 {
        let search = format!("find hip --board 6x6 --pieces {pieces} --solutions 1 --limit 0");
        let found = run(&format!("{search} --table {table} --json")).json(0);
        assert_eq!(found["matches"], if pieces == 15 { "56" } else { "0" }, "{pieces} pieces");
    }
}

/// It takes 16 core-minutes.
#[test]
#[ignore = "full size"]
fn the_mathrix_census_matches_the_readme() {
    let census = run("census mathrix --board 4x6 --rules classic --solvable-only --json").json(0);
    let expected = json!({
        "deals": "3246670537110000",
        "solvable_deals": "3114370111350260",
        "good_pair": { "deals": "3246581322516000" },
    });
    assert_includes(&census, &expected, "");
}

#[test]
#[ignore = "full size"]
fn the_readme_and_the_results_print_what_they_show() {
    for page in FULL_SIZE_PAGES {
        assert!(assert_examples_hold(page.as_ref()) > 0, "{page} has no example");
    }
}
