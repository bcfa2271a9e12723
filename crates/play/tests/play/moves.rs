//! Single moves, lists of moves, and hints.

use hiptrix_play::{
    Cell, EquationRequest, GameKind, GameOptions, Hint, HintLevel, IllegalMove, Puzzle, RuleSet,
    check_equation,
};

fn puzzle(kind: GameKind, position: &str) -> Puzzle {
    Puzzle::new(kind, Some(position), &GameOptions::default()).unwrap()
}

fn cells<const N: usize>(names: [&str; N]) -> [Cell; N] {
    names.map(|name| name.parse().unwrap())
}

fn winnable_puzzles() -> [Puzzle; 3] {
    [
        puzzle(GameKind::Hip, "x.x./xxx./x..x/...x"),
        puzzle(GameKind::Mathrix, "sample"),
        puzzle(GameKind::Peg, "xxx/xxx/xxx/.xx"),
    ]
}

#[test]
fn a_move_says_what_it_removes_and_by_which_squares() {
    let played = puzzle(GameKind::Hip, "standard").play("c3-b3").unwrap();
    assert_eq!(played.removed, cells(["f3", "b1"]));
    assert_eq!(played.squares, [["b3", "d1", "f3", "d5"], ["b3", "a2", "b1", "c2"]].map(cells));
    assert_eq!((played.remaining, played.solved, played.stuck), (16, false, false));
}

#[test]
fn a_last_move_either_solves_or_is_stuck() {
    for (position, solved) in [("xx.", true), ("xx..x", false)] {
        let played = puzzle(GameKind::Peg, position).play("a1-c1").unwrap();
        assert_eq!((played.solved, played.stuck), (solved, !solved));
    }
}

#[test]
fn exactly_one_move_is_played_at_a_time() {
    let english = puzzle(GameKind::Peg, "english");
    assert_eq!(english.play("").unwrap_err(), IllegalMove::NotOneMove);
    assert_eq!(english.play("d2-d4 f3-d3").unwrap_err(), IllegalMove::NotOneMove);
    let refusal = english.play("d4-d2 f3-d3").unwrap_err();
    assert!(matches!(refusal, IllegalMove::Peg(_)));
    assert_eq!(refusal.to_string(), "there is no peg on d4");
}

#[test]
fn whatever_is_judged_true_can_be_played() {
    let wrappings = ["E", "E.", " E ", "$E$", r"\(E\)"];
    let signs = ["=", " = ", r"\;=\,", "=="];
    let sides = [
        ("422", "4: 2", "2"),
        ("422", "4/2", "2"),
        ("224", "2 • 2", "4"),
        ("224", "2 x2", "4"),
        ("224", "٢+٢", "٤"),
        ("1242", "½×4", "2"),
        ("422", r"\frac{4}{2}", "2"),
        ("3442", r"\sqrt[3]{4+4}", "2"),
        ("5252", "5 c2", "5x2"),
        ("5252", "C(5;2)", "[5]·[2]"),
        ("1224", "1: 2", "2/4"),
        ("110", "1 - 1", "0"),
    ];
    for (coins, left, right) in sides {
        let deal = puzzle(GameKind::Mathrix, coins);
        for (wrapping, sign) in
            wrappings.iter().flat_map(|wrapping| signs.map(|sign| (wrapping, sign)))
        {
            let equation = wrapping.replace('E', &format!("{left}{sign}{right}"));
            assert_eq!(check_equation(&equation, RuleSet::Classic), Ok(()), "{equation}");
            let written = format!("{equation} [a1]");
            assert_eq!(
                deal.play(&written).map(|played| played.removed),
                Ok(cells(["a1"]).to_vec()),
                "{written}"
            );
            for list in [format!("1. {written}"), written] {
                let played = deal
                    .check(&list)
                    .map(|verdict| verdict.played)
                    .map_err(|error| error.to_string());
                assert_eq!(played, Ok(1), "{list}");
            }
        }
    }
}

#[test]
fn a_list_that_is_legal_with_ranks_from_the_top_is_told_so() {
    let reason = |kind, position, moves| {
        puzzle(kind, position).check(moves).unwrap().fault.unwrap().reason.to_string()
    };
    assert!(reason(GameKind::Peg, "xx./...", "a1-c1").contains("counted from the top"));
    assert!(reason(GameKind::Hip, "standard", "c4-b4").contains("counted from the top"));
    assert!(reason(GameKind::Mathrix, "33/25", "3=3 [a1]").contains("counted from the top"));
    // The moves before it must be legal that way too.
    assert!(!reason(GameKind::Peg, "xx./.../.xx", "c1-a1 a1-c1").contains("from the top"));
    assert!(!reason(GameKind::Peg, "xx./...", "a9-c9").contains("from the top"));
}

#[test]
fn marks_that_are_published_both_ways_are_settled_by_the_moves_or_by_name() {
    let read = |position, marks: Option<&str>| {
        let marks = marks.map(|marks| marks.parse().unwrap());
        let options = GameOptions { marks, ..GameOptions::default() };
        Puzzle::new(GameKind::Peg, Some(position), &options).map(|puzzle| puzzle.start())
    };
    for start in ["· · o ·", "ooxo", "xxox", "oo.o"] {
        assert_eq!(read(start, None).unwrap(), "xx.x");
    }
    let asked = read("xxoo", None).unwrap_err().to_string();
    assert!(asked.contains("xx.. if `x` is the peg, or ..xx if `o` is"), "{asked}");
    assert_eq!(read("xxoo", Some("o,x")).unwrap(), "..xx");
    assert_eq!(read("english", Some("o,x")).unwrap(), read("english", None).unwrap());
}

#[test]
fn checking_stops_at_the_first_illegal_move() {
    let verdict = puzzle(GameKind::Hip, "standard").check("c3-b3 c3-c4 a1-a2").unwrap();
    let fault = verdict.fault.unwrap();
    assert_eq!((fault.move_number, fault.notation.as_str()), (2, "c3-c4"));
    assert_eq!((verdict.played, verdict.remaining, verdict.solved), (1, 16, false));
}

#[test]
fn each_level_of_hint_gives_one_thing_more() {
    let levels = [HintLevel::Winnable, HintLevel::Where, HintLevel::Move, HintLevel::Solution];
    for puzzle in winnable_puzzles() {
        for (given, level) in levels.into_iter().enumerate() {
            let Hint { winnable, cells, next_move, line } = puzzle.hint(level);
            assert_eq!(winnable, Some(true));
            assert_eq!(
                [cells.is_some(), next_move.is_some(), line.is_some()],
                [given >= 1, given >= 2, given >= 3]
            );
        }
    }
}

#[test]
fn a_hinted_line_is_what_playing_its_moves_one_by_one_gives() {
    for mut here in winnable_puzzles() {
        let hint = here.hint(HintLevel::Solution);
        let line = hint.line.unwrap();
        assert_eq!(hint.next_move.as_ref(), Some(&line[0].notation));
        assert!(line.last().unwrap().solved);
        for hinted in line {
            assert_eq!(here.play(&hinted.notation).as_ref(), Ok(&hinted));
            here = puzzle(here.kind(), &hinted.position);
        }
    }
}

#[test]
fn a_lost_position_gets_no_move_as_a_hint() {
    let hint = puzzle(GameKind::Mathrix, "22.35").hint(HintLevel::Solution);
    let only_the_verdict = Hint { winnable: Some(false), ..Hint::default() };
    assert_eq!(hint, only_the_verdict);
}

#[test]
fn an_equation_that_is_judged_true_can_be_played_however_like_a_list_it_looks() {
    let equations =
        ["4: 2 = 2", "4 : 2 = 2", "4:2=2", "4 - 2 = 2", "[4-2]=2", "|4-2|=2", "4 / 2 = 2"];
    for equation in equations {
        let request =
            EquationRequest { equation: equation.to_string(), coins: vec![4, 2, 2], rules: None };
        assert_eq!(request.judge(), Ok(()), "{equation}");
        let played = puzzle(GameKind::Mathrix, "422").play(&format!("{equation} [a1]"));
        assert_eq!(played.unwrap().position, ".22");
    }
}

#[test]
fn a_lone_move_may_still_have_its_number() {
    for written in ["1: 2 = 2 [a1]", "1. 2=2 [a1]"] {
        assert_eq!(puzzle(GameKind::Mathrix, "22").play(written).unwrap().position, ".2");
    }
}

#[test]
fn the_puzzle_after_a_move_keeps_the_goal() {
    let marked = GameOptions { marked: "a1".parse().ok(), ..GameOptions::default() };
    let start = Puzzle::new(GameKind::Peg, Some("xx.x."), &marked).unwrap();
    assert_eq!(start.moves(), ["a1-c1"]);
    let next = start.after("a1-c1").unwrap();
    let [kept] = cells(["c1"]);
    assert_eq!((next.start().as_str(), next.options().marked), ("..xx.", Some(kept)));

    // The jump over the marked peg is legal, but it leaves no puzzle.
    assert!(next.play("d1-b1").is_ok());
    assert_eq!(next.after("d1-b1").err(), Some(IllegalMove::LosesTheGoal(kept)));
    assert_eq!(next.moves(), ["c1-e1"]);
    assert!(next.after("c1-e1").unwrap().is_won_by(&[]));
}
