//! Whichever way a game chooses to count, the answer is the twin's.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::{Arc, Mutex};

use hiptrix_jobs::count::{Count, CountOptions, CountRequest};
use hiptrix_jobs::{Monitor, Request, RunOptions};
use hiptrix_play::{GameKind, GameOptions, Puzzle};
use hiptrix_storage::{Durability, Folder, Location};
use hiptrix_testkit::mathrix::{short_strings, small_deal};
use hiptrix_testkit::steps::{Twin, small_game};
use hiptrix_testkit::{assert_same_chance, seeded};
use proptest::prelude::*;
use tempfile::{TempDir, tempdir};

fn puzzle(kind: GameKind, position: &str) -> Puzzle {
    Puzzle::new(kind, Some(position), &GameOptions::default()).unwrap()
}

fn request(puzzle: &Puzzle, options: CountOptions, solutions_only: bool) -> CountRequest {
    CountRequest::new(puzzle, puzzle.options(), options, solutions_only).unwrap()
}

fn count_with(puzzle: &Puzzle, options: CountOptions, run: &RunOptions) -> Count {
    request(puzzle, options, false).run(run).unwrap().into_count().unwrap()
}

fn count(puzzle: &Puzzle, options: CountOptions) -> Count {
    count_with(puzzle, options, &RunOptions::default())
}

fn solutions(puzzle: &Puzzle, run: &RunOptions) -> u128 {
    request(puzzle, CountOptions::default(), true).run(run).unwrap().totals.solutions()
}

pub fn stored_in(directory: &Path) -> RunOptions {
    let store = Folder::open(&Location::new(directory).unwrap(), Durability::Lasting).unwrap();
    RunOptions { store: Some(Arc::new(store)), ..RunOptions::default() }
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn first_moves_and_endings_match_naive(twin in small_game()) {
        let count = count(&twin.puzzle(), CountOptions { by_move: true, endings: true, by_length: true, ..CountOptions::default() });
        let seen = twin.explore();
        prop_assert_eq!(solutions(&twin.puzzle(), &RunOptions::default()), seen[&twin.start].solutions.into());
        prop_assert_eq!(count.best, seen[&twin.start].best());

        prop_assert_eq!(count.lengths.unwrap().iter().map(|length| length.solutions).sum::<u128>(), count.solutions);

        let found: BTreeMap<_, _> = count.first_moves.unwrap().into_iter().map(|first| (first.notation, first.solutions)).collect();
        let expected = twin.moves(&twin.start).into_iter().map(|(step, after)| (step, seen[&after].solutions.into()));
        prop_assert_eq!(found, expected.collect::<BTreeMap<_, u128>>());

        let endings = count.endings.unwrap();
        prop_assert_eq!(endings.iter().map(|ending| ending.games).sum::<u128>(), count.solutions);
        let shape = |text: &str| twin.class(&Twin::new(twin.rules, text).start).pieces;
        let mut found: Vec<_> = endings.iter().map(|ending| shape(&ending.position)).collect();
        let goals = seen.iter().filter(|(_, facts)| facts.moves == 0 && facts.solutions == 1);
        let mut expected: Vec<_> = goals.map(|(position, _)| twin.class(position).pieces).collect();
        found.sort();
        expected.sort();
        expected.dedup();
        prop_assert_eq!(found, expected);
    }

    #[test]
    fn chances_match_naive(twin in small_game(), by_move: bool) {
        let count = count(&twin.puzzle(), CountOptions { chance: true, by_move, ..CountOptions::default() });
        let (seen, moves) = (twin.explore(), twin.moves(&twin.start));
        prop_assert_eq!(count.solutions, seen[&twin.start].solutions.into());
        assert_same_chance(count.chance.unwrap(), seen[&twin.start].chance);
        for first in count.first_moves.into_iter().flatten() {
            assert_same_chance(first.chance.unwrap(), seen[&moves[&first.notation]].chance);
        }
    }

    #[test]
    fn house_rules_and_mathrix_chances_match_naive(mut twin in small_deal(), overruled in short_strings()) {
        twin.overruled = overruled;
        let facts = &twin.explore()[&twin.start];
        let house = CountOptions { house_rules: Some(twin.house_rules()), ..CountOptions::default() };
        let only = request(&twin.puzzle(), house.clone(), true).run(&RunOptions::default()).unwrap();
        prop_assert_eq!(only.totals.solutions(), facts.solutions);
        let count = count(&twin.puzzle(), CountOptions { chance: true, by_move: true, ..house });
        prop_assert_eq!((count.games, count.solutions), (facts.games, facts.solutions));
        assert_same_chance(count.chance.unwrap(), facts.chance);
        let after: Vec<f64> = count.first_moves.unwrap().iter().map(|first| first.chance.unwrap()).collect();
        if !after.is_empty() {
            assert_same_chance(after.iter().sum::<f64>() / after.len() as f64, facts.chance);
        }
    }

    #[test]
    fn every_mathrix_count_matches_naive(twin in small_deal()) {
        let seen = twin.explore();
        let facts = &seen[&twin.start];
        let classes: BTreeMap<_, _> = seen.iter().map(|(coins, facts)| (twin.class(coins), facts)).collect();
        let moves = classes.values().map(|facts| facts.moves).sum();
        let puzzle = twin.puzzle();
        prop_assert_eq!(solutions(&puzzle, &RunOptions::default()), facts.solutions);
        for winning in [false, true] {
            let count = count(&puzzle, CountOptions { winning, ..CountOptions::default() });
            let found = (count.positions, count.moves, count.games, count.solutions, count.best.into());
            prop_assert_eq!(found, (classes.len() as u64, moves, facts.games, facts.solutions, facts.best));
            prop_assert_eq!(count.winning, winning.then(|| classes.values().filter(|facts| facts.solutions > 0).count() as u64));
        }
    }
}

#[test]
fn counting_only_solutions_needs_no_room_for_a_backward_sweep() {
    let standard = puzzle(GameKind::Hip, "standard");
    let stored = |options, solutions_only| {
        let job = request(&standard, options, solutions_only).prepare(&RunOptions::default());
        job.unwrap().needs().stored
    };
    let forward = stored(CountOptions::default(), false);
    assert!(stored(CountOptions { winning: true, ..CountOptions::default() }, false) > forward);
    assert_eq!(stored(CountOptions::default(), true), forward);
}

#[test]
fn a_small_deal_keeps_its_solutions_in_the_store_that_it_is_given() {
    let deal = puzzle(GameKind::Mathrix, "2414/1532/0530");
    let expected = count(&deal, CountOptions::default()).solutions;
    assert!(expected > 0);
    let store = tempdir().unwrap();
    for is_stored_already in [false, true] {
        let stages = Arc::new(Mutex::new(Vec::new()));
        let heard = stages.clone();
        let monitor = Some(Monitor::new(move |now| heard.lock().unwrap().push(now.clone())));
        assert_eq!(solutions(&deal, &RunOptions { monitor, ..stored_in(store.path()) }), expected);
        assert_eq!(stages.lock().unwrap().is_empty(), is_stored_already);
    }
}

/// Copies a store, which is what a kill at this moment would leave.
fn snapshot(store: &Path) -> TempDir {
    let copy = tempdir().unwrap();
    for file in std::fs::read_dir(store).unwrap().map(Result::unwrap) {
        std::fs::copy(file.path(), copy.path().join(file.file_name())).unwrap();
    }
    copy
}

#[test]
fn a_count_resumes_from_any_moment_with_other_settings() {
    let puzzle = puzzle(GameKind::Hip, "x.x./xxx./x..x/...x");
    let options = CountOptions {
        winning: true,
        by_move: true,
        endings: true,
        by_length: true,
        chance: true,
        house_rules: None,
    };
    let store = tempdir().unwrap();
    let snapshots = Arc::new(Mutex::new(Vec::new()));
    let (taken, path) = (snapshots.clone(), store.path().to_owned());
    let monitor = Some(Monitor::new(move |_| taken.lock().unwrap().push(snapshot(&path))));
    let first = RunOptions { threads: 1, monitor, ..stored_in(store.path()) };
    let expected = count_with(&puzzle, options.clone(), &first);
    let snapshots = snapshots.lock().unwrap();
    assert!(snapshots.len() > 40);
    for snapshot in snapshots.iter() {
        let kernel = hiptrix_core::Kernel::Portable;
        let other =
            RunOptions { threads: 3, memory: 64 << 20, kernel, ..stored_in(snapshot.path()) };
        assert_eq!(count_with(&puzzle, options.clone(), &other), expected);
    }
}
