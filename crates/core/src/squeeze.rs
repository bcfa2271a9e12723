//! Squeezes out the bits of a bitboard that are not cells, and puts them back.
//!
//! Each cell drops by the number of gaps below it, one binary digit of that number at a time. This
//! takes a few shifts, which vectors can do on any processor.

use std::ops::{BitAnd, BitOr, BitXor, Shl, Shr};

use crate::ones;

/// A bitboard, or a vector of them.
pub trait Words:
    Copy
    + BitAnd<u64, Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
}

impl<T> Words for T where
    T: Copy
        + BitAnd<u64, Output = T>
        + BitOr<Output = T>
        + BitXor<Output = T>
        + Shl<u32, Output = T>
        + Shr<u32, Output = T>
{
}

#[derive(Clone, Debug)]
pub(crate) struct Squeeze {
    /// The bits that drop in each step, and how far.
    steps: Vec<(u64, u32)>,
    packed: u64,
}

impl Squeeze {
    pub fn new(cells: u64) -> Self {
        let step = |distance: usize| {
            let drops = ones(cells).enumerate().map(|(rank, cell)| (cell, cell - rank));
            let dropping = drops.filter(|(_, drop)| drop & distance != 0);
            let bits = dropping.fold(0, |bits, (cell, drop)| bits | 1 << (cell - drop % distance));
            (bits, distance as u32)
        };
        let steps = [1, 2, 4, 8, 16, 32].map(step).into_iter().filter(|&(bits, _)| bits != 0);
        Self { steps: steps.collect(), packed: !u64::MAX.unbounded_shl(cells.count_ones()) }
    }

    /// The sets must hold nothing but cells.
    #[inline(always)]
    pub fn pack<W: Words, const N: usize>(&self, mut sets: [W; N]) -> [W; N] {
        for &(bits, distance) in &self.steps {
            for set in &mut sets {
                let moving = *set & bits;
                *set = *set ^ moving | moving >> distance;
            }
        }
        sets
    }

    /// Ignores the bits above the last cell's.
    #[inline(always)]
    pub fn unpack<W: Words, const N: usize>(&self, mut sets: [W; N]) -> [W; N] {
        for set in &mut sets {
            *set = *set & self.packed;
        }
        for &(bits, distance) in self.steps.iter().rev() {
            for set in &mut sets {
                let moving = *set & bits >> distance;
                *set = *set ^ moving | moving << distance;
            }
        }
        sets
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::deposit;

    proptest! {
        #![proptest_config(hiptrix_testkit::seeded(500))]

        #[test]
        fn it_moves_each_bit_as_deposit_does(a: u64, b: u64, key: u64) {
            for cells in [a, a & b, a | b, u64::MAX] {
                let squeeze = Squeeze::new(cells);
                prop_assert_eq!(squeeze.unpack([key]), [deposit(key, cells)]);
                prop_assert_eq!(squeeze.pack([deposit(key, cells)]), [key & squeeze.packed]);
            }
        }
    }
}
