//! `find`: results from another implementation, wherever it runs, and its refusals.

use std::collections::BTreeSet;
use std::io::{BufRead, BufReader};

use tempfile::tempdir;

use crate::cases::run_cases;
use crate::cluster::harness::{Cluster, Process};
use crate::support::{command, data, run, run_with_input};

#[test]
fn questions_match() {
    run_cases("question-cases.json", "");
}

#[test]
fn questions_match_on_two_portable_workers() {
    run_cases("question-cases.json", "--workers 2 --portable");
}

#[test]
fn a_table_takes_the_place_of_the_census_here_and_on_workers() {
    let search = "find hip --board 4x4 --pieces 8 --solutions 2 --json -v";
    let table = format!("--table {}", data("hip-4x4-v1.table").display());
    let without = run(search);
    let with = run(&format!("{search} {table}"));
    assert!(without.err.contains("layer 7") && !with.err.contains("layer 7"), "{with:?}");
    assert_eq!(with.json(0), without.json(0));
    assert_eq!(run(&format!("{search} {table} --workers 2")).json(0), without.json(0));

    let unread = run("find hip --board 4x4 --pieces 8 --square-free --table /no/such/table");
    unread.assert_error(0, "is not read");

    let cluster = Cluster::start("");
    let _worker = cluster.worker("");
    assert_eq!(cluster.run(&format!("{search} {table}")).json(0), without.json(0));
    let id = cluster.submit("find hip --board 4x4 --pieces 8 --solutions 2");
    cluster.run(&format!("job watch {id} --json")).json(0);
    assert_eq!(cluster.run(&format!("job result {id} --json")).json(0), without.json(0));
}

#[test]
fn a_killed_search_resumes() {
    for (search, stage) in [("--solutions 1", "layer 8"), ("--square-free --limit 300", "search")] {
        let store = tempdir().unwrap();
        let job = format!("find hip --board 5x5 --pieces 11 {search} --json");
        let stored = format!("{job} --store {}", store.path().display());
        let mut first = Process(command(&format!("{stored} -v")).spawn().unwrap());
        let mut log = BufReader::new(first.0.stderr.take().unwrap()).lines().map(Result::unwrap);
        assert!(log.any(|line| line.contains("stage done") && line.contains(stage)));
        drop(first);
        assert_eq!(run(&stored).json(0), run(&job).json(0));
    }
}

#[test]
fn an_impossible_search_is_refused_with_its_cause() {
    let folder = tempdir().unwrap();
    let short = folder.path().join("short.table");
    run(&format!("census hip --board 4x4 --max-pieces 5 --json --out {}", short.display())).json(0);
    let short = short.display();
    for (arguments, cause) in [
        ("--board 4x4 --pieces 17".to_owned(), "cannot hold 17 pieces"),
        ("--board 9x9 --pieces 4".to_owned(), "the limit is 8×8"),
        ("--board 8x8 --pieces 30 --square-free".to_owned(), "a search looks at up to"),
        ("--board 7x7 --pieces 16 --solutions 0".to_owned(), "of memory"),
        ("--board 6x6 --pieces 18 --most-solutions".to_owned(), "of memory"),
        ("--board 4x4 --pieces 8 --limit 1e6".to_owned(), "--limit runs from 0 to 10,000"),
        (format!("--board 4x4 --pieces 8 --solutions 1 --table {short}"), "stops at 5 pieces"),
        (format!("--board 5x5 --pieces 5 --solutions 1 --table {short}"), "is for 4x4"),
    ] {
        run(&format!("find hip {arguments}")).assert_error(2, cause);
    }
}

#[test]
fn a_list_feeds_a_batch_and_is_the_same_on_workers() {
    let find = "find hip --board 5x5 --pieces 7 --symmetric --solutions 2..5";
    let list = run(&format!("{find} --list")).out;
    let matches = run(&format!("{find} --json")).json(0)["matches"].clone();
    assert_eq!(list.lines().count().to_string(), matches);
    assert_eq!(run(&format!("{find} --list --workers 2")).out, list);
    assert_eq!(run(&format!("{find} --list --csv")).out, format!("position\n{list}"));
    let counts = run_with_input("count hip --batch - --solutions-only --csv", list).out;
    let solutions = counts.lines().skip(1).map(|row| row.split(',').nth(2).unwrap());
    assert!(BTreeSet::from_iter(solutions).into_iter().eq(["2", "4", "5"]));
    let one_row = run("find hip --board 1x4 --pieces 2 --list").out;
    assert_eq!(run_with_input("count hip --batch - --csv", one_row).out.lines().count(), 1 + 4);
}

#[test]
fn a_list_is_never_cut_short_in_silence() {
    let find = "find hip --board 5x5 --pieces 12 --list";
    let store = tempdir().unwrap();
    run(&format!("{find} --store {}", store.path().display())).assert_error(2, "than 10,000");
    run(&format!("{find} --workers 1")).assert_error(3, "than 10,000");
    run(&format!("{find} --json --memory 32MiB")).assert_error(2, "use --list without --json");
    run("find hip --board 4x4 --pieces 8 --solutions 5..2").assert_error(2, "smaller number first");
}

#[test]
fn with_no_position_to_list_the_csv_has_the_totals() {
    let csv = run("find hip --board 4x4 --pieces 10 --square-free --limit 0 --csv").out;
    assert!(csv.starts_with("matches,arrangements\n") && csv.ends_with(",232\n"), "{csv}");
}
