use hiptrix::{GameKind, GameOptions, Puzzle, Solution, SolveOptions};
use hiptrix_games::Game;
use hiptrix_games::peg::{ENGLISH, Goal, Peg};
use hiptrix_notation::read_pieces;
use hiptrix_search::solve::{Limits, Target, search};
use proptest::prelude::*;
use serde_json::json;

use crate::naive::small_game;
use crate::support::{assert_includes, run, run_with_input, seeded};

fn line(solution: &Solution) -> String {
    solution.line.iter().map(|turn| format!("{}\n", turn.notation)).collect()
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn solve_matches_naive_and_its_line_checks(twin in small_game()) {
        let (puzzle, facts) = (twin.puzzle(), twin.explore()[&twin.start]);
        let solution = puzzle.solve(&SolveOptions::default()).unwrap();
        let solvable = facts.solutions > 0;
        prop_assert_eq!((solution.solvable, solution.best, solution.proven), (Some(solvable), facts.best(), true));
        let verdict = puzzle.check(&line(&solution)).unwrap();
        prop_assert_eq!((verdict.fault, verdict.solved, verdict.moves_left), (None, solvable, 0));
        prop_assert!(solvable || verdict.remaining == facts.best());
    }
}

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
    moves.sort_by_key(|&(_, after)| game.awkwardness(after));
    moves.into_iter().find_map(|(step, after)| {
        let rest = dead.insert(game.key(after)).then(|| first_win(game, after, dead))??;
        Some([vec![step], rest].concat())
    })
}

#[test]
fn parallel_search_finds_the_first_line_even_when_it_must_forget() {
    let goal = Goal { finish: "d4".parse().ok(), marked: None };
    let game = Peg::new(&read_pieces(ENGLISH).unwrap(), goal).unwrap();
    let expected = first_win(&game, game.start(), &mut Default::default());
    assert!(expected.is_some());
    for (threads, memory) in [(1, 1 << 30), (3, 1 << 30), (2, 1 << 20)] {
        let found =
            search(&game, Target::Goal, Limits { budget: u64::MAX, memory, threads }, &|_| {})
                .unwrap();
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
    let mut options = GameOptions::default();
    options.marked = Some("d2".into());
    options.finish = Some("d4".into());
    let unsolvable = "x#xxx#x/##xxx##/xxxxxxx/xxx.xxx/xxxxxxx/##xxx##/x#xxx#x";
    let puzzle = Puzzle::new(GameKind::Peg, Some(unsolvable), &options).unwrap();
    let solve = |threads| {
        let mut options = SolveOptions::default();
        (options.budget, options.threads) = (200_000, threads);
        puzzle.solve(&options).unwrap()
    };
    let alone = solve(1);
    assert_eq!((alone.proven, alone.searched), (false, 200_000));
    assert_eq!(solve(4), alone);
}

#[test]
fn a_tiny_budget_leaves_the_answer_open() {
    let answer = run("solve peg --budget 5 --json").json(1);
    assert_includes(&answer, &json!({ "solvable": null, "proven": false }), "");
}

#[test]
fn parity_rules_out_the_french_board_without_a_search() {
    let answer = run("solve peg french --budget 0 --json").json(1);
    assert_eq!(answer["solvable"], false);
    assert!(answer["reason"].as_str().unwrap().contains("parity"));
    assert_includes(
        &run("solve peg french --json").json(1),
        &json!({ "best": 2, "proven": true }),
        "",
    );
}

#[test]
fn check_reads_what_solve_writes() {
    for puzzle in ["hip", "peg english --finish d4", "peg english --finish d4 --marked d6"] {
        let text = run(&format!("solve {puzzle}")).out;
        let listed: Vec<&str> = text
            .lines()
            .filter(|line| line.contains("captures") || line.contains("jumps"))
            .collect();
        let json = run(&format!("solve {puzzle} --json")).json(0);
        let moves: Vec<&str> =
            json["line"].as_array().unwrap().iter().map(|step| step.as_str().unwrap()).collect();
        for written in
            [run(&format!("solve {puzzle} --csv")).out, listed.join("\n"), moves.join(" ")]
        {
            let verdict =
                run_with_input(&format!("check {puzzle} --moves - --json"), written).json(0);
            assert_includes(
                &verdict,
                &json!({ "legal": true, "solved": true, "remaining": json["best"] }),
                puzzle,
            );
        }
    }
}
