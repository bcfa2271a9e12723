//! `census`: results from another implementation, wherever it runs, and its refusals.

use std::io::{BufRead, BufReader};

use serde_json::{Value, json};
use tempfile::tempdir;

use crate::cases::run_cases;
use crate::cluster::harness::{Cluster, Process, eventually, files_under};
use crate::support::{assert_includes, command, copy_directory, data, run, run_with_input};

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
    for job in [
        "census hip --board 5x5",
        "census mathrix --board 3x6 --solvable-only",
        "census mathrix --board 4x6 --sample 3e6 --seed 5",
    ] {
        let store = tempdir().unwrap();
        let on_workers = format!("{job} --json --workers 2 --store {}", store.path().display());
        let launcher = Process(command(&on_workers).spawn().unwrap());
        eventually("a stage has begun", || {
            files_under(store.path()).iter().any(|path| path.to_string_lossy().contains("plan"))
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
fn mathrix_stores_of_the_first_release_resume() {
    for (fixture, job) in [
        ("ranked-store-v1", "census mathrix --board 3x4 --json"),
        ("sample-store-v1", "census mathrix --board 4x6 --sample 600000 --seed 3 --json"),
    ] {
        let store = tempdir().unwrap();
        copy_directory(&data(fixture), store.path());
        let ran = run(&format!("{job} --store {}", store.path().display()));
        assert!(ran.err.contains("resuming"), "{ran:?}");
        let deals = |census: Value| {
            Vec::from_iter(
                census["finishing_cells"]
                    .as_array()
                    .unwrap()
                    .iter()
                    .map(|row| row["deals"].clone()),
            )
        };
        assert_eq!(deals(ran.json(0)), deals(run(job).json(0)));
        // The stored part did not count them, and a part must not pass for the whole.
        assert_eq!(ran.json(0).get("good_pair"), None);
    }
}

#[test]
fn each_example_of_a_tall_board_finishes_on_as_many_cells_as_its_row_says() {
    for options in ["", "--rules arithmetic", "--sample 2000"] {
        let census = run(&format!("census mathrix --board 4x3 {options} --json")).json(0);
        let rows =
            census["finishing_cells"].as_array().unwrap().iter().filter(|row| row["deals"] != "0");
        let (cells, examples): (Vec<_>, Vec<_>) =
            rows.map(|row| (row["cells"].clone(), row["example"].as_str().unwrap())).unzip();
        assert!(examples.iter().all(|example| example.split('/').count() == 4));
        let solve =
            format!("solve mathrix --rules {} --batch - --json", census["rules"].as_str().unwrap());
        let answers = run_with_input(&solve, examples.join("\n")).out;
        let finishes = |answer| {
            serde_json::from_str::<Value>(answer).unwrap()["finishes"].as_array().unwrap().len()
        };
        assert_eq!(cells, Vec::from_iter(answers.lines().map(finishes)));
    }
}

/// Under `classic`, 2×3 has a good pair unless 0 is apart from 1 and 2 from 4. Its seven pairs of
/// neighbours make eleven pairs of pairs with no cell in common, so 2 × 7 × 48 − 11 × 16 have one.
#[test]
fn the_deals_with_a_good_pair_are_counted() {
    assert_eq!(
        run("census mathrix --board 2x3 --solvable-only --json").json(0)["good_pair"]["deals"],
        "496"
    );
}

#[test]
fn only_a_census_that_is_cut_says_so() {
    let cut = "census hip --board 3x3 --max-pieces 5";
    assert!(run(cut).out.contains("On 3x3 with at most 5 pieces"));
    assert_eq!(run(&format!("{cut} --json")).json(0)["max_pieces"], 5);
    assert_eq!(run("census hip --board 3x3 --max-pieces 9 --json").json(0).get("max_pieces"), None);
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
        let notes = BufReader::new(launcher.0.stderr.take().unwrap()).lines();
        assert!(notes.take(2).any(|note| note.unwrap().contains(sign)));
        eventually("a stage has begun", || {
            files_under(store.path()).iter().any(|path| path.to_string_lossy().contains("plan"))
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
        ("census hip --board 4x4 --solvable-only", "has no --solvable-only"),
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
        ("solve hip x.x./xxx./x..x/...x", ["4. ", "Solved"]),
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
