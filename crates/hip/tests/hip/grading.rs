use hiptrix_core::Game;
use hiptrix_core::grade::Grading;
use hiptrix_core::solver::Solver;
use hiptrix_hip::{Hip, grading, resembles_any};
use hiptrix_notation::{counted, read_pieces};
use hiptrix_testkit::seeded;
use hiptrix_testkit::steps::{Twin, board};
use proptest::prelude::*;

fn grade(text: &str) -> Option<Grading> {
    grading::grade(&Hip::read(Some(text), None, None).unwrap(), &Solver::default()).unwrap()
}

/// Returns the score that all the rotations and reflections of a solvable position share.
fn one_score(text: &str) -> u32 {
    let images = read_pieces(text).unwrap().images();
    let scores = images.map(|image| grade(&image.to_string()).expect("it can be solved").score);
    assert_eq!(scores, [scores[0]; 8], "{text}");
    scores[0]
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn par_is_the_length_of_the_shortest_solution(text in board(3..=6, 13, 0)) {
        let game = Hip::read(Some(&text), None, None).unwrap();
        let (solutions, shortest) = grading::solutions_and_shortest(&game, 1 << 28).unwrap();
        prop_assert_eq!(game.par(u64::MAX), (solutions > 0).then_some(shortest));
        prop_assert_eq!(game.par(0), None);
    }

    #[test]
    fn turning_a_position_keeps_its_score(text in board(3..=6, 12, 0)) {
        let game = Hip::read(Some(&text), None, None).unwrap();
        // A position that is nearly won scores nothing.
        prop_assume!(game.pieces(game.start()) > 6 && Solver::default().decide(&game) == Some(true));
        prop_assert!(one_score(&text) > 0);
    }

    #[test]
    fn the_facts_behind_a_hip_grade_are_those_of_a_naive_search(text in board(4..=5, 11, 0)) {
        let game = Twin::hip(&text);
        let facts = game.explore();
        let moves = game.moves(&game.start);
        let solutions = facts[&game.start].solutions;
        let grading = grade(&text);
        prop_assert_eq!(grading.is_some(), solutions > 0);
        prop_assume!(solutions > 0 && moves.len() > 1);
        let winning = moves.values().filter(|&after| facts[after].solutions > 0).count();
        let first = if winning == moves.len() { format!("all {winning} first") } else { format!("{winning} of {} first", moves.len()) };
        let reasons = grading.unwrap().reasons.join("; ");
        prop_assert!(reasons.contains(&first) && reasons.contains(&format!("has {},", counted(solutions, "solution"))), "{}", reasons);
    }
}

#[test]
fn turning_keeps_the_score_of_a_board_too_full_to_survey() {
    assert!(one_score("xxxx/xx.x/xxxx/.xxx/xx.x") > 0);
}

#[test]
fn a_position_that_the_solver_cannot_decide_is_not_graded() {
    let solver = Solver { budget: 1, ..Solver::default() };
    assert!(grading::grade(&Hip::read(None, None, None).unwrap(), &solver).is_err());
}

#[test]
fn a_turned_and_shifted_puzzle_is_a_near_copy() {
    let pieces = |text| read_pieces(text).unwrap();
    let original = [pieces("xx.x../..x.../x...../.x.x../....../......")];
    assert!(resembles_any(&pieces("....../....../..x.x./.....x/...x../x.x..x"), &original));
    assert!(!resembles_any(&pieces("x....x/....../..xx../...x../....../x....x"), &original));
}

#[test]
fn a_survey_that_must_forget_finds_the_same() {
    let game = Hip::read(Some("x.x./xxx./x..x/..xx"), None, None).unwrap();
    let within = |memory| {
        let grading = grading::grade(&game, &Solver { memory, ..Solver::default() }).unwrap();
        (grading.unwrap(), grading::solutions_and_shortest(&game, memory).unwrap())
    };
    assert_eq!(within(4 << 10), within(1 << 30));
}
