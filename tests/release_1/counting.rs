use std::path::{Path, PathBuf};

use hiptrix::{Count, CountOptions, Ending, Error, ErrorKind, FirstMove, GameKind, Layer, Puzzle};

use crate::support::{SMALL_DEAL, SMALL_HIP, assert_is, puzzle};

const _: fn(&Puzzle, &CountOptions) -> Result<Count, Error> = Puzzle::count;
const _: fn(&Puzzle, &CountOptions) -> Result<u128, Error> = Puzzle::count_solutions;

#[test]
fn the_default_options_are_as_documented() {
    let CountOptions { winning, by_move, endings, threads, memory, store, portable, .. } =
        CountOptions::default();
    assert_is::<[bool; 4]>([winning, by_move, endings, portable], [false; 4]);
    assert_is::<usize>(threads, std::thread::available_parallelism().unwrap().get());
    assert_is::<u64>(memory, 1 << 30);
    assert_is::<Option<PathBuf>>(store, None);
}

#[test]
fn a_plain_count_has_totals_and_layers_and_nothing_else() {
    let count = puzzle(GameKind::Hip, SMALL_HIP).count(&CountOptions::default()).unwrap();
    assert_is::<u64>(count.positions, 158);
    assert_is::<u64>(count.moves, 253);
    assert_is::<u128>(count.games, 238);
    assert_is::<u128>(count.solutions, 128);
    assert_is::<u8>(count.best, 3);
    assert_is::<Option<u64>>(count.winning, None);
    assert_is::<Option<Vec<FirstMove>>>(count.first_moves, None);
    assert_is::<Option<Vec<Ending>>>(count.endings, None);

    let mut layers: Vec<Layer> = count.layers;
    let Layer { pieces, positions, moves, dead_ends, games_ending, winning, .. } =
        layers.pop().unwrap();
    assert_is::<u8>(pieces, 3);
    assert_is::<u64>(positions, 8);
    assert_is::<u64>(moves, 0);
    assert_is::<u64>(dead_ends, 8);
    assert_is::<u128>(games_ending, 128);
    assert_is::<Option<u64>>(winning, None);
}

#[test]
fn options_add_winning_positions_first_moves_and_endings() {
    let mut options = CountOptions::default();
    options.winning = true;
    options.by_move = true;
    options.endings = true;
    let count = puzzle(GameKind::Peg, "xx.x").count(&options).unwrap();
    assert_eq!(count.winning, Some(3));
    assert_eq!(count.layers[0].winning, Some(1));

    let [FirstMove { notation, solutions, .. }] =
        <[FirstMove; 1]>::try_from(count.first_moves.unwrap()).unwrap();
    assert_is::<String>(notation, "a1-c1".to_owned());
    assert_is::<u128>(solutions, 1);

    let [Ending { position, games, .. }] = <[Ending; 1]>::try_from(count.endings.unwrap()).unwrap();
    let position: String = position;
    assert!([".x..", "..x."].contains(&position.as_str()), "{position}");
    assert_is::<u128>(games, 1);
}

#[test]
fn both_ways_of_counting_find_every_solution_of_each_game() {
    for (kind, position, solutions) in [
        (GameKind::Hip, SMALL_HIP, 128),
        (GameKind::Mathrix, SMALL_DEAL, 48),
        (GameKind::Peg, "xxxx/xxxx/xxxx/x.xx", 210_422),
    ] {
        let counted = puzzle(kind, position);
        assert_eq!(counted.count(&CountOptions::default()).unwrap().solutions, solutions);
        assert_eq!(counted.count_solutions(&CountOptions::default()), Ok(solutions));
    }
}

#[test]
fn resources_and_a_store_do_not_change_a_count() {
    let store =
        Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("release-1-{}", std::process::id()));
    let mut options = CountOptions::default();
    options.threads = 1;
    options.memory = 32 << 20;
    options.portable = true;
    options.store = Some(store.clone());
    let counted = puzzle(GameKind::Hip, SMALL_HIP);
    let stored = counted.count(&options);
    let of_another_puzzle = puzzle(GameKind::Peg, "xx.x").count(&options);
    std::fs::remove_dir_all(store).expect("the count makes its store");

    assert_eq!(stored.unwrap(), counted.count(&CountOptions::default()).unwrap());
    assert_eq!(of_another_puzzle.unwrap_err().kind(), ErrorKind::BadInput);
}
