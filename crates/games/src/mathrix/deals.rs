//! All the deals of one board, each with equally many coins of each value, decided in bulk.

use std::array::from_fn;
use std::ops::Range;

use hiptrix_notation::{Grid, Size};

use super::ranking::{self, Heap};
use super::sides::with_sides;
use super::signature::{self, Layout, WORDS, code};
use super::sliced::Batch;
use super::{MAX_SIDE, VALUES};
use crate::lanes::LANES;
use crate::{Dice, Kernel, SetupError};

const SIDE: usize = MAX_SIDE as usize;

pub struct Deals {
    /// With no more rows than columns. Strings are read both ways, so turning a board changes nothing.
    size: Size,
    layout: Layout,
    row_bits: Vec<u16>,
    column_bits: Vec<u16>,
    /// By the code of a row in rising order: each of its arrangements, with its bits.
    arrangements: Vec<Vec<([u8; SIDE], u16)>>,
}

/// How many coins of each value a full deal of this size has.
pub fn coins_of_each_value(size: Size) -> Result<u8, SetupError> {
    if size.longer_side() > MAX_SIDE {
        Err(SetupError::TooLarge(size.rows, size.columns, MAX_SIDE))
    } else if !size.cells().is_multiple_of(VALUES) {
        Err(SetupError::UnevenDeal(size))
    } else {
        Ok((size.cells() / VALUES) as u8)
    }
}

/// A deal with as nearly as possible equally many coins of each value.
pub fn shuffled(size: Size, dice: &mut Dice) -> Grid<Option<u8>> {
    let mut coins: Vec<u8> = (0..VALUES as u8).cycle().take(size.cells()).collect();
    dice.shuffle(&mut coins);
    let mut coins = coins.into_iter();
    Grid::from_fn(size.rows, size.columns, |_| coins.next())
}

impl Deals {
    pub fn new(size: Size, is_equation: impl Fn(&[u8]) -> bool) -> Result<Self, SetupError> {
        coins_of_each_value(size)?;
        let size = Size { rows: size.rows.min(size.columns), columns: size.longer_side() };
        let (rows, columns) = (size.rows.into(), size.columns.into());
        let row_bits = signature::line_table(columns, &is_equation);
        let mut arrangements = vec![Vec::new(); row_bits.len()];
        for (row, &bits) in row_bits.iter().enumerate() {
            let coins = signature::coins(row, columns);
            let mut rising = coins[..columns].to_vec();
            rising.sort_unstable();
            arrangements[code(rising)].push((coins, bits));
        }
        let column_bits = signature::line_table(rows, &is_equation);
        Ok(Self { size, layout: Layout::new(rows, columns), row_bits, column_bits, arrangements })
    }

    pub fn size(&self) -> Size {
        self.size
    }

    fn heap(&self) -> Heap {
        [(self.size.cells() / VALUES) as u8; VALUES]
    }

    /// Mirror images are counted apart.
    pub fn total(&self) -> u128 {
        ranking::arrangements(self.heap())
    }

    /// By number of finishing cells, the deals that [`shuffled`] gives for `Dice::new(seed, index)`.
    pub fn tally_sample(&self, seed: u64, indices: Range<u64>, kernel: Kernel) -> Vec<u64> {
        let (mut tally, mut batch) = (vec![0; self.size.cells() + 1], Batch::default());
        for first in indices.clone().step_by(LANES) {
            let indices = first..indices.end.min(first.saturating_add(LANES as u64));
            with_sides!(self.size, |R, C| kernel.run(
                #[inline(always)]
                || self.deal::<R, C>(seed, indices, &mut batch)
            ));
            batch.decide(self.size, kernel, 1, &mut tally);
        }
        tally
    }

    /// Fills a batch with shuffled deals.
    #[inline(always)]
    fn deal<const R: usize, const C: usize>(
        &self,
        seed: u64,
        indices: Range<u64>,
        batch: &mut Batch,
    ) {
        let layout = const { Layout::new(R, C) };
        let unshuffled: [[u8; C]; R] =
            from_fn(|row| from_fn(|column| ((row * C + column) % VALUES) as u8));
        let mut deals = [unshuffled; LANES];
        // All are shuffled before any is read, as reading a byte just stored is slow.
        for (coins, index) in deals.iter_mut().zip(indices) {
            Dice::new(seed, index).shuffle(coins.as_flattened_mut());
            batch.len += 1;
        }
        for (lane, coins) in deals[..batch.len].iter().enumerate() {
            let mut words = [0; WORDS];
            for (row, first) in coins.iter().zip(layout.rows) {
                words[first / 64] |= self.bits_of_row(row) << (first % 64);
            }
            for (column, &first) in layout.columns[..C].iter().enumerate() {
                let code = code(coins.iter().map(|row| row[column]));
                words[first / 64] |= u64::from(self.column_bits[code]) << (first % 64);
            }
            batch.words.iter_mut().zip(words).for_each(|(lanes, word)| lanes[lane] = word);
        }
    }

    #[inline(always)]
    fn bits_of_row(&self, row: &[u8]) -> u64 {
        self.row_bits[code(row.iter().copied())].into()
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
        let (mut rank, last_row) = (ranks.start, coins[stem..].to_vec());
        coins[stem..].sort_unstable();
        let skipped = last_rows(&coins).iter().position(|(row, _)| row.starts_with(&last_row));
        rank -= skipped.expect("a row is an arrangement of its coins") as u64;

        // One for each weight: 1, 2 and 4.
        let mut batches: [Batch; 3] = Default::default();
        while rank < ranks.end {
            let (weight, mut rows) = (self.weight(&coins), &last_rows(&coins)[..]);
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
    fn add_stem(&self, stem: &[u8], last_rows: &[([u8; SIDE], u16)], batch: &mut Batch) {
        let (rows, columns) = (usize::from(self.size.rows), usize::from(self.size.columns));
        let place_on_board = |ranked: usize| match ranked {
            0 => 0,
            1 => rows - 1,
            _ => ranked - 1,
        };
        let digit = |row: usize| VALUES.pow((rows - 1 - row) as u32);
        let (mut stem_words, mut column_codes) = ([0; WORDS], [0; SIDE]);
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
