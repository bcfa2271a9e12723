use std::collections::BTreeSet;

use serde_json::{Value, json};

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

/// By an independent count, it has 7 solutions of 7 moves, and its longest have 12.
const FIFTEEN: &str = "hip x.x.x/..xxx/x.xx./xx..x/.xx.x";

fn moves(line: &Value) -> Vec<&str> {
    line.as_array().unwrap().iter().map(|step| step.as_str().unwrap()).collect()
}

fn assert_wins(puzzle: &str, line: &Value) {
    let verdict =
        run_with_input(&format!("check {puzzle} --moves - --json"), moves(line).join("\n"));
    assert_eq!(verdict.json(0)["solved"], true, "{line}");
}

#[test]
fn the_shortest_and_the_longest_lines_win_whatever_the_budget() {
    for (extreme, length) in [("--shortest", 7), ("--longest", 12)] {
        let answer =
            run(&format!("solve {FIFTEEN} {extreme} --budget 1 --memory 32MiB --json")).json(0);
        assert_eq!((moves(&answer["line"]).len(), &answer["proven"]), (length, &json!(true)));
        assert_wins(FIFTEEN, &answer["line"]);
    }
    assert_includes(
        &run("solve hip xx/xx --shortest --json").json(1),
        &json!({ "solvable": false, "best": 4 }),
        "",
    );
}

#[test]
fn a_list_is_complete_exactly_if_it_has_every_solution() {
    for (puzzle, options, solutions) in [
        (FIFTEEN, "--shortest", 7),
        ("hip x.x./xxx./x..x/...x", "", 128),
        ("peg xxx/xxx/xxx/.xx", "--longest", 852),
        ("mathrix 224", "", 4),
    ] {
        let list =
            |limit| run(&format!("solve {puzzle} {options} --all --limit {limit} --json")).json(0);
        let (whole, cut) = (list(solutions), list(solutions - 1));
        let lines = whole["lines"].as_array().unwrap();
        assert_eq!(BTreeSet::from_iter(lines.iter().map(moves)).len(), solutions);
        assert_eq!((&whole["complete"], &cut["complete"]), (&json!(true), &json!(false)));
        assert_eq!(cut["lines"], json!(lines[..solutions - 1]));
        assert_eq!(whole["line"], lines[0]);
        assert_wins(puzzle, &lines[solutions - 1]);
    }
    assert_includes(
        &run("solve mathrix 35 --all --json").json(1),
        &json!({ "lines": [], "complete": true }),
        "",
    );
}

#[test]
fn a_list_stops_at_a_thousand_and_keeps_to_the_memory() {
    let answer = run("solve mathrix --all --json").json(0);
    assert_eq!(
        (answer["lines"].as_array().unwrap().len(), &answer["complete"]),
        (1000, &json!(false))
    );
    run("solve mathrix --all --limit 1e9 --memory 32MiB").assert_error(2, "lower --limit");
}

#[test]
fn an_exact_answer_settles_what_the_budget_left_open() {
    for question in ["--shortest", "--all --limit 1"] {
        let answer =
            run(&format!("solve peg xxxx/xxxx/xxxx/x.xx {question} --budget 5 --json")).json(0);
        assert_includes(&answer, &json!({ "solvable": true, "best": 1, "proven": true }), question);
        assert_wins("peg xxxx/xxxx/xxxx/x.xx", &answer["line"]);
    }
}

#[test]
fn the_moves_of_peg_are_called_jumps() {
    let text = run("solve peg xx.x --shortest").out;
    assert!(text.ends_with("Solved in 2 jumps.\nNo solution has fewer jumps.\n"), "{text}");
    let checked = run_with_input("check peg xx.x --moves -", "a1-c1 d1-b1").out;
    assert!(checked.contains("Solved: 2 legal jumps"), "{checked}");
}
