//! All the deals of one board, each with equally many coins of each value, decided in bulk.

mod exact;
mod sample;

use hiptrix_notation::Size;

use super::signature::{self, Layout, code};
use super::{MAX_SIDE, VALUES};
use crate::SetupError;
pub use sample::shuffled;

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

    #[inline(always)]
    fn bits_of_row(&self, row: &[u8]) -> u64 {
        self.row_bits[code(row.iter().copied())].into()
    }
}
