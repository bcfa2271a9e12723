use serde_json::json;

use crate::support::{assert_includes, run_with_input};

#[test]
fn a_legal_game_that_is_not_over_exits_with_0() {
    let verdict = run_with_input("check hip --moves - --json", "1. C3–B3").json(0);
    let position = "x.x.x./..xxxx/x..x../.x..../xxxx../...x.x";
    assert_includes(
        &verdict,
        &json!({ "legal": true, "solved": false, "remaining": 16, "position": position }),
        "",
    );
}

#[test]
fn an_illegal_move_is_named_with_its_reason_and_exits_with_1() {
    for (game, moves, reason) in [
        ("hip", "c3-b3 c3-c4", "there is no piece on c3"),
        ("mathrix", "[a1]\n[a1]", "there is no coin on a1"),
        ("peg", "d2-d4 d1-d3", "there is no peg on d2 to jump over"),
    ] {
        let verdict = run_with_input(&format!("check {game} --moves - --json"), moves).json(1);
        let expected =
            json!({ "legal": false, "solved": false, "move_number": 2, "reason": reason });
        assert_includes(&verdict, &expected, game);
    }
}
