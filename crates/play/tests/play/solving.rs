//! The solver and the checker, against the twins.

use std::collections::BTreeSet;

use hiptrix_play::{Solution, Solver};
use hiptrix_testkit::mathrix::small_deal;
use hiptrix_testkit::seeded;
use hiptrix_testkit::steps::small_game;
use proptest::prelude::*;

fn line(solution: &Solution) -> String {
    solution.line.iter().map(|turn| format!("{}\n", turn.notation)).collect()
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn hip_and_peg_solve_as_the_twin_does_and_the_line_checks(twin in small_game()) {
        let puzzle = twin.puzzle();
        let facts = twin.explore()[&twin.start];
        let solution = puzzle.solve(&Solver::default());
        let solvable = facts.solutions > 0;
        prop_assert_eq!((solution.solvable, solution.best, solution.proven), (Some(solvable), facts.best(), true));
        let verdict = puzzle.check(&line(&solution)).unwrap();
        prop_assert_eq!((verdict.fault, verdict.solved, verdict.moves_left), (None, solvable, 0));
        prop_assert!(solvable || verdict.remaining == facts.best());
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn mathrix_solves_as_the_twin_does_and_the_line_checks(deal in small_deal()) {
        let facts = deal.explore()[&deal.start].clone();
        let puzzle = deal.puzzle();
        let solution = puzzle.solve(&Solver::default());
        let solvable = facts.solutions > 0;
        prop_assert_eq!((solution.solvable, solution.best.into(), solution.proven), (Some(solvable), facts.best, true));
        prop_assert_eq!(solution.reason.is_some(), !solvable);
        prop_assert_eq!(BTreeSet::from_iter(solution.finishes.unwrap().iter().map(ToString::to_string)), facts.last_cells);

        let line: Vec<String> = solution.line.into_iter().map(|turn| turn.notation).collect();
        let verdict = puzzle.check(&line.join("\n")).unwrap();
        prop_assert_eq!((verdict.fault, verdict.solved, verdict.moves_left, verdict.remaining.into()), (None, solvable, 0, facts.best));
        prop_assert_eq!(puzzle.quick_facts(1 << 20).discoveries, facts.discoveries);
        let graded = puzzle.grade(&Solver::default());
        prop_assert_eq!(graded.is_err(), solvable && line.is_empty());
        let quoted = graded.ok().flatten().map(|grading| grading.reasons).unwrap_or_default();
        for reason in quoted.iter().filter(|reason| reason.contains('=')) {
            prop_assert!(line.iter().any(|step| reason.contains(step)), "{}", reason);
        }
    }
}
