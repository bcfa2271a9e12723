use serde_json::json;

use crate::support::{assert_includes, run_with_input};

#[test]
fn thompsons_example_captures_two_pieces() {
    let verdict = run_with_input("check hip --moves - --json", "1. C3–B3").json(0);
    let position = "x.x.x./..xxxx/x..x../.x..../xxxx../...x.x";
    assert_includes(
        &verdict,
        &json!({ "legal": true, "solved": false, "remaining": 16, "position": position }),
        "",
    );
}

#[test]
fn an_illegal_move_is_named_with_its_reason() {
    for (puzzle, moves, number, reason) in [
        ("hip", "c3-b3 c3-c4", 2, "there is no piece on c3"),
        ("hip", "c3-c2", 1, "c2 is occupied"),
        ("hip", "c3-e3", 1, "e3 is not next to c3"),
        ("hip", "f3-g3", 1, "g3 is not on the board"),
        (
            "hip ..x.../...x../x...../..x.../....../......",
            "c3-b3",
            1,
            "b3 a4 c6 d5 is not a square",
        ),
        ("hip x./xx", "a1-b2", 1, "needs a1, which the piece has just left"),
        ("hip xx./.../..x", "c1-b2", 1, "has no piece on a2"),
        ("hip x..", "a1-b1", 1, "b1 forms no square"),
        ("peg", "d2-d4 d1-d3", 2, "there is no peg on d2 to jump over"),
        ("peg", "d4-d2", 1, "there is no peg on d4"),
        ("peg", "d1-d3", 1, "d3 is occupied"),
        ("peg", "c3-d4", 1, "d4 is not two cells from c3"),
        ("peg", "c1-a1", 1, "a1 is not on the board"),
    ] {
        let verdict = run_with_input(&format!("check {puzzle} --moves - --json"), moves).json(1);
        assert_includes(
            &verdict,
            &json!({ "legal": false, "solved": false, "move_number": number }),
            moves,
        );
        assert!(verdict["reason"].as_str().unwrap().contains(reason), "{verdict}");
    }
}

#[test]
fn one_peg_in_the_wrong_place_is_not_solved() {
    for (goal, solved) in [
        ("", true),
        ("--finish c1 --marked a1", true),
        ("--finish a1", false),
        ("--marked b1", false),
    ] {
        let verdict =
            run_with_input(&format!("check peg xx. {goal} --moves - --json"), "a1-c1").json(0);
        assert_eq!(verdict["solved"], solved, "{goal}");
    }
}
