//! Whichever way a game chooses to count, the answer is the twin's.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Mutex;

use hiptrix_exec::{Stage, Watcher};
use hiptrix_jobs::Engine;
use hiptrix_jobs::count::{Count, Extras, Question, prepare};
use hiptrix_play::{GameKind, GameOptions, Puzzle};
use hiptrix_testkit::mathrix::small_deal;
use hiptrix_testkit::seeded;
use hiptrix_testkit::steps::{Twin, small_game};
use proptest::prelude::*;
use tempfile::{TempDir, tempdir};

fn puzzle(kind: GameKind, position: &str) -> Puzzle {
    Puzzle::new(kind, Some(position), &GameOptions::default()).unwrap()
}

fn count(puzzle: &Puzzle, extras: Extras) -> Count {
    let result = prepare(puzzle, Question::Full(extras), &Engine::default()).run(&()).unwrap();
    result.into_count().unwrap()
}

fn solutions(puzzle: &Puzzle, engine: &Engine) -> u128 {
    prepare(puzzle, Question::SolutionsOnly, engine).run(&()).unwrap().totals.solutions()
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn first_moves_and_endings_match_naive(twin in small_game()) {
        let count = count(&twin.puzzle(), Extras { by_move: true, endings: true, by_length: true, winning: false });
        let seen = twin.explore();
        prop_assert_eq!(solutions(&twin.puzzle(), &Engine::default()), seen[&twin.start].solutions.into());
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
    fn every_mathrix_count_matches_naive(twin in small_deal()) {
        let seen = twin.explore();
        let facts = &seen[&twin.start];
        let classes: BTreeMap<_, _> = seen.iter().map(|(coins, facts)| (twin.class(coins), facts)).collect();
        let moves = classes.values().map(|facts| facts.moves).sum();
        let puzzle = twin.puzzle();
        prop_assert_eq!(solutions(&puzzle, &Engine::default()), facts.solutions);
        for winning in [false, true] {
            let count = count(&puzzle, Extras { winning, ..Extras::default() });
            let found = (count.positions, count.moves, count.games, count.solutions, count.best.into());
            prop_assert_eq!(found, (classes.len() as u64, moves, facts.games, facts.solutions, facts.best));
            prop_assert_eq!(count.winning, winning.then(|| classes.values().filter(|facts| facts.solutions > 0).count() as u64));
        }
    }
}

#[test]
fn counting_only_solutions_needs_no_room_for_a_backward_sweep() {
    let standard = puzzle(GameKind::Hip, "standard");
    let stored = |question| prepare(&standard, question, &Engine::default()).needs().stored;
    let forward = stored(Question::Full(Extras::default()));
    assert!(stored(Question::Full(Extras { winning: true, ..Extras::default() })) > forward);
    assert_eq!(stored(Question::SolutionsOnly), forward);
}

/// Notes the label of each stage that makes progress.
#[derive(Default)]
struct Stages(Mutex<Vec<String>>);

impl Watcher for Stages {
    fn progress(&self, stage: &Stage, _: usize) {
        self.0.lock().unwrap().push(stage.label.clone());
    }
}

#[test]
fn a_small_deal_keeps_its_solutions_in_the_store_that_it_is_given() {
    let deal = puzzle(GameKind::Mathrix, "2414/1532/0530");
    let expected = count(&deal, Extras::default()).solutions;
    assert!(expected > 0);
    let store = tempdir().unwrap();
    let engine = Engine { store: Some(store.path().to_owned()), ..Engine::default() };
    for is_stored_already in [false, true] {
        let stages = Stages::default();
        let result = prepare(&deal, Question::SolutionsOnly, &engine).run(&stages).unwrap();
        assert_eq!(result.totals.solutions(), expected);
        assert_eq!(stages.0.into_inner().unwrap().is_empty(), is_stored_already);
    }
}

/// Copies the store whenever there is progress: what a kill at that moment would leave.
struct Snapshots<'a>(&'a Path, Mutex<Vec<TempDir>>);

impl Watcher for Snapshots<'_> {
    fn progress(&self, _: &Stage, _: usize) {
        let copy = tempdir().unwrap();
        for file in std::fs::read_dir(self.0).unwrap().map(Result::unwrap) {
            std::fs::copy(file.path(), copy.path().join(file.file_name())).unwrap();
        }
        self.1.lock().unwrap().push(copy);
    }
}

#[test]
fn a_count_resumes_from_any_moment_with_other_settings() {
    let puzzle = puzzle(GameKind::Hip, "x.x./xxx./x..x/...x");
    let question =
        Question::Full(Extras { winning: true, by_move: true, endings: true, by_length: true });
    let store = tempdir().unwrap();
    let first = Engine { threads: 1, store: Some(store.path().to_owned()), ..Engine::default() };
    let snapshots = Snapshots(store.path(), Mutex::default());
    let expected = prepare(&puzzle, question, &first).run(&snapshots).unwrap().into_count();
    let snapshots = snapshots.1.into_inner().unwrap();
    assert!(snapshots.len() > 40);
    for snapshot in snapshots {
        let store = Some(snapshot.path().to_owned());
        let other = Engine {
            threads: 3,
            memory: 64 << 20,
            kernel: hiptrix_core::Kernel::Portable,
            store,
            table: None,
        };
        assert_eq!(prepare(&puzzle, question, &other).run(&()).unwrap().into_count(), expected);
    }
}
