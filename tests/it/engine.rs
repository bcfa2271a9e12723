//! The layered count, against the naive one and at the limits of its arithmetic.

use std::collections::BTreeMap;

use hiptrix::{CountOptions, GameKind};
use hiptrix_games::hip::Hip;
use hiptrix_games::peg::{Goal, Peg};
use hiptrix_games::{Game, Kernel, Key, Successors};
use hiptrix_notation::{Mark, read_pieces};
use hiptrix_search::Error;
use hiptrix_search::count::meet::Meet;
use hiptrix_search::count::{Count, Layer, Outcome, Wanted, small};
use hiptrix_search::local::{self, Resources};
use proptest::prelude::*;

use crate::naive::{self, small_game};
use crate::support::{run, seeded};

fn naive_layers(game: &naive::Game) -> Vec<Layer> {
    let seen = game.explore();
    let classes: BTreeMap<_, _> =
        seen.iter().map(|(position, facts)| (game.class(position), facts)).collect();
    let mut layers = BTreeMap::new();
    for (position, facts) in classes {
        let pieces = position.pieces.len();
        let games_ending = seen[&game.start].games_ending[pieces].into();
        let layer = layers.entry(pieces).or_insert(Layer {
            pieces: pieces as u8,
            games_ending,
            ..Layer::default()
        });
        layer.positions += 1;
        layer.moves += facts.moves;
        layer.dead_ends += u64::from(facts.moves == 0);
        layer.winning += u64::from(facts.solutions > 0);
    }
    layers.into_values().rev().collect()
}

fn count(game: &impl Game, resources: Resources, kernel: Kernel) -> Result<Outcome, Error> {
    let job = Count::new(game, "test", Wanted { backward_sweep: true, endings: true }, kernel);
    local::run(&job, resources, None, &())
}

/// From so little that every table splits and every run spills, with one shard or one per bucket.
fn resources() -> impl Strategy<Value = Resources> {
    (1..=3usize, 0..22u32, 0..24u32, 0..16u32).prop_map(|(threads, workspace, store, task)| {
        Resources {
            threads,
            workspace_bytes: 1 << workspace,
            store_bytes: 1 << store,
            task_bytes: 16 << task,
        }
    })
}

proptest! {
    #![proptest_config(seeded(120))]

    /// Hip's moves lead to several layers at once.
    #[test]
    fn the_small_sweep_matches_naive(text in naive::board(3..=4, 10, 0)) {
        let game = Hip::new(&read_pieces(&text).unwrap(), 3).unwrap();
        let layers = small::layers(&game, 1 << 20, Kernel::fastest()).unwrap().unwrap();
        let comparable = |layers: Vec<Layer>| Vec::from_iter(layers.into_iter().map(|layer| Layer { solutions: 0, winning: 0, ..layer }));
        prop_assert_eq!(comparable(layers), comparable(naive_layers(&naive::Game::new(GameKind::Hip, &text))));
    }

    #[test]
    fn count_matches_naive_over_shards_and_memory(twin in small_game(), resources in resources(), portable: bool) {
        let (grid, options) = (read_pieces(&twin.text).unwrap(), twin.options());
        let kernel = if portable { Kernel::Portable } else { Kernel::fastest() };
        let cell = |name: Option<String>| name.map(|name| name.parse().unwrap());
        let goal = Goal { finish: cell(options.finish), marked: cell(options.marked) };
        let outcome = match twin.kind {
            GameKind::Hip => count(&Hip::new(&grid, twin.goal).unwrap(), resources, kernel),
            _ => count(&Peg::new(&grid, goal).unwrap(), resources, kernel),
        }.unwrap();
        prop_assert_eq!(outcome.solutions, u128::from(twin.explore()[&twin.start].solutions));
        let layers: Vec<_> = outcome.layers.into_iter().map(|layer| Layer { solutions: 0, ..layer }).collect();
        prop_assert_eq!(layers, naive_layers(&twin));
    }

    #[test]
    fn meeting_in_the_middle_matches_the_whole_sweep(
        text in prop_oneof![naive::board(1..=4, 24, 0), naive::board(3..=4, 24, 2), naive::board(4..=5, 14, 3)],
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
        let met = local::run(&Meet::new(&game, "test", Kernel::fastest()), resources, None, &()).unwrap();
        let swept = local::run(&Count::new(&game, "test", Wanted::default(), Kernel::fastest()), Resources::within(32 << 20, 1).unwrap(), None, &());
        prop_assert_eq!(met, swept.unwrap().solutions);
    }

    #[test]
    fn first_moves_and_endings_match_naive(twin in small_game()) {
        let mut options = CountOptions::default();
        (options.by_move, options.endings) = (true, true);
        let (count, seen) = (twin.puzzle().count(&options).unwrap(), twin.explore());
        prop_assert_eq!(count.best, seen[&twin.start].best());

        let found: BTreeMap<_, _> = count.first_moves.unwrap().into_iter().map(|first| (first.notation, first.solutions)).collect();
        let expected = twin.moves(&twin.start).into_iter().map(|(step, after)| (step, seen[&after].solutions.into()));
        prop_assert_eq!(found, expected.collect::<BTreeMap<_, u128>>());

        let endings = count.endings.unwrap();
        prop_assert_eq!(endings.iter().map(|ending| ending.games).sum::<u128>(), count.solutions);
        let shape = |text: &str| twin.class(&naive::Game::new(twin.kind, text).start).pieces;
        let mut found: Vec<_> = endings.iter().map(|ending| shape(&ending.position)).collect();
        let goals = seen.iter().filter(|(_, facts)| facts.moves == 0 && facts.solutions == 1);
        let mut expected: Vec<_> = goals.map(|(position, _)| twin.class(position).pieces).collect();
        found.sort();
        expected.sort();
        expected.dedup();
        prop_assert_eq!(found, expected);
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

/// A pile from which one piece can be taken in `ways` ways, so it has `ways^height` games.
struct Tower {
    height: u8,
    ways: usize,
    key_bits: u32,
    /// Forgets a move on its nth expansion, as a bug or a bad memory chip might.
    slip: Option<std::sync::atomic::AtomicI32>,
}

impl Game for Tower {
    type Position = u8;
    type Move = ();

    fn start(&self) -> u8 {
        self.height
    }
    fn moves(&self, height: u8, moves: &mut Vec<((), u8)>) {
        moves.extend(
            height.checked_sub(1).into_iter().flat_map(|lower| vec![((), lower); self.ways]),
        );
    }
    fn pieces(&self, height: u8) -> u8 {
        height
    }
    fn meets_goal(&self, _: u8) -> bool {
        true
    }
    fn key_bits(&self) -> u32 {
        self.key_bits
    }
    fn key(&self, height: u8) -> Key {
        !Key::from(height) & Key::MAX >> (64 - self.key_bits)
    }
    fn position(&self, key: Key) -> u8 {
        !key as u8
    }
    fn expand(&self, _: Kernel, parents: &[Key], successors: &mut Successors) {
        let slips = self
            .slip
            .as_ref()
            .is_some_and(|left| left.fetch_sub(1, std::sync::atomic::Ordering::Relaxed) == 0);
        successors.fill_from_moves(
            &Self { ways: self.ways - usize::from(slips), slip: None, ..*self },
            parents,
        );
    }
}

fn count_tower(height: u8, ways: usize, slip: Option<i32>) -> Result<Outcome, Error> {
    count(
        &Tower { height, ways, key_bits: 64, slip: slip.map(Into::into) },
        Resources::within(64 << 20, 1).unwrap(),
        Kernel::Portable,
    )
}

#[test]
fn counts_past_64_bits_are_exact() {
    assert_eq!(count_tower(55, 5, None).unwrap().games, 5u128.pow(55));
}

#[test]
fn a_count_past_128_bits_is_an_error() {
    assert!(matches!(count_tower(64, 4, None), Err(Error::Overflow)));
}

#[test]
fn the_small_sweep_widens_to_128_bits_and_no_further() {
    let games = |height, ways| {
        let layers = small::layers(
            &Tower { height, ways, key_bits: 8, slip: None },
            1 << 20,
            Kernel::Portable,
        )?;
        Outcome::of_layers(layers.unwrap()).map(|outcome| outcome.games)
    };
    for height in [27, 28, 55] {
        assert_eq!(games(height, 5).unwrap(), 5u128.pow(height.into()));
    }
    assert!(matches!(games(64, 4), Err(Error::Overflow)));
}

#[test]
fn sweeps_that_disagree_are_an_error() {
    assert!(matches!(
        count_tower(3, 2, Some(1)),
        Err(Error::SweepsDisagree { forward: 4, backward: 8 })
    ));
}

#[test]
fn meeting_in_the_middle_finds_every_solution_on_boards_that_have_many() {
    for start in [
        "xxxx/xxxx/xxxx/x.xx",
        "xxx/xxx/xxx/.xx --finish a1",
        "#xx#/xxxx/xxxx/x.xx/#xx#",
        "xx.",
        "x",
    ] {
        let solutions = |options| {
            run(&format!("count peg {start} --json {options}")).json(0)["solutions"].clone()
        };
        let expected = solutions("");
        assert!(
            solutions("--solutions-only") == expected
                && solutions("--solutions-only --workers 2") == expected,
            "{start}"
        );
    }
}

#[test]
fn counting_only_solutions_needs_no_room_for_a_backward_sweep() {
    let puzzle = hiptrix::Puzzle::new(GameKind::Hip, None, &Default::default()).unwrap();
    let stored = |winning, solutions_only| {
        let mut options = CountOptions::default();
        options.winning = winning;
        hiptrix_jobs::analysis(&puzzle).needs(&options, solutions_only).stored
    };
    assert!(stored(true, false) > stored(false, false));
    assert_eq!(stored(true, true), stored(false, true));
}
