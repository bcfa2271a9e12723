//! Every deal, in order of rank.

use std::ops::Range;

use hiptrix_core::Kernel;
use hiptrix_core::lanes::LANES;
use hiptrix_notation::{Cell, Grid};

use super::batch::DealBatch;
use super::signature::{WORDS, code};
use super::sliced::Regrower;
use super::{Deals, Measure, SIDE, Tally, mirror_weight};
use crate::VALUES;

impl Deals {
    fn heap(&self) -> Heap {
        [(self.size.cells() / VALUES) as u8; VALUES]
    }

    /// Mirror images are counted apart.
    pub fn total(&self) -> u128 {
        arrangements(self.heap())
    }

    /// Gives the deal with this rank.
    pub fn ranked_deal(&self, rank: u64) -> Grid<Option<u8>> {
        let mut rows = [[0; SIDE]; SIDE];
        let columns = usize::from(self.size.columns);
        for (ranked, row) in of_rank(self.heap(), rank.into()).chunks(columns).enumerate() {
            rows[self.place_on_board(ranked)][..columns].copy_from_slice(row);
        }
        let coin = |cell: Cell| Some(rows[usize::from(cell.rank)][usize::from(cell.file)]);
        Grid::from_fn(self.size.rows, self.size.columns, coin)
    }

    /// Finds the row that comes at this place in the order of ranking.
    fn place_on_board(&self, ranked: usize) -> usize {
        match ranked {
            0 => 0,
            1 => usize::from(self.size.rows) - 1,
            _ => ranked - 1,
        }
    }

    /// Tallies the share of all deals that falls to a range of ranks. Ranges that together make
    /// `0..total()` count every deal once.
    ///
    /// Deals are ranked by their first row, then their last, then the rest. Those that differ only
    /// in the row ranked last share a *stem*, and all go to the range that holds the first of them.
    pub fn tally_ranks(&self, ranks: Range<u64>, measure: Measure, kernel: Kernel) -> Tally {
        let regrower = &Regrower::new(self.size, measure, kernel);
        let stem = self.size.cells() - usize::from(self.size.columns);
        let mut tally = Tally::new(self.size, measure);
        let mut coins = of_rank(self.heap(), ranks.start.into());
        let last_rows = |coins: &[u8]| &self.arrangements[code(coins[stem..].iter().copied())];
        let mut rank = ranks.start;
        let last_row = coins[stem..].to_vec();
        coins[stem..].sort_unstable();
        let skipped = last_rows(&coins).iter().position(|(row, _)| row.starts_with(&last_row));
        rank -= skipped.expect("a row is an arrangement of its coins") as u64;

        // One for each weight: 1, 2 and 4.
        let mut batches: [DealBatch; 3] = Default::default();
        while rank < ranks.end {
            let weight = self.weight(&coins);
            let mut rows = &last_rows(&coins)[..];
            let next_rank = rank + rows.len() as u64;
            while weight > 0 && rank >= ranks.start && !rows.is_empty() {
                let batch = &mut batches[weight.ilog2() as usize];
                let (now, later) = rows.split_at(rows.len().min(LANES - batch.len));
                self.add_stem(&coins[..stem], now, batch);
                batch.add_indices(next_rank - rows.len() as u64..next_rank - later.len() as u64);
                if batch.len == LANES {
                    batch.decide(&self.layout, regrower, weight, &mut tally);
                }
                rows = later;
            }
            rank = if next_stem(&mut coins, stem) { next_rank } else { ranks.end };
        }
        for (power, batch) in batches.iter_mut().enumerate() {
            batch.decide(&self.layout, regrower, 1 << power, &mut tally);
        }
        tally
    }

    /// The number of deals that this one stands for, which is zero if another stands for it.
    /// The stem's outer rows decide.
    fn weight(&self, coins: &[u8]) -> u64 {
        let columns = usize::from(self.size.columns);
        let both_ways = |row: usize| {
            let row = coins[row * columns..][..columns].iter().copied();
            [code(row.clone()) as u64, code(row.rev()) as u64]
        };
        let ([first, first_mirrored], [last, last_mirrored]) = match self.size.rows {
            1 => return 1,
            2 => (both_ways(0), both_ways(0)),
            _ => (both_ways(0), both_ways(1)),
        };
        let images = [
            (first, last),
            (first_mirrored, last_mirrored),
            (last, first),
            (last_mirrored, first_mirrored),
        ];
        mirror_weight(images.map(|(top, bottom)| top << 16 | bottom))
    }

    /// Writes into a batch's free lanes the deal that each of `last_rows` makes with `stem`.
    fn add_stem(&self, stem: &[u8], last_rows: &[([u8; SIDE], u16)], batch: &mut DealBatch) {
        let rows = usize::from(self.size.rows);
        let columns = usize::from(self.size.columns);
        let digit = |row: usize| VALUES.pow((rows - 1 - row) as u32);
        let mut stem_words = [0; WORDS];
        let mut column_codes = [0; SIDE];
        for (ranked, coins) in stem.chunks_exact(columns).enumerate() {
            let row = self.place_on_board(ranked);
            let first = self.layout.lines[row];
            stem_words[first / 64] |= self.bits_of_row(coins) << (first % 64);
            for (code, &coin) in column_codes.iter_mut().zip(coins) {
                *code += digit(row) * usize::from(coin);
            }
        }
        let row = self.place_on_board(rows - 1);
        for (word, lanes) in batch.words[..self.layout.words].iter_mut().enumerate() {
            let shifter = |first: usize| u64::from(first / 64 == word) << (first % 64);
            // What each coin of the last row would make of its column.
            let mut by_coin = [[0; 8]; SIDE];
            for (column, by_coin) in by_coin[..columns].iter_mut().enumerate() {
                for (coin, bits) in by_coin[..VALUES].iter_mut().enumerate() {
                    let code = column_codes[column] + digit(row) * coin;
                    *bits = u64::from(self.column_bits[code])
                        * shifter(self.layout.lines[rows + column]);
                }
            }
            let row_shifter = shifter(self.layout.lines[row]);
            for (lane, &(coins, bits)) in lanes[batch.len..].iter_mut().zip(last_rows) {
                let columns =
                    by_coin.iter().zip(coins).map(|(bits, coin)| bits[usize::from(coin % 8)]);
                *lane = columns
                    .fold(stem_words[word] | (u64::from(bits) * row_shifter), |all, bits| {
                        all | bits
                    });
            }
        }
    }
}

/// How many coins there are of each value.
type Heap = [u8; VALUES];

/// Counts the arrangements of a heap, which is the multinomial coefficient.
fn arrangements(heap: Heap) -> u128 {
    let factors = heap.into_iter().flat_map(|count| 1..=u128::from(count));
    factors.zip(1..).fold(1, |ways, (alike, coins)| ways * coins / alike)
}

/// Gives the arrangement that has this rank in lexicographic order.
fn of_rank(mut heap: Heap, mut rank: u128) -> Vec<u8> {
    let mut coins = Vec::new();
    while heap != Heap::default() {
        for value in 0..VALUES {
            let Some(fewer) = heap[value].checked_sub(1) else { continue };
            let mut rest = heap;
            rest[value] = fewer;
            if rank < arrangements(rest) {
                coins.push(value as u8);
                heap = rest;
                break;
            }
            rank -= arrangements(rest);
        }
    }
    coins
}

/// Steps to the first arrangement that differs within the first `stem` coins, if there is one.
#[inline]
fn next_stem(coins: &mut [u8], stem: usize) -> bool {
    // The coins after the stem are in rising order, so reversed they are its last arrangement.
    coins[stem..].reverse();
    let Some(pivot) = coins.windows(2).rposition(|pair| pair[0] < pair[1]) else { return false };
    let larger = coins.iter().rposition(|&coin| coin > coins[pivot]).unwrap_or(pivot);
    coins.swap(pivot, larger);
    coins[pivot + 1..].reverse();
    true
}
