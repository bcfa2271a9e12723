//! `count --chance`.

use crate::support::{copy_directory, data, run, run_with_input};

const SMALL: &str = "x.x./xxx./x..x/...x";

#[test]
fn every_digit_is_the_same_wherever_it_is_counted() {
    for start in
        ["hip x.x.x./..xxxx/x..x../..x..x/xx..../......", "mathrix 10145/04323/22525/44103"]
    {
        let count =
            |place| run(&format!("count {start} --chance --by-move {place} --json")).json(0);
        let expected = count("--threads 1 --portable");
        assert!(expected["chance"].as_f64().unwrap() > 0.0);
        for place in ["--threads 3 --memory 64MiB", "--workers 2"] {
            assert_eq!(count(place), expected, "{start} {place}");
        }
    }
}

#[test]
fn text_has_nine_digits_and_csv_has_them_all() {
    let text = run(&format!("count hip {SMALL} --chance")).out;
    assert!(
        text.ends_with("chance     0.205356481\n\nRandom play wins 1 game in 4.87.\n"),
        "{text}"
    );
    let csv = run(&format!("count hip {SMALL} --chance --csv")).out;
    assert!(csv.starts_with("positions,") && csv.ends_with(",128,3,0.205356481481\n"), "{csv}");
    let batch =
        run_with_input("count hip --batch - --chance --csv", format!("{SMALL}\nxx/xx\n")).out;
    assert!(batch.contains(",best,chance,") && batch.ends_with(",0,4,0.0,\n"), "{batch}");
    run("count hip --chance --by-length --csv").assert_error(2, "holds one table");
    run("count hip --chance --solutions-only").assert_error(2, "cannot be used with");
}

#[test]
fn a_stored_count_with_chances_resumes() {
    let store = tempfile::tempdir().unwrap();
    copy_directory(&data("chance-store-v2"), store.path());
    let count = "count hip x.x.x/..xxx/x..x./..x../xxx.. --chance --json";
    let resumed = run(&format!("{count} --store {}", store.path().display()));
    assert!(resumed.err.contains("resuming") && !resumed.err.contains("damaged"), "{resumed:?}");
    assert_eq!(resumed.json(0), run(count).json(0));
}
