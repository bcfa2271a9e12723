//! Shuffled deals.

use std::array::from_fn;
use std::ops::Range;

use hiptrix_core::lanes::LANES;
use hiptrix_core::{Dice, Kernel};
use hiptrix_notation::{Grid, Size};

use super::batch::DealBatch;
use super::signature::{SignatureLayout, WORDS, code};
use super::sliced::Regrower;
use super::{Deals, Measure, Tally};
use crate::VALUES;

/// A deal with as nearly as possible equally many coins of each value.
pub fn shuffled(size: Size, dice: &mut Dice) -> Grid<Option<u8>> {
    let mut coins: Vec<u8> = (0..VALUES as u8).cycle().take(size.cells()).collect();
    dice.shuffle(&mut coins);
    let mut coins = coins.into_iter();
    Grid::from_fn(size.rows, size.columns, |_| coins.next())
}

impl Deals {
    /// Gives the deal that has this index in the sample of a seed.
    pub fn sampled_deal(&self, seed: u64, index: u64) -> Grid<Option<u8>> {
        shuffled(self.size, &mut Dice::new(seed, index))
    }

    /// Tallies the deals that [`Self::sampled_deal`] gives for these indices.
    pub fn tally_sample(
        &self,
        seed: u64,
        indices: Range<u64>,
        measure: Measure,
        kernel: Kernel,
    ) -> Tally {
        let regrower = &Regrower::new(self.size, measure, kernel);
        let mut tally = Tally::new(self.size, measure);
        let mut batch = DealBatch::default();
        for first in indices.clone().step_by(LANES) {
            let indices = first..indices.end.min(first.saturating_add(LANES as u64));
            // Each board that has a census gets a loop of its own, which the compiler can unroll.
            macro_rules! deal_any_of {
                ($($rows:literal x $columns:literal),*) => {
                    match (self.size.rows, self.size.columns) {
                        $(($rows, $columns) => kernel.run(
                            #[inline(always)]
                            || self.deal::<$rows, $columns>(seed, indices, &mut batch),
                        ),)*
                        _ => unreachable!("no census has a {} board", self.size),
                    }
                };
            }
            deal_any_of!(1 x 6, 2 x 3, 2 x 6, 3 x 4, 3 x 6, 4 x 6, 5 x 6, 6 x 6);
            batch.decide(&self.layout, regrower, 1, &mut tally);
        }
        tally
    }

    /// Fills an empty batch with shuffled deals.
    #[inline(always)]
    fn deal<const R: usize, const C: usize>(
        &self,
        seed: u64,
        indices: Range<u64>,
        batch: &mut DealBatch,
    ) {
        let layout = const { SignatureLayout::new(R, C) };
        let unshuffled: [[u8; C]; R] =
            from_fn(|row| from_fn(|column| ((row * C + column) % VALUES) as u8));
        let mut deals = [unshuffled; LANES];
        batch.add_indices(indices.clone());
        // All are shuffled before any is read, so that the reads wait for no store.
        for (coins, index) in deals.iter_mut().zip(indices) {
            Dice::new(seed, index).shuffle(coins.as_flattened_mut());
        }
        for (lane, coins) in deals[..batch.len].iter().enumerate() {
            let mut words = [0; WORDS];
            for (row, first) in coins.iter().zip(layout.lines) {
                words[first / 64] |= self.bits_of_row(row) << (first % 64);
            }
            for (column, &first) in layout.lines[R..R + C].iter().enumerate() {
                let code = code(coins.iter().map(|row| row[column]));
                words[first / 64] |= u64::from(self.column_bits[code]) << (first % 64);
            }
            batch.words.iter_mut().zip(words).for_each(|(lanes, word)| lanes[lane] = word);
        }
    }
}
