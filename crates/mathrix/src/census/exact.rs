//! Every deal, in order of rank.

use std::ops::Range;

use hiptrix_core::Kernel;
use hiptrix_core::lanes::LANES;

use super::ranking::{self, Heap};
use super::signature::{WORDS, code};
use super::sliced::DealBatch;
use super::{Deals, SIDE};
use crate::VALUES;

impl Deals {
    fn heap(&self) -> Heap {
        [(self.size.cells() / VALUES) as u8; VALUES]
    }

    /// Mirror images are counted apart.
    pub fn total(&self) -> u128 {
        ranking::arrangements(self.heap())
    }

    /// By number of finishing cells, the share of all deals that falls to a range of ranks. Ranges
    /// that together make `0..total()` count every deal once.
    ///
    /// Deals are ranked by their first row, then their last, then the rest. Those that differ only
    /// in the row ranked last share a *stem*, and all go to the range that holds the first of them.
    pub fn tally_ranks(&self, ranks: Range<u64>, kernel: Kernel) -> Vec<u64> {
        let stem = self.size.cells() - usize::from(self.size.columns);
        let mut tally = vec![0; self.size.cells() + 1];
        let mut coins = ranking::of_rank(self.heap(), ranks.start.into());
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
                if batch.len == LANES {
                    batch.decide(self.size, kernel, weight, &mut tally);
                }
                rows = later;
            }
            rank = if ranking::next_stem(&mut coins, stem) { next_rank } else { ranks.end };
        }
        for (power, batch) in batches.iter_mut().enumerate() {
            batch.decide(self.size, kernel, 1 << power, &mut tally);
        }
        tally
    }

    /// The number of deals that this one stands for, which is zero if another stands for it.
    ///
    /// The stem's outer rows decide: of their mirror images, the one with the least hash stands for
    /// all. Choosing the least in rank would crowd all the work into the first ranges.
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
        let hash =
            |(top, bottom): (u64, u64)| (top << 16 | bottom).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let images = [
            (first, last),
            (first_mirrored, last_mirrored),
            (last, first),
            (last_mirrored, first_mirrored),
        ]
        .map(hash);
        let unchanged = images.iter().filter(|&&image| image == images[0]).count() as u64;
        if images.iter().all(|&image| image >= images[0]) { 4 / unchanged } else { 0 }
    }

    /// Adds the deal that each of `last_rows` makes with `stem`.
    fn add_stem(&self, stem: &[u8], last_rows: &[([u8; SIDE], u16)], batch: &mut DealBatch) {
        let rows = usize::from(self.size.rows);
        let columns = usize::from(self.size.columns);
        let place_on_board = |ranked: usize| match ranked {
            0 => 0,
            1 => rows - 1,
            _ => ranked - 1,
        };
        let digit = |row: usize| VALUES.pow((rows - 1 - row) as u32);
        let mut stem_words = [0; WORDS];
        let mut column_codes = [0; SIDE];
        for (ranked, coins) in stem.chunks_exact(columns).enumerate() {
            let row = place_on_board(ranked);
            let first = self.layout.rows[row];
            stem_words[first / 64] |= self.bits_of_row(coins) << (first % 64);
            for (code, &coin) in column_codes.iter_mut().zip(coins) {
                *code += digit(row) * usize::from(coin);
            }
        }
        let row = place_on_board(rows - 1);
        for (word, lanes) in batch.words[..self.layout.words].iter_mut().enumerate() {
            let shifter = |first: usize| u64::from(first / 64 == word) << (first % 64);
            // What each coin of the last row would make of its column.
            let mut by_coin = [[0; 8]; SIDE];
            for (column, by_coin) in by_coin[..columns].iter_mut().enumerate() {
                for (coin, bits) in by_coin[..VALUES].iter_mut().enumerate() {
                    let code = column_codes[column] + digit(row) * coin;
                    *bits =
                        u64::from(self.column_bits[code]) * shifter(self.layout.columns[column]);
                }
            }
            let row_shifter = shifter(self.layout.rows[row]);
            for (lane, &(coins, bits)) in lanes[batch.len..].iter_mut().zip(last_rows) {
                let columns =
                    by_coin.iter().zip(coins).map(|(bits, coin)| bits[usize::from(coin % 8)]);
                *lane = columns
                    .fold(stem_words[word] | (u64::from(bits) * row_shifter), |all, bits| {
                        all | bits
                    });
            }
        }
        batch.len += last_rows.len();
    }
}
