//! All the deals of one board, each with equally many coins of each value, decided in bulk.

mod batch;
mod merged;
mod ranked;
mod sample;
mod signature;
mod sliced;
mod tally;

use hiptrix_core::BoardError;
use hiptrix_notation::Size;

use crate::deal::SIDE;
use crate::{MAX_SIDE, SetupError, VALUES};
pub use merged::MergedDeals;
pub use sample::shuffled;
use signature::{SignatureLayout, code};
pub use tally::{Measure, Row, Tally};

pub struct Deals {
    /// The board has no more rows than columns. Strings are read both ways, so turning a board changes nothing.
    size: Size,
    layout: SignatureLayout,
    row_bits: Vec<u16>,
    column_bits: Vec<u16>,
    /// By the code of a row in rising order: each of its arrangements, with its bits.
    arrangements: Vec<Vec<([u8; SIDE], u16)>>,
}

impl Deals {
    pub fn new(size: Size, is_equation: &dyn Fn(&[u8]) -> bool) -> Result<Self, SetupError> {
        BoardError::check_size(size, MAX_SIDE)?;
        if !size.cells().is_multiple_of(VALUES) {
            return Err(SetupError::UnevenDeal(size));
        }
        let size = Size { rows: size.rows.min(size.columns), columns: size.longer_side() };
        let rows = size.rows.into();
        let columns = size.columns.into();
        let row_bits = signature::line_table(columns, is_equation);
        let mut arrangements = vec![Vec::new(); row_bits.len()];
        for (row, &bits) in row_bits.iter().enumerate() {
            let coins = signature::coins(row, columns);
            let mut rising = coins[..columns].to_vec();
            rising.sort_unstable();
            arrangements[code(rising)].push((coins, bits));
        }
        let column_bits = signature::line_table(rows, is_equation);
        let layout = SignatureLayout::new(rows, columns);
        Ok(Self { size, layout, row_bits, column_bits, arrangements })
    }

    pub fn size(&self) -> Size {
        self.size
    }

    #[inline(always)]
    fn bits_of_row(&self, row: &[u8]) -> u64 {
        self.row_bits[code(row.iter().copied())].into()
    }
}

/// Counts the mirror images that the first of these four stands for, which is zero if another
/// stands for it. The one with the least hash is chosen, as choosing the least of all would crowd
/// the work into the first ranges.
#[inline]
fn mirror_weight(images: [u64; 4]) -> u64 {
    let hashes = images.map(|image| image.wrapping_mul(0x9e37_79b9_7f4a_7c15));
    let unchanged = hashes.iter().filter(|&&hash| hash == hashes[0]).count() as u64;
    if hashes.iter().all(|&hash| hash >= hashes[0]) { 4 / unchanged } else { 0 }
}
