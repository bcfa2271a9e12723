use std::path::PathBuf;

use hiptrix::{Error, GameKind, GameOptions, Puzzle, Solution, SolveOptions, Turn};

use crate::support::{FULL_HIP, SMALL_DEAL, SMALL_HIP, assert_is, data, puzzle};

const _: fn(&Puzzle, &SolveOptions) -> Result<Solution, Error> = Puzzle::solve;

fn solve(kind: GameKind, position: &str) -> Solution {
    puzzle(kind, position).solve(&SolveOptions::default()).unwrap()
}

#[test]
fn the_default_options_are_as_documented() {
    let SolveOptions { budget, threads, memory, table, .. } = SolveOptions::default();
    assert_is::<u64>(budget, 25_000_000);
    assert_is::<usize>(threads, std::thread::available_parallelism().unwrap().get());
    assert_is::<u64>(memory, 1 << 30);
    assert_is::<Option<PathBuf>>(table, None);
}

#[test]
fn a_solution_describes_each_turn() {
    let Solution { solvable, best, proven, line, reason, searched, finishes, .. } =
        solve(GameKind::Peg, "xx.");
    assert_is::<Option<bool>>(solvable, Some(true));
    assert_is::<u8>(best, 1);
    assert_is::<bool>(proven, true);
    assert_is::<Option<String>>(reason, None);
    assert_is::<Option<Vec<String>>>(finishes, None);
    let searched: u64 = searched;
    assert!(searched > 0);

    let line: Vec<Turn> = line;
    let [Turn { notation, removed, explanation, remaining, diagram, .. }] =
        <[Turn; 1]>::try_from(line).unwrap();
    assert_is::<String>(notation, "a1-c1".to_owned());
    assert_is::<Vec<String>>(removed, vec!["b1".to_owned()]);
    assert_is::<u8>(remaining, 1);
    let explanation: String = explanation;
    assert!(explanation.contains("b1"), "{explanation}");
    let diagram: String = diagram;
    assert!(diagram.contains('a') && diagram.contains('1'), "{diagram}");
}

#[test]
fn the_line_wins_in_every_game() {
    for (kind, position) in [
        (GameKind::Hip, SMALL_HIP),
        (GameKind::Mathrix, SMALL_DEAL),
        (GameKind::Peg, "xxxx/xxxx/xxxx/x.xx"),
    ] {
        let line = solve(kind, position).line;
        let moves: Vec<String> = line.into_iter().map(|turn| turn.notation).collect();
        assert!(puzzle(kind, position).check(&moves.join("\n")).unwrap().solved, "{moves:?}");
    }
}

#[test]
fn a_mathrix_solution_lists_the_finishing_cells() {
    assert_eq!(solve(GameKind::Mathrix, "11").finishes.unwrap(), ["a1", "b1"]);
}

#[test]
fn an_unsolvable_puzzle_has_a_reason() {
    let solution = solve(GameKind::Hip, FULL_HIP);
    assert_eq!((solution.solvable, solution.best, solution.proven), (Some(false), 16, true));
    assert!(solution.reason.is_some());
}

#[test]
fn a_spent_budget_proves_nothing() {
    let mut options = SolveOptions::default();
    options.budget = 1;
    options.threads = 1;
    options.memory = 32 << 20;
    let standard = Puzzle::new(GameKind::Hip, None, &GameOptions::default()).unwrap();
    let solution = standard.solve(&options).unwrap();
    assert_eq!((solution.solvable, solution.proven), (None, false));
}

#[test]
fn a_table_gives_the_same_line_with_no_search() {
    let mut options = SolveOptions::default();
    options.table = Some(data("hip-4x4-v1.table"));
    let looked_up = puzzle(GameKind::Hip, SMALL_HIP).solve(&options).unwrap();
    assert_eq!(looked_up.searched, 0);
    assert_eq!(looked_up.line, solve(GameKind::Hip, SMALL_HIP).line);
}
