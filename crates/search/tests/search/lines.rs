//! Lengths and lists of solutions, against playing out every game.

use hiptrix_core::{Game, Kernel};
use hiptrix_exec::local::{self, Resources};
use hiptrix_hip::Hip;
use hiptrix_notation::read_pieces;
use hiptrix_play::with_game;
use hiptrix_search::count::{LayeredCount, Wanted};
use hiptrix_search::lines::{Extreme, depth_first, sweep};
use hiptrix_testkit::mathrix::small_deal;
use hiptrix_testkit::seeded;
use hiptrix_testkit::steps::{board, small_game};
use proptest::prelude::*;

use crate::support::resources;

/// Playing out more games than this is too slow.
const MOST_GAMES: u128 = 10_000;

fn every_solution<G: Game>(game: &G, position: G::Position) -> Vec<Vec<G::Move>> {
    let mut moves = game.legal(position);
    if moves.is_empty() && game.meets_goal(position) {
        return vec![Vec::new()];
    }
    moves.sort_by_key(|&(_, after)| game.heuristic_cost(after));
    let lines = moves.into_iter().flat_map(|(first, after)| {
        every_solution(game, after).into_iter().map(move |rest| [vec![first], rest].concat())
    });
    lines.collect()
}

fn compare<G: Game<Move: PartialEq + std::fmt::Debug>>(
    game: &G,
    limit: usize,
    resources: Resources,
) -> Result<(), TestCaseError> {
    // Smaller tasks are slow, and the count's own tests try them.
    let resources = Resources { task_bytes: resources.task_bytes.max(2048), ..resources };
    let wanted = Wanted { length_sweep: true, ..Wanted::default() };
    let job = LayeredCount::new(game, "test".into(), wanted, Kernel::fastest());
    let counted = local::run(&job, resources, None, &Default::default()).unwrap();
    prop_assume!(counted.games <= MOST_GAMES);
    let all = every_solution(game, game.start());
    let lengths = || all.iter().map(Vec::len);
    prop_assert!(lengths().all(|length| length < counted.by_length.len()));
    for (length, &solutions) in counted.by_length.iter().enumerate() {
        prop_assert_eq!(solutions, lengths().filter(|&other| other == length).count() as u128);
    }

    let first = |length: Option<usize>| {
        let lines = all.iter().filter(|line| length.is_none_or(|length| line.len() == length));
        Vec::from_iter(lines.take(limit).cloned())
    };
    prop_assert_eq!(depth_first(game, limit, usize::MAX), Some(first(None)));
    prop_assert!(depth_first(game, limit, 2).is_none_or(|lines| lines == first(None)));
    for (extreme, length) in [
        (None, None),
        (Some(Extreme::Shortest), lengths().min()),
        (Some(Extreme::Longest), lengths().max()),
    ] {
        let run = |job: LayeredCount| local::run(&job, resources, None, &Default::default());
        prop_assert_eq!(
            sweep(game, extreme, limit, Kernel::fastest(), run).unwrap().0,
            first(length)
        );
    }
    Ok(())
}

proptest! {
    #![proptest_config(seeded(30))]

    /// These are full enough to have solutions of several lengths.
    #[test]
    fn hip_lines_match_every_game(text in board(4..=5, 12, 0), goal in 3..=4u8, limit in 1..300usize, resources in resources()) {
        compare(&Hip::new(&read_pieces(&text).unwrap(), goal).unwrap(), limit, resources)?;
    }

    #[test]
    fn the_lines_of_any_game_match_every_game(
        puzzle in prop_oneof![small_game().prop_map(Ok), small_deal().prop_map(Err)],
        limit in 1..40usize,
        resources in resources(),
    ) {
        let puzzle = puzzle.map_or_else(|deal| deal.puzzle(), |twin| twin.puzzle());
        with_game!(puzzle, |game| compare(game.as_ref(), limit, resources))?;
    }
}
