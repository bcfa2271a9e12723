//! What is known about the *free* cells of a case, which are those that hold neither a 3 nor a 5.
//!
//! A *lane* is a word of four fields, each with a bit for every free cell:
//!
//! ```text
//! bits  0..16   the coin is low: a 0 or a 1
//! bits 16..32   the coin is even: a 2 or a 4
//! bits 32..48   the coin counts as a 2
//! bits 48..64   the coin counts as a 4
//! ```
//!
//! An even coin that counts as both spoils every triple that either value would, and one that
//! counts as neither spoils only those that both would.

pub(super) const MOST_FREE_CELLS: usize = 16;

/// A field of a lane.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Field {
    Low,
    Even,
    Two,
    Four,
}

impl Field {
    /// Finds this field's bit for a free cell.
    #[inline(always)]
    pub fn bit(self, cell: usize) -> usize {
        self as usize * MOST_FREE_CELLS + cell
    }

    /// Gives the lane in which this field has these cells, and the others none.
    #[inline(always)]
    pub fn with(self, cells: u64) -> u64 {
        cells << self.bit(0)
    }

    /// Gives the cells that a lane has in this field.
    #[inline(always)]
    pub fn of(self, lane: u64) -> u64 {
        lane >> self.bit(0) & !(u64::MAX << MOST_FREE_CELLS)
    }
}

/// Gives the lane with the same low and even coins, in which these count as 2s and as 4s.
#[inline(always)]
pub(super) fn counting_as(lane: u64, twos: u64, fours: u64) -> u64 {
    lane & !(u64::MAX << Field::Two.bit(0)) | Field::Two.with(twos) | Field::Four.with(fours)
}
