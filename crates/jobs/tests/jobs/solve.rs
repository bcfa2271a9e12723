//! The solver on several threads.

use hiptrix_core::Game;
use hiptrix_core::solver::{Solver, Target};
use hiptrix_exec::local::thread_pool;
use hiptrix_jobs::RunOptions;
use hiptrix_jobs::solve::{SolveOptions, on_the_pool, solve};
use hiptrix_peg::{Goal, Peg};
use hiptrix_play::{GameKind, GameOptions, Puzzle};

/// One thread, recursion, and a set that forgets nothing.
fn first_win<G: Game>(
    game: &G,
    position: G::Position,
    dead: &mut std::collections::HashSet<u64>,
) -> Option<Vec<G::Move>> {
    let mut moves = Vec::new();
    game.moves(position, &mut moves);
    if moves.is_empty() {
        return game.meets_goal(position).then(Vec::new);
    }
    moves.sort_by_key(|&(_, after)| game.heuristic_cost(after));
    moves.into_iter().find_map(|(step, after)| {
        let rest = dead.insert(game.key(after)).then(|| first_win(game, after, dead))??;
        Some([vec![step], rest].concat())
    })
}

#[test]
fn parallel_search_finds_the_first_line_whatever_its_threads_and_memory() {
    let goal = Goal { finish: "d4".parse().ok(), marked: None };
    let game = Peg::read(None, None, goal).unwrap();
    let expected = first_win(&game, game.start(), &mut Default::default());
    assert!(expected.is_some());
    for (threads, memory) in [(1, 1 << 30), (3, 1 << 30), (2, 1 << 20)] {
        let solver = Solver { budget: u64::MAX, memory, run_all: on_the_pool, ..Solver::default() };
        let found = thread_pool(threads).unwrap().install(|| solver.search(&game, Target::Goal));
        assert!(
            found.positions > 80_000,
            "only {} positions: too easy to run in parallel",
            found.positions
        );
        assert_eq!(found.win.map(|line| line.moves), expected);
    }
}

#[test]
fn a_spent_budget_gives_the_same_answer_on_any_threads() {
    let options = GameOptions {
        marked: "d2".parse().ok(),
        finish: "d4".parse().ok(),
        ..GameOptions::default()
    };
    let unsolvable = "x#xxx#x/##xxx##/xxxxxxx/xxx.xxx/xxxxxxx/##xxx##/x#xxx#x";
    let puzzle = Puzzle::new(GameKind::Peg, Some(unsolvable), &options).unwrap();
    let solve_on = |threads| {
        let options = SolveOptions { budget: 200_000, ..SolveOptions::default() };
        solve(&puzzle, &options, &RunOptions { threads, ..RunOptions::default() }).unwrap()
    };
    let alone = solve_on(1);
    assert_eq!((alone.proven, alone.searched), (false, 200_000));
    assert_eq!(solve_on(4), alone);
    assert_eq!(puzzle.solve(&Solver { budget: 200_000, ..Solver::default() }), alone);
}

/// The beams fail here, so the search goes on after them and must forget.
#[test]
fn a_search_that_must_forget_gives_the_same_proof() {
    let game = Peg::read(Some("xxxxx/xxxxx/xxxxx/xx.xx/xxxxx"), None, Goal::default()).unwrap();
    let search = |memory| Solver { memory, ..Solver::default() }.search(&game, Target::AtMost(0));
    let roomy = search(1 << 30);
    let tight = search(4 << 20);
    assert!(roomy.complete && tight.complete && tight.positions > roomy.positions);
    assert_eq!(tight.best.unwrap().remaining, roomy.best.unwrap().remaining);
}

/// A depth-first search alone spends its whole budget on four of these.
#[test]
fn the_english_problems_that_end_on_their_starting_hole_take_few_positions() {
    let full = hiptrix_notation::read_pieces(&hiptrix_peg::ENGLISH.replace('.', "x")).unwrap();
    for hole in ["d4", "d3", "d2", "d1", "c3", "c2", "c1"] {
        let hole = hole.parse().unwrap();
        let start =
            full.map(|cell, mark| if cell == hole { hiptrix_notation::Mark::Empty } else { mark });
        let goal = Goal { finish: Some(hole), marked: None };
        let game = Peg::new(&start, goal).unwrap();
        let found = Solver { budget: 300_000, ..Solver::default() }.solve(&game);
        let end = found
            .line
            .iter()
            .fold(game.start(), |position, &step| game.play(position, step).unwrap());
        assert!(game.meets_goal(end) && found.proven, "{hole}");
    }
}
