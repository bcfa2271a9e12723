//! `grade`, and ids.

use hiptrix::{Error, ErrorKind, GameKind, GameOptions, Grade, Puzzle, RuleSet};
use hiptrix_games::Dice;
use hiptrix_games::mathrix::shuffled;
use hiptrix_notation::{Size, counted, read_pieces};
use proptest::prelude::*;

use crate::naive;
use crate::support::{run, seeded};

fn puzzle(kind: GameKind, text: &str) -> Puzzle {
    Puzzle::new(kind, Some(text), &GameOptions::default()).unwrap()
}

fn assert_one_score(kind: GameKind, images: [String; 8]) {
    let scores = images
        .each_ref()
        .map(|text| puzzle(kind, text).grade().unwrap().map(|grading| grading.score));
    assert!(scores.iter().all(|score| *score == scores[0]), "{images:?}: {scores:?}");
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn turning_a_hip_position_keeps_its_score(text in naive::board(3..=6, 12, 0)) {
        assert_one_score(GameKind::Hip, read_pieces(&text).unwrap().images().map(|image| image.to_string()));
    }

    #[test]
    fn turning_a_deal_keeps_its_score(rows in 1..=3u8, columns in 2..=5u8, seed: u64) {
        let deal = shuffled(Size { rows, columns }, &mut Dice::new(seed, 0));
        assert_one_score(GameKind::Mathrix, deal.images().map(|image| image.to_string()));
    }

    #[test]
    fn the_facts_behind_a_hip_grade_are_those_of_a_naive_search(text in naive::board(4..=5, 11, 0)) {
        let game = naive::Game::new(GameKind::Hip, &text);
        let (facts, moves) = (game.explore(), game.moves(&game.start));
        let (solutions, grading) = (facts[&game.start].solutions, game.puzzle().grade().unwrap());
        prop_assert_eq!(grading.is_some(), solutions > 0);
        if let Some(grading) = grading.filter(|_| moves.len() > 1) {
            let winning = moves.values().filter(|&after| facts[after].solutions > 0).count();
            let first = if winning == moves.len() { format!("all {winning} first") } else { format!("{winning} of {} first", moves.len()) };
            let reasons = grading.reasons.join("; ");
            prop_assert!(reasons.contains(&first) && reasons.contains(&format!("has {},", counted(solutions, "solution"))), "{}", reasons);
        }
    }

    #[test]
    fn an_id_leads_back_to_its_puzzle(text in naive::board(1..=8, 40, 0), rows in 1..=6u8, columns in 1..=6u8, seed: u64) {
        let deal = shuffled(Size { rows, columns }, &mut Dice::new(seed, 0)).to_string().replace('3', ".");
        for original in [puzzle(GameKind::Hip, &text), puzzle(GameKind::Mathrix, &deal)] {
            prop_assert_eq!(Puzzle::from_id(&original.id().unwrap()).unwrap().start(), original.start());
        }
    }
}

#[test]
fn turning_keeps_the_score_of_a_board_too_full_to_survey() {
    let images = read_pieces("xxxx/xx.x/xxxx/.xxx/xx.x").unwrap().images();
    assert_one_score(GameKind::Hip, images.map(|image| image.to_string()));
}

#[test]
fn ids_of_version_1_keep_their_meaning() {
    for (id, start) in [
        ("h1-66-0ny2cgzad", "x.x.x./..xxxx/x..x../..x..x/xxxx../.x.x.x"),
        ("m1c-46-49n24b2m23e30et", "101455/043233/225251/441030"),
    ] {
        assert_eq!(Puzzle::from_id(id).unwrap().start(), start);
    }
}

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
fn the_library_grades_no_peg() {
    let error = puzzle(GameKind::Peg, "xx.").grade().unwrap_err();
    assert!(error.to_string().contains("only hip and mathrix"), "{error}");
}

#[test]
fn an_unknown_grade_or_rule_set_is_bad_input() {
    let grade = Error::from("tough".parse::<Grade>().unwrap_err());
    let rules = Error::from("loose".parse::<RuleSet>().unwrap_err());
    assert_eq!([grade.kind(), rules.kind()], [ErrorKind::BadInput; 2]);
    assert_eq!(grade.to_string(), "the grades are easy, medium, hard, expert");
    assert_eq!(rules.to_string(), "the rule sets are arithmetic, powers, classic, open");
}
