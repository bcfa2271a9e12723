//! Equations with no cells, against a twin that tries every cell for each.

use hiptrix_core::Dice;
use hiptrix_play::{GameKind, GameOptions, Puzzle, RuleSet};

const CELLS: [&str; 6] = ["a1", "b1", "c1", "a2", "b2", "c2"];

fn can_win(puzzle: &Puzzle, played: &str, equations: &[&str]) -> bool {
    let verdict = puzzle.check(played).unwrap();
    match equations {
        [] => verdict.solved,
        [next, rest @ ..] => {
            verdict.legal
                && CELLS
                    .iter()
                    .any(|cell| can_win(puzzle, &format!("{played}{next} [{cell}]\n"), rest))
        }
    }
}

#[test]
fn a_list_wins_if_some_choice_of_coins_does_from_either_end() {
    let dice = &mut Dice::new(1, 0);
    let options = GameOptions { rules: Some(RuleSet::Sums), ..GameOptions::default() };
    let mut outcomes = [0; 2];
    for _ in 0..800 {
        let [top, bottom] =
            [(); 2].map(|()| String::from_iter((0..3).map(|_| dice.below(3).to_string())));
        let puzzle =
            Puzzle::new(GameKind::Mathrix, Some(&format!("{top}/{bottom}")), &options).unwrap();
        let Some(line) = puzzle.graded_line() else { continue };
        let mut equations =
            Vec::from_iter(line.iter().map(|played| played.split_once(" [").unwrap().0));
        equations.swap(dice.below(5) as usize, dice.below(5) as usize);
        let verdict = puzzle.check(&equations.join("\n")).unwrap();
        let backward = Vec::from_iter(equations.iter().copied().rev());
        let expected = can_win(&puzzle, "", &equations) || can_win(&puzzle, "", &backward);
        assert_eq!(verdict.solved, expected, "{top}/{bottom}: {equations:?}");
        assert_eq!(puzzle.is_won_by(&verdict.line.unwrap()), expected);
        outcomes[usize::from(expected)] += 1;
    }
    assert!(outcomes.iter().all(|&count| count >= 10), "{outcomes:?}");
}
