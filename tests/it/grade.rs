use serde_json::json;

use crate::support::run;

#[test]
fn an_unsolvable_position_has_a_reason_and_no_grade() {
    for (start, reason) in [("hip xxxx/xxxx", "every line"), ("mathrix 35", "no equation")] {
        let report = run(&format!("grade {start} --json")).json(1);
        assert!(
            report["grade"].is_null() && report["reasons"][0].as_str().unwrap().contains(reason),
            "{report}"
        );
    }
    run("grade peg").assert_error(2, "hip, mathrix]");
}

#[test]
fn the_facts_of_a_board_too_full_to_survey_are_counted_within_any_resources() {
    let start = "hip xxxx/xx.x/xxxx/.xxx/xx.x";
    let count = run(&format!("count {start} --by-length --chance --json")).json(0);
    let report = run(&format!("grade {start} --threads 1 --memory 64MiB --json")).json(0);
    let facts = json!({ "solutions": count["solutions"], "shortest": count["lengths"][0]["moves"], "chance": count["chance"] });
    assert_eq!(report["facts"], facts);
    assert_eq!(run(&format!("grade {start} --threads 3 --json")).json(0), report);
    run(&format!("grade {start} --memory 1")).assert_error(2, "memory");
}

#[test]
fn the_inventors_deal_needs_no_discovery() {
    let report = run("grade mathrix --json").json(0);
    let facts = json!({ "solutions": "56049227339524", "shortest": 23, "discoveries": 0 });
    assert!(report["grade"] == "easy" && report["facts"] == facts, "{report}");
}

#[test]
fn a_position_that_is_won_already_has_no_grade() {
    for start in ["hip ..../..../..../....", "hip xx/xx --goal 4", "mathrix 5"] {
        run(&format!("grade {start}")).assert_error(2, "already won");
    }
}
