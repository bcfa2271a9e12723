use hiptrix::{Error, ErrorKind, Fault, GameKind, GameOptions, Puzzle, Verdict};

use crate::support::{assert_is, puzzle};

const _: fn(&Puzzle, &str) -> Result<Verdict, Error> = Puzzle::check;

const HIP_ID: &str = "h1-66-0c08k000e";

#[test]
fn a_verdict_describes_the_position_reached() {
    let verdict = puzzle(GameKind::Peg, "xx.x").check("a1-c1").unwrap();
    let Verdict { fault, solved, played, remaining, moves_left, position, diagram, .. } = verdict;
    assert_is::<Option<Fault>>(fault, None);
    assert_is::<bool>(solved, false);
    assert_is::<usize>(played, 1);
    assert_is::<u8>(remaining, 2);
    assert_is::<usize>(moves_left, 1);
    assert_is::<String>(position, "..xx".to_owned());
    let diagram: String = diagram;
    assert!(diagram.contains("a b c d"), "{diagram}");
}

#[test]
fn a_winning_game_is_solved() {
    assert!(puzzle(GameKind::Hip, HIP_ID).check("d3-d2\nc6-d6\ne3-d2").unwrap().solved);
    assert!(puzzle(GameKind::Mathrix, "24").check("√4=2 [a1]").unwrap().solved);
}

#[test]
fn play_stops_before_an_illegal_move() {
    let verdict = puzzle(GameKind::Hip, HIP_ID).check("d3-d2\na1-a2\nc6-d6").unwrap();
    assert_eq!(verdict.played, 1);
    let Fault { move_number, notation, reason, .. } = verdict.fault.unwrap();
    assert_is::<usize>(move_number, 2);
    assert_is::<String>(notation, "a1-a2".to_owned());
    let reason: String = reason;
    assert!(reason.contains("a1"), "{reason}");
}

#[test]
fn the_finish_and_the_marked_peg_are_part_of_the_goal() {
    let is_solved = |finish: &str, marked: &str| {
        let mut options = GameOptions::default();
        options.finish = Some(finish.to_owned());
        options.marked = Some(marked.to_owned());
        Puzzle::new(GameKind::Peg, Some("xx."), &options).unwrap().check("a1-c1").unwrap().solved
    };
    assert!(is_solved("c1", "a1"));
    assert!(!is_solved("a1", "a1"));
    assert!(!is_solved("c1", "b1"));
}

#[test]
fn an_unreadable_list_is_bad_input() {
    assert_eq!(puzzle(GameKind::Hip, HIP_ID).check("c3-").unwrap_err().kind(), ErrorKind::BadInput);
}
