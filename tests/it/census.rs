//! `census`: results from another implementation, wherever it runs, and its refusals.

use std::io::{BufRead, BufReader};

use serde_json::{Value, json};
use tempfile::tempdir;

use crate::cases::run_cases;
use crate::cluster::harness::{Cluster, Process, eventually, files_under};
use crate::support::{assert_includes, command, copy_directory, data, run};

#[test]
fn censuses_match() {
    run_cases("census-cases.json", "");
}

#[test]
fn censuses_match_on_two_portable_workers() {
    run_cases("census-cases.json", "--workers 2 --portable");
}

fn assert_5x5(census: &Value) {
    assert_includes(census, &json!({ "positions": "4211688", "winning": "3909773" }), "");
}

#[test]
fn a_killed_hip_census_resumes_with_other_settings_and_writes_the_same_table() {
    let folder = tempdir().unwrap();
    let [store, resumed, direct] =
        ["store", "resumed", "direct"].map(|name| folder.path().join(name));
    let job = "census hip --board 5x5 --json";
    let mut first =
        Process(command(&format!("{job} -v --store {}", store.display())).spawn().unwrap());
    let mut log = BufReader::new(first.0.stderr.take().unwrap()).lines();
    assert!(log.any(|line| line.unwrap().contains("layer 9")));
    drop(first);
    let ran =
        run(&format!("{job} --threads 1 --store {} --out {}", store.display(), resumed.display()));
    assert!(ran.err.contains("resuming"), "{ran:?}");
    assert_5x5(&ran.json(0));
    assert_eq!(ran.json(0), run(&format!("{job} --out {}", direct.display())).json(0));
    assert!(std::fs::read(resumed).unwrap() == std::fs::read(direct).unwrap());
}

#[test]
fn a_killed_cluster_resumes_each_census() {
    for job in ["census hip --board 5x5", "census mathrix --board 4x6 --sample 3e6 --seed 5"] {
        let store = tempdir().unwrap();
        let on_workers = format!("{job} --json --workers 2 --store {}", store.path().display());
        let launcher = Process(command(&on_workers).spawn().unwrap());
        eventually("a stage has begun", || {
            files_under(store.path()).iter().any(|path| path.to_string_lossy().ends_with("plan"))
        });
        drop(launcher);
        let resumed = run(&on_workers);
        assert!(resumed.err.contains("resuming"), "{resumed:?}");
        assert_eq!(resumed.json(0), run(&format!("{job} --json")).json(0));
    }
}

#[test]
fn a_census_store_of_format_1_resumes() {
    let store = tempdir().unwrap();
    copy_directory(&data("census-store-v1"), store.path());
    let ran = run(&format!("census hip --board 4x5 --json --store {}", store.path().display()));
    assert!(ran.err.contains("resuming"), "{ran:?}");
    assert_eq!(ran.json(0), run("census hip --board 4x5 --json").json(0));
}

#[test]
fn the_client_of_a_coordinator_writes_the_table() {
    let cluster = Cluster::start("");
    let folder = tempdir().unwrap();
    let _worker = cluster.worker("");
    let table = folder.path().join("table");
    let is_the_fixture = || {
        let written = std::fs::read(&table).unwrap();
        std::fs::remove_file(&table).unwrap();
        written == std::fs::read(data("hip-4x4-v1.table")).unwrap()
    };
    let job = "census hip --board 4x4";
    let direct = cluster.run(&format!("{job} --json --out {}", table.display())).json(0);
    assert!(direct == run(&format!("{job} --json")).json(0) && is_the_fixture());

    for (flag, code) in [("--table", 0), ("", 2)] {
        let id = cluster.submit(&format!("{job} {flag}"));
        cluster.run(&format!("job watch {id} --json")).json(0);
        let fetched = cluster.run(&format!("job result {id} --json --out {}", table.display()));
        assert!((fetched.json(code) == direct && is_the_fixture()) == (code == 0));
    }
}

#[test]
fn a_seed_always_gives_the_same_sample_and_wilsons_interval() {
    let sample =
        run("census mathrix --board 4x6 --rules arithmetic --sample 1,000 --seed 7 --json").json(0);
    assert_eq!(sample["solvable_deals"], "232");
    // From statsmodels' `proportion_confint(232, 1000, method="wilson")`.
    for (end, expected) in [0.206893439399, 0.259157703150].into_iter().enumerate() {
        assert!((sample["interval"][end].as_f64().unwrap() - expected).abs() < 1e-9, "{sample}");
    }
}

#[test]
fn the_exact_4x6_census_starts_with_an_estimate_and_resumes() {
    let store = tempdir().unwrap();
    let job = format!("census mathrix --board 4x6 --workers 1 --store {}", store.path().display());
    for sign in ["takes roughly", "resuming"] {
        let mut launcher = Process(command(&job).spawn().unwrap());
        let first_line = BufReader::new(launcher.0.stderr.take().unwrap()).lines().next();
        assert!(first_line.unwrap().unwrap().contains(sign));
        eventually("a stage has begun", || {
            files_under(store.path()).iter().any(|path| path.to_string_lossy().ends_with("plan"))
        });
    }
}

#[test]
fn what_cannot_be_done_is_refused_with_its_cause() {
    for (arguments, cause) in [
        ("census hip --board 7x7", "of memory, but --memory allows"),
        ("census hip --board 9x3", "the board is 9×3, and the limit is 8×8"),
        ("census hip --board 1x2", "cannot hold"),
        ("census hip --board 4x4 --max-pieces 17", "from 3 to 16"),
        ("census hip --board 4x4 --sample 5", "has no --sample"),
        ("census hip --board 4x4 --out /no/such/folder/table", "cannot write"),
        ("census hip --board 4x4 --plot a.png", "should end in .svg"),
        ("census mathrix --board 4x4", "six"),
        ("census mathrix --board 6x6", "use --sample"),
        ("census mathrix --board 2x3 --sample 0", "at least one"),
        ("census mathrix --board 2x3 --seed 1", "needs --sample"),
        ("count hip --solutions-only --plot a.svg", "neither"),
    ] {
        run(arguments).assert_error(2, cause);
    }
}

#[test]
fn plots_name_their_subject_and_their_series() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("plot.svg");
    for (job, words) in [
        ("count hip x.x./xxx./x..x/...x --winning", ["x.x./xxx./x..x/...x", "winning"]),
        ("count hip x", ["hip", "dead ends"]),
        ("census hip --board 4x4", ["4x4", "dead ends"]),
        ("census mathrix --board 2x3", ["0.00% of 720 deals", "last coin"]),
    ] {
        run(&format!("{job} --json --plot {}", path.display())).json(0);
        let svg = std::fs::read_to_string(&path).unwrap();
        assert!(
            svg.trim_end().ends_with("</svg>") && words.iter().all(|word| svg.contains(word)),
            "{svg}"
        );
    }
}
