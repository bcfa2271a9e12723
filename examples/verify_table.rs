//! Checks a whole solved 6×6 table by two other methods.
//!
//!     cargo run --release --example verify_table -- 6x6.table

use std::collections::{BTreeMap, HashSet};
use std::error::Error;
use std::path::Path;

use hiptrix::{GameKind, GameOptions, Puzzle, RunOptions, SolveOptions};
use hiptrix_core::{Dice, Game};
use hiptrix_hip::{FEWEST_PIECES, Hip, STANDARD_START};
use hiptrix_jobs::census::SolvedTable;

const POSITIONS: usize = 10_000;
/// From `hiptrix count hip --winning`.
const STANDARD_COUNT: (usize, usize) = (40_610_013, 16_467_216);

type Checked = Result<(), Box<dyn Error>>;

fn main() -> Checked {
    let path = std::env::args_os().nth(1).ok_or("give the path of a 6x6 table")?;
    let table =
        SolvedTable::open(Path::new(&path)).map_err(|error| format!("the table {error}"))?;
    if table.space().game.board().outline().to_string() != "6x6" || table.most_pieces() != 36 {
        return Err("this needs the whole 6x6 table".into());
    }
    compare_with_the_solver(&table)?;
    compare_with_the_standard_start(&table)
}

/// For each number of pieces and each stored result, up to `each` positions in random order.
fn strata(table: &SolvedTable, each: usize) -> Vec<Vec<u64>> {
    let index = &table.space().index;
    let mut dice = Dice::new(0, 0);
    let mut strata = BTreeMap::<(u8, u8), (u64, Vec<u64>)>::new();
    for pieces in FEWEST_PIECES..=table.most_pieces() {
        let any: Vec<_> = (0..20 * each).map(|_| dice.below(index.entries(pieces))).collect();
        let wins =
            |&entry: &u64| table.best(index.position(pieces, entry)).is_ok_and(|best| best == 3);
        let winners = Vec::from_iter(HashSet::<u64>::from_iter(any.into_iter().filter(wins)));
        for (entry, code) in table.losers(pieces).chain(winners.into_iter().map(|entry| (entry, 0)))
        {
            // Reservoir sampling.
            let (seen, kept) = strata.entry((pieces, code)).or_default();
            *seen += 1;
            match dice.below(*seen) as usize {
                _ if kept.len() < each => kept.push(index.position(pieces, entry)),
                place if place < each => kept[place] = index.position(pieces, entry),
                _ => {}
            }
        }
    }
    strata.into_values().map(|(_, kept)| kept).collect()
}

fn compare_with_the_solver(table: &SolvedTable) -> Checked {
    let strata = strata(table, 400);
    let run = RunOptions { threads: 1, ..RunOptions::default() };
    let in_turn = (0..400).flat_map(|round| strata.iter().filter_map(move |kept| kept.get(round)));
    let mut agreed = 0;
    for &position in in_turn.take(POSITIONS) {
        let text = table.space().game.board().grid(position).to_string();
        let searched = Puzzle::new(GameKind::Hip, Some(&text), &GameOptions::default())?
            .solve_with(&SolveOptions::default(), &run)?;
        if !searched.proven || searched.best != table.best(position)? {
            return Err(format!("the solver does not confirm the table on {text}").into());
        }
        agreed += 1;
    }
    println!(
        "{agreed} positions, from {} pairs of layer and result, agree with the solver",
        strata.len()
    );
    Ok(())
}

/// Finds the reachable classes, and from the bottom up which of them win, with plain sets.
fn compare_with_the_standard_start(table: &SolvedTable) -> Checked {
    let game = Hip::new(&hiptrix_notation::read_pieces(STANDARD_START)?, FEWEST_PIECES)?;
    let successors = |key| {
        game.legal(game.position(key))
            .into_iter()
            .map(|(_, after)| (usize::from(game.pieces(after)), game.key(after)))
    };
    let mut layers = vec![rustc_hash::FxHashSet::default(); 19];
    layers[18].insert(game.key(game.start()));
    for pieces in (0..layers.len()).rev() {
        let (below, rest) = layers.split_at_mut(pieces);
        for (pieces, key) in rest[0].iter().flat_map(|&key| successors(key)) {
            below[pieces].insert(key);
        }
    }
    let positions = layers.iter().map(HashSet::len).sum();
    let mut winning = 0;
    for pieces in 0..layers.len() {
        for key in std::mem::take(&mut layers[pieces]) {
            let wins =
                pieces == 3 || successors(key).any(|(pieces, key)| layers[pieces].contains(&key));
            if wins != (table.best(game.position(key))? == FEWEST_PIECES) {
                return Err(format!(
                    "the table is wrong on {}",
                    game.board().grid(game.position(key))
                )
                .into());
            }
            layers[pieces].extend(wins.then_some(key));
            winning += usize::from(wins);
        }
    }
    println!("of the standard start's {positions} positions, the same {winning} win in the table");
    if (positions, winning) == STANDARD_COUNT { Ok(()) } else { Err("the count differs".into()) }
}
