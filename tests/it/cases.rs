//! Results from other implementations.

use serde_json::Value;

use crate::support::{assert_includes, data, run};

pub fn run_cases(file: &str, options: &str) {
    let cases: Vec<Value> = serde_json::from_slice(&std::fs::read(data(file)).unwrap()).unwrap();
    assert!(!cases.is_empty());
    for case in cases {
        let arguments = format!("{} {options} --json", case["args"].as_str().unwrap());
        assert_includes(&run(&arguments).json(0), &case["expect"], &arguments);
    }
}

#[test]
fn small_cases_match() {
    run_cases("small-cases.json", "");
}

#[test]
fn small_cases_match_on_one_portable_thread_with_least_memory() {
    run_cases("small-cases.json", "--threads 1 --portable --memory 32MiB");
}
