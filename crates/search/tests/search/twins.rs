//! Each way of counting, against the twins or against another way.

use std::collections::BTreeMap;

use hiptrix_core::Kernel;
use hiptrix_exec::local::{self, Resources};
use hiptrix_hip::Hip;
use hiptrix_mathrix::{Deal, Mathrix, Regrowth};
use hiptrix_notation::{Mark, read_pieces};
use hiptrix_peg::{Goal, Peg};
use hiptrix_play::{Puzzle, RuleSet};
use hiptrix_search::count::dense::DenseCount;
use hiptrix_search::count::meet::MeetInTheMiddle;
use hiptrix_search::count::{LayerTotals, LayeredCount, Outcome, Wanted, small};
use hiptrix_testkit::mathrix::small_deal;
use hiptrix_testkit::steps::{Twin, board, small_game};
use hiptrix_testkit::{assert_same_chance, seeded};
use proptest::prelude::*;

use crate::support::{count, kernels, resources};

fn naive_layers(game: &Twin) -> Vec<LayerTotals> {
    let seen = game.explore();
    let classes: BTreeMap<_, _> =
        seen.iter().map(|(position, facts)| (game.class(position), facts)).collect();
    let mut layers = BTreeMap::new();
    for (position, facts) in classes {
        let pieces = position.pieces.len();
        let games_ending = seen[&game.start].games_ending[pieces].into();
        let layer = layers.entry(pieces).or_insert(LayerTotals {
            pieces: pieces as u8,
            games_ending,
            ..LayerTotals::default()
        });
        layer.positions += 1;
        layer.moves += facts.moves;
        layer.dead_ends += u64::from(facts.moves == 0);
        layer.winning += u64::from(facts.solutions > 0);
    }
    layers.into_values().rev().collect()
}

/// Lists the chance from the start, and then from each class near it.
fn chances(outcome: &Outcome) -> Vec<f64> {
    let near_start = BTreeMap::from_iter(outcome.chance_after_first_move.iter().copied());
    outcome.chance.into_iter().chain(near_start.into_values()).collect()
}

proptest! {
    #![proptest_config(seeded(120))]

    /// Hip's moves lead to several layers at once.
    #[test]
    fn the_small_sweep_matches_naive(text in board(3..=4, 10, 0)) {
        let game = Hip::new(&read_pieces(&text).unwrap(), 3).unwrap();
        let layers = small::count(&&game, 1 << 20, Kernel::fastest()).unwrap().unwrap().layers;
        let comparable = |layers: Vec<LayerTotals>| Vec::from_iter(layers.into_iter().map(|layer| LayerTotals { solutions: 0, winning: 0, ..layer }));
        prop_assert_eq!(comparable(layers), comparable(naive_layers(&Twin::hip(&text))));
    }

    #[test]
    fn count_matches_naive_over_shards_and_memory(twin in small_game(), resources in resources(), kernel in kernels()) {
        let outcome = match twin.puzzle() {
            Puzzle::Hip(game) => count(game.as_ref(), resources, kernel),
            Puzzle::Peg(game) => count(game.as_ref(), resources, kernel),
            _ => unreachable!("this twin is of Hip or of peg"),
        }.unwrap();
        prop_assert_eq!(outcome.solutions, u128::from(twin.explore()[&twin.start].solutions));
        let layers: Vec<_> = outcome.layers.into_iter().map(|layer| LayerTotals { solutions: 0, ..layer }).collect();
        prop_assert_eq!(layers, naive_layers(&twin));
    }

    #[test]
    fn chances_have_the_same_bits_over_shards_and_memory(text in board(4..=5, 11, 0), resources in resources(), kernel in kernels()) {
        let game = Hip::new(&read_pieces(&text).unwrap(), 3).unwrap();
        let wanted = Wanted { backward_sweep: true, chance: true, ..Wanted::default() };
        let [one, other] = [(resources, kernel), (Resources::within(1 << 30, 1).unwrap(), Kernel::Portable)].map(|(resources, kernel)| {
            let job = LayeredCount::new(&game, "test".into(), wanted, kernel);
            chances(&local::run(&job, resources, None, &Default::default()).unwrap())
        });
        prop_assert_eq!(one, other);
    }

    #[test]
    fn meeting_in_the_middle_matches_the_whole_sweep(
        text in prop_oneof![board(1..=4, 24, 0), board(3..=4, 24, 2), board(4..=5, 14, 3)],
        (finish, is_only_hole) in any::<(Option<prop::sample::Index>, bool)>(),
        resources in resources(),
    ) {
        let grid = read_pieces(&text).unwrap();
        let cells: Vec<_> = grid.cells().filter(|&(_, mark)| mark != Mark::OffBoard).map(|(cell, _)| cell).collect();
        prop_assume!(!cells.is_empty());
        let finish = finish.map(|index| *index.get(&cells));
        // A start that is the goal's opposite takes a path of its own.
        let grid = grid.map(|cell, mark| match mark {
            _ if !is_only_hole || cells.len() > 16 || mark == Mark::OffBoard => mark,
            _ if Some(cell) == finish => Mark::Empty,
            _ => Mark::Piece,
        });
        let game = Peg::new(&grid, Goal { finish, marked: None }).unwrap();
        let met = local::run(&MeetInTheMiddle::new(&game, "test".into(), Kernel::fastest()), resources, None, &Default::default()).unwrap();
        let swept = local::run(&LayeredCount::new(&game, "test".into(), Wanted::default(), Kernel::fastest()), Resources::within(32 << 20, 1).unwrap(), None, &Default::default());
        prop_assert_eq!(met, swept.unwrap().solutions);
    }

    #[test]
    fn regrowth_on_the_layered_count_matches_naive(twin in small_deal()) {
        let Puzzle::Mathrix(game) = twin.puzzle() else { unreachable!("this twin is of The Mathrix") };
        let backward = Regrowth::new(&game);
        let job = LayeredCount::new(&backward, "test".into(), Wanted::default(), Kernel::fastest());
        let outcome = local::run(&job, Resources::within(64 << 20, 2).unwrap(), None, &Default::default()).unwrap();
        prop_assert_eq!(outcome.solutions, twin.explore()[&twin.start].solutions);
    }
}

proptest! {
    #![proptest_config(seeded(8))]

    /// Large enough for a bucket to outgrow a small table.
    #[test]
    fn tight_memory_does_not_change_a_larger_count(resources in resources(), workspace in 10..14u32) {
        let game = Peg::new(&read_pieces("xxxxx/xxxxx/xxxxx/x.xxx").unwrap(), Goal::default()).unwrap();
        let roomy = count(&game, Resources::within(1 << 30, 1).unwrap(), Kernel::Portable).unwrap();
        let tight = Resources { workspace_bytes: 1 << workspace, task_bytes: resources.task_bytes.max(4096), ..resources };
        prop_assert_eq!(count(&game, tight, Kernel::fastest()).unwrap().layers, roomy.layers);
    }
}

proptest! {
    #![proptest_config(seeded(6))]

    /// Large enough for several slabs, and for octets that take 128 bits.
    #[test]
    fn the_dense_count_matches_the_layered_one(
        text in "[0-5]{6}/[0-5]{6}/[0-5]{6}/[0-5]{3}[.][0-5.][.]",
        resources in resources(),
        kernel in kernels(),
    ) {
        compare_dense_with_layered(&text, RuleSet::Arithmetic, resources, kernel)?;
    }
}

proptest! {
    #![proptest_config(seeded(64))]

    /// Under the simplest rules, many blocks are empty.
    #[test]
    fn the_dense_count_matches_on_small_and_sparse_deals(
        text in "[0-5]{4}(/[0-5]{2}[0-5.]{2}){0,3}",
        rules in proptest::sample::select(RuleSet::ALL),
        resources in resources(),
        kernel in kernels(),
    ) {
        compare_dense_with_layered(&text, rules, resources, kernel)?;
    }
}

fn compare_dense_with_layered(
    text: &str,
    rules: RuleSet,
    resources: Resources,
    kernel: Kernel,
) -> Result<(), TestCaseError> {
    let game = Mathrix::new(Deal::read(Some(text), Some(rules), None).unwrap()).unwrap();
    let equations = game.equations_in_keys().ok_or(TestCaseError::reject("it is symmetric"))?;
    let wanted = Wanted { backward_sweep: true, length_sweep: false, endings: true, chance: true };
    let layered = LayeredCount::new(&game, "test".into(), wanted, kernel);
    let dense = DenseCount::in_place_of(&layered, equations).unwrap();
    let sorted = |mut outcome: Outcome| {
        outcome.after_first_move.sort_unstable();
        let endings = Vec::from_iter(outcome.endings.sorted().map(Result::unwrap));
        outcome.layers.iter_mut().for_each(|layer| layer.chance = 0);
        (outcome.layers, outcome.after_first_move, endings)
    };
    let roomy = Resources::within(1 << 30, 2).unwrap();
    let found = local::run(&dense, resources, None, &Default::default()).unwrap();
    let expected = local::run(&layered, roomy, None, &Default::default()).unwrap();
    assert_eq!(chances(&found).len(), chances(&expected).len());
    for (found, expected) in chances(&found).into_iter().zip(chances(&expected)) {
        assert_same_chance(found, expected);
    }
    let again = local::run(&dense, roomy, None, &Default::default()).unwrap();
    assert_eq!(chances(&found), chances(&again));
    assert_eq!(sorted(found), sorted(expected));
    Ok(())
}

/// The layered count gives this number too, but takes too long for a test. The backward sweep checks it.
#[test]
fn the_dense_count_carries_past_64_bits_from_slab_to_slab() {
    let deal = Deal::read(Some("111111/111111/111111/111111/11...."), Some(RuleSet::Classic), None);
    let game = Mathrix::new(deal.unwrap()).unwrap();
    let wanted = Wanted { backward_sweep: true, ..Wanted::default() };
    let equations = game.equations_in_keys().unwrap();
    let layered = LayeredCount::new(&game, "test".into(), wanted, Kernel::fastest());
    let job = DenseCount::in_place_of(&layered, equations).unwrap();
    let outcome =
        local::run(&job, Resources::within(512 << 20, 2).unwrap(), None, &Default::default())
            .unwrap();
    assert_eq!(outcome.solutions, 651_410_455_831_246_308_800);
}
