//! Results from other implementations.

use serde_json::Value;

use crate::support::{assert_includes, data, run, run_with_input};

pub fn run_cases(file: &str, options: &str) {
    let cases: Vec<Value> = serde_json::from_slice(&std::fs::read(data(file)).unwrap()).unwrap();
    assert!(!cases.is_empty());
    for case in cases {
        let arguments = format!("{} {options} --json", case["args"].as_str().unwrap());
        let input = case["stdin"].as_str().unwrap_or_default();
        assert_includes(&run_with_input(&arguments, input).json(0), &case["expect"], &arguments);
    }
}

#[test]
fn chances_and_house_rules_match_here_and_on_workers() {
    run_cases("chance-cases.json", "");
    run_cases("chance-cases.json", "--workers 2");
}

#[test]
fn small_cases_match() {
    run_cases("small-cases.json", "");
}

#[test]
fn small_cases_match_on_one_portable_thread_with_least_memory() {
    run_cases("small-cases.json", "--threads 1 --portable --memory 32MiB");
}

/// The expected numbers are from an independent recursive count, which uses no symmetry.
#[test]
fn meeting_in_the_middle_finds_every_solution_on_boards_that_have_many() {
    for (start, solutions) in [
        ("xxxx/xxxx/xxxx/x.xx", "210422"),
        ("xxx/xxx/xxx/.xx", "852"),
        ("xxx/xxx/xxx/.xx --finish a1", "420"),
        ("xxxxx/xxxxx/xx.xx --finish c1", "17424"),
        ("xx.", "1"),
        ("x", "1"),
    ] {
        for options in ["", "--solutions-only", "--solutions-only --workers 2"] {
            let count = run(&format!("count peg {start} --json {options}")).json(0);
            assert_eq!(count["solutions"], solutions, "{start} {options}");
        }
    }
}
