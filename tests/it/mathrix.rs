//! The Mathrix on the command line.

use serde_json::json;

use crate::support::{assert_includes, data, run, run_with_input};

fn rodeffers_game() -> Vec<u8> {
    std::fs::read(data("rodeffer-game.txt")).unwrap()
}

#[test]
fn rodeffers_game_is_legal_as_written() {
    let verdict =
        run_with_input("check mathrix --finish a4 --moves - --json", rodeffers_game()).json(0);
    assert_includes(&verdict, &json!({ "legal": true, "solved": true, "remaining": 1 }), "");
}

#[test]
fn arithmetic_stops_rodeffers_game_at_its_first_power() {
    let verdict =
        run_with_input("check mathrix --rules arithmetic --moves - --json", rodeffers_game())
            .json(1);
    assert_eq!(verdict["move_number"], 7);
    assert!(verdict["reason"].as_str().unwrap().ends_with("it needs powers"), "{verdict}");
}

#[test]
fn the_sample_deal_has_its_known_counts() {
    for (rules, games, solutions) in [
        ("arithmetic", "334073716789854", "0"),
        ("classic", "4164624158671118878", "56049227339524"),
        ("open", "734146073095662515440", "5338455334819710720"),
    ] {
        let count = run(&format!("count mathrix --rules {rules} --json")).json(0);
        assert_includes(
            &count,
            &json!({ "rules": rules, "games": games, "solutions": solutions }),
            rules,
        );
        assert_eq!(
            run(&format!("count mathrix --rules {rules} --solutions-only --json")).json(0)["solutions"],
            solutions
        );
    }
}

#[test]
fn an_unsolvable_deal_says_why_and_gives_its_best_line() {
    for (deal, best, reason) in [
        ("--rules arithmetic", 4, "playing backward stalls"),
        ("235.1 --rules arithmetic", 3, "brings back"),
        ("2.5/..3", 3, "no equation includes"),
    ] {
        let answer = run(&format!("solve mathrix {deal} --json")).json(1);
        assert_includes(&answer, &json!({ "solvable": false, "best": best, "proven": true }), deal);
        assert!(answer["reason"].as_str().unwrap().contains(reason), "{answer}");
    }
}

#[test]
fn a_spent_budget_still_gives_a_whole_legal_game() {
    let arguments = "mathrix --rules arithmetic";
    assert_includes(
        &run(&format!("solve {arguments} --budget 1 --json")).json(1),
        &json!({ "solvable": false, "proven": false }),
        "",
    );
    let line = run(&format!("solve {arguments} --budget 1 --csv")).out;
    assert!(
        run_with_input(&format!("check {arguments} --moves -"), line)
            .out
            .contains("No move is left")
    );
}

#[test]
fn an_unusual_deal_is_accepted_with_a_note() {
    assert_eq!(run("count mathrix --solutions-only --json").err, "");
    let ran = run("count mathrix aN0/n00 --solutions-only --json");
    assert_eq!(ran.json(0)["start"], "100/000");
    assert!(ran.err.contains("four of each"), "{ran:?}");
}

#[test]
fn a_count_that_cannot_fit_is_refused() {
    run("count mathrix 101455/043233/225251/441030/123450/543201 --rules open")
        .assert_error(2, "of disk");
}

#[test]
fn equation_finds_for_coins_and_judges_anything_else() {
    assert_eq!(
        run("equation 5 4 1 --json").answer(0),
        json!({ "found": true, "equation": "5-4=1" })
    );
    assert_eq!(run("equation 5,4,a").out, "5-4=1\n");
    assert_eq!(run("equation 2 2 5 --json").answer(1), json!({ "found": false, "equation": null }));
    for text in ["-2^2=-4", "-2 + 2 = 0", "-cos(0)=-1", "--2=2"] {
        assert_eq!(
            run(&format!("equation {text} --json")).answer(0),
            json!({ "valid": true }),
            "{text}"
        );
    }
    assert_includes(
        &run("equation 5^5^5^5=1 --json").answer(1),
        &json!({ "valid": false, "undecided": false }),
        "",
    );
    run("equation 5 4 9").assert_error(2, "9 is not a coin");
    run("equation 5").assert_error(2, "2 to 6 coins");
}
