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
