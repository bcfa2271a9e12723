//! All the deals of one board, each with equally many coins of each value, decided in bulk.

mod exact;
mod ranking;
mod sample;
mod sides;
mod signature;
mod sliced;

use hiptrix_core::BoardError;
use hiptrix_notation::Size;

use crate::{MAX_SIDE, SetupError, VALUES};
pub use sample::shuffled;
use signature::{SignatureLayout, code};

const SIDE: usize = MAX_SIDE as usize;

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
    pub fn new(size: Size, is_equation: impl Fn(&[u8]) -> bool) -> Result<Self, SetupError> {
        BoardError::check_size(size, MAX_SIDE)?;
        if !size.cells().is_multiple_of(VALUES) {
            return Err(SetupError::UnevenDeal(size));
        }
        let size = Size { rows: size.rows.min(size.columns), columns: size.longer_side() };
        let rows = size.rows.into();
        let columns = size.columns.into();
        let row_bits = signature::line_table(columns, &is_equation);
        let mut arrangements = vec![Vec::new(); row_bits.len()];
        for (row, &bits) in row_bits.iter().enumerate() {
            let coins = signature::coins(row, columns);
            let mut rising = coins[..columns].to_vec();
            rising.sort_unstable();
            arrangements[code(rising)].push((coins, bits));
        }
        let column_bits = signature::line_table(rows, &is_equation);
        Ok(Self {
            size,
            layout: SignatureLayout::new(rows, columns),
            row_bits,
            column_bits,
            arrangements,
        })
    }

    pub fn size(&self) -> Size {
        self.size
    }

    #[inline(always)]
    fn bits_of_row(&self, row: &[u8]) -> u64 {
        self.row_bits[code(row.iter().copied())].into()
    }
}
