//! `--disk` and `--estimate`.

use std::io::{BufRead, BufReader};

use serde_json::Value;
use tempfile::tempdir;

use crate::support::{Ran, command, run};

/// It has about 40 million moves, and some tens of megabytes of records in its widest layers.
const MEDIUM: &str = "count hip x.x.x./..xxxx/x..x../..x..x/xxxx../.x....";
const LARGE: &str = "count hip x.x.x.x/..xxxx./x..x.../..x..x./xxxx.../.x.x.x.";

fn number(estimate: &Value, name: &str) -> f64 {
    estimate[name].as_f64().unwrap_or_else(|| panic!("{name} is no number in {estimate}"))
}

fn estimate(job: &str) -> Value {
    run(&format!("{job} --estimate --json")).json(0)
}

#[test]
fn a_cap_on_disk_changes_no_result_wherever_the_count_runs() {
    let expected = run(&format!("{MEDIUM} --json")).json(0);
    let store = tempdir().unwrap();
    let stored = format!("--store {}", store.path().display());
    for place in ["--memory 32MiB", &stored, "--workers 2"] {
        let ran = run(&format!("{MEDIUM} --disk 50MiB {place} --json -v"));
        assert_eq!(ran.json(0), expected);
        assert!(ran.err.contains("merging"), "{ran:?}");
    }
}

#[test]
fn a_count_that_cannot_fit_is_refused_or_stops_and_keeps_its_store() {
    run(&format!("{LARGE} --disk 100MiB --memory 32MiB"))
        .assert_error(2, "--disk allows 100.0 MiB");
    let expected = run(&format!("{MEDIUM} --json")).json(0);
    for way in ["", "--workers 1"] {
        let store = tempdir().unwrap();
        let job =
            format!("{MEDIUM} --no-estimate --json -v --store {} {way}", store.path().display());
        let stopped = run(&format!("{job} --disk 8MiB"));
        stopped.assert_error(3, "of disk, and may use only 8.0 MiB");
        assert!(stopped.err.contains("the same command resumes"), "{stopped:?}");
        let resumed = run(&job);
        assert!(
            resumed.json(0) == expected && !resumed.err.contains("\"layer 15\""),
            "{resumed:?}"
        );
    }
}

#[test]
fn an_estimate_follows_the_options_and_computes_nothing() {
    let roomy = estimate(&format!("{LARGE} --threads 1"));
    assert!((1.8e9..7.2e9).contains(&number(&roomy, "moves")), "{roomy}");
    assert!(number(&roomy, "memory") <= f64::from(1 << 30));
    let capped = estimate(&format!("{LARGE} --threads 1 --disk 1MiB"));
    assert_eq!(capped["disk"], capped["least_disk"]);
    assert!(number(&capped, "seconds") >= number(&roomy, "seconds"));

    assert_eq!(estimate(MEDIUM)["disk"], 0);
    let folder = tempdir().unwrap();
    let store = folder.path().join("store");
    assert!(number(&estimate(&format!("{MEDIUM} --store {}", store.display())), "disk") > 0.0);
    assert!(!store.exists());
}

#[test]
fn every_long_job_has_an_estimate_in_numbers() {
    for job in [
        "count mathrix",
        "census hip --board 5x5",
        "census mathrix --board 3x4",
        "find hip --board 5x5 --pieces 11 --solutions 1",
    ] {
        let estimate = estimate(job);
        assert!(["moves", "seconds", "memory"].iter().all(|name| number(&estimate, name) > 0.0));
        assert_eq!(estimate["disk"], 0);
    }
}

#[test]
fn the_progress_line_gives_the_time_left() {
    let mut count = command(LARGE).env("HIPTRIX_TEST_TICK_MS", "50").spawn().unwrap();
    let mut lines = BufReader::new(count.stderr.take().unwrap()).lines().map(Result::unwrap);
    let found = lines.any(|line| line.contains(", about ") && line.contains(" left, "));
    count.kill().unwrap();
    let ran = Ran::from(count.wait_with_output().unwrap());
    assert!(found, "{ran:?}");
}

#[test]
fn the_room_that_a_stopped_job_asks_for_lets_it_finish() {
    for job in [MEDIUM, "count mathrix", "census hip --board 5x6 --max-pieces 11"] {
        let store = tempdir().unwrap();
        let stored = format!("{job} --no-estimate --json --store {}", store.path().display());
        let mut cap = "5MiB".to_owned();
        let mut tries = (0..4).map(|_| {
            let ran = run(&format!("{stored} --disk {cap}"));
            let needed = ran.err.split("needs about ").nth(1).and_then(|it| it.split(" of").next());
            cap = needed.unwrap_or_default().replace(' ', "");
            ran
        });
        tries.next().unwrap().assert_error(3, "raise --disk");
        let finished = tries.find(|ran| ran.code == Some(0)).expect(job);
        assert_eq!(finished.json(0), run(&format!("{job} --json")).json(0));
    }
}

#[test]
fn an_estimate_says_if_the_job_would_be_refused() {
    let ran = run(&format!("{LARGE} --estimate --disk 1MiB"));
    assert!(ran.code == Some(0) && ran.err.contains("would be refused"), "{ran:?}");
}
