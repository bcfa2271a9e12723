use serde_json::json;

use crate::support::{assert_includes, run, run_with_input};

#[test]
fn a_tiny_budget_leaves_the_answer_open() {
    let answer = run("solve peg --budget 5 --json").json(1);
    assert_includes(&answer, &json!({ "solvable": null, "proven": false }), "");
}

#[test]
fn parity_rules_out_the_french_board_without_a_search() {
    let answer = run("solve peg french --budget 0 --json").json(1);
    assert_eq!(answer["solvable"], false);
    assert!(answer["reason"].as_str().unwrap().contains("parity"));
    assert_includes(
        &run("solve peg french --json").json(1),
        &json!({ "best": 2, "proven": true }),
        "",
    );
}

#[test]
fn check_reads_what_solve_writes() {
    for puzzle in ["hip", "peg english --finish d4", "peg english --finish d4 --marked d6"] {
        let text = run(&format!("solve {puzzle}")).out;
        let listed: Vec<&str> = text
            .lines()
            .filter(|line| line.contains("captures") || line.contains("jumps"))
            .collect();
        let json = run(&format!("solve {puzzle} --json")).json(0);
        let moves: Vec<&str> =
            json["line"].as_array().unwrap().iter().map(|step| step.as_str().unwrap()).collect();
        for written in
            [run(&format!("solve {puzzle} --csv")).out, listed.join("\n"), moves.join(" ")]
        {
            let verdict =
                run_with_input(&format!("check {puzzle} --moves - --json"), written).json(0);
            assert_includes(
                &verdict,
                &json!({ "legal": true, "solved": true, "remaining": json["best"] }),
                puzzle,
            );
        }
    }
}
