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

#[test]
fn a_pupils_equations_need_no_cells() {
    let check =
        |moves| run_with_input("check mathrix 224/..4 --rules sums --moves - --json", moves);
    let line = ["4=4 [c1]", "2+2=4 [c2]", "2=2 [a2]"];
    for moves in [
        "4=4\n2+2=4\n2=2",
        "1. 4=4\r\n2. 2+2=4\r\n3. 2=2\r\n",
        "4=4, 2+2=4; 2=2.",
        "2=2\n2+2=4\n4=4",
    ] {
        let verdict = check(moves).json(0);
        assert_eq!(verdict["solved"], true, "{moves}");
        assert_eq!(verdict["line"].as_array().unwrap()[..2], line[..2], "{moves}");
    }
    assert_includes(&check("4=4").json(0), &json!({ "solved": false, "line": line[..1] }), "");
    for (moves, reason) in [
        ("4=4\n2+2=5", "5"),
        ("4=4\n3=3", "no string of the deal reads 3 3"),
        ("4=4\n4=4", "no longer all there"),
    ] {
        let verdict = check(moves).json(1);
        assert!(
            verdict["move_number"] == 2 && verdict["reason"].as_str().unwrap().contains(reason),
            "{verdict}"
        );
    }
    assert_eq!(check("2=2; 2+2=4; 4=5").json(1)["move"], "4=5");
    for (moves, cause) in [
        ("4=4 [c1]\n2+2=4", "line 2"),
        ("4=4\n2+2-4\n2=2", "line 2"),
        ("1. 4=4\n2.\n3. 2=2", "line 2"),
        ("4=4; 2+2; 2=2", "`2+2` has no ="),
        ("4=4 2+2=4 2=2", "put ; between them"),
    ] {
        check(moves).assert_error(2, cause);
    }
}
