//! Bit-slicing: one question about 256 items at once.
//!
//! The code is plain loops over arrays, which `Kernel::run` compiles for each kind of processor.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not};

use crate::ones;

pub const LANES: usize = 256;

/// A yes or no for each item of a batch.
#[derive(Clone, Copy, Default, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(32))]
pub struct Lanes(pub [u64; 4]);

pub const NONE: Lanes = Lanes([0; 4]);
pub const ALL: Lanes = Lanes([u64::MAX; 4]);

/// Items lie in the lanes as [`slice()`] leaves them: item `n` is bit `n / 4` of part `n % 4`.
impl Lanes {
    /// Says yes for the first `items` items.
    #[inline(always)]
    pub fn first(items: usize) -> Self {
        Self(std::array::from_fn(|part| !u64::MAX.unbounded_shl((items + 3 - part) as u32 / 4)))
    }

    /// Counts the items with a yes.
    #[inline(always)]
    pub fn count(self) -> u64 {
        self.0.iter().map(|part| u64::from(part.count_ones())).sum()
    }

    /// Lists the items with a yes, in a fixed order that is not theirs.
    #[inline(always)]
    pub fn items(self) -> impl Iterator<Item = usize> {
        (0..4).flat_map(move |part| ones(self.0[part]).map(move |bit| 4 * bit + part))
    }
}

macro_rules! lane_by_lane {
    ($($operator:ident $method:ident, $assigning:ident $assign:ident;)*) => {$(
        impl $operator for Lanes {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                let [a, b, c, d] = self.0;
                let [e, f, g, h] = other.0;
                Self([a.$method(e), b.$method(f), c.$method(g), d.$method(h)])
            }
        }

        impl $assigning for Lanes {
            #[inline(always)]
            fn $assign(&mut self, other: Self) {
                *self = self.$method(other);
            }
        }
    )*};
}
lane_by_lane! {
    BitAnd bitand, BitAndAssign bitand_assign;
    BitOr bitor, BitOrAssign bitor_assign;
    BitXor bitxor, BitXorAssign bitxor_assign;
}

impl Not for Lanes {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self ^ ALL
    }
}

/// Gives `slices[b]` bit `b` of every word: four 64×64 transposes, by swapping ever smaller blocks.
#[inline(always)]
pub fn slice(words: &[u64; LANES], slices: &mut [Lanes; 64]) {
    #[inline(always)]
    fn swap<const SPAN: usize>(slices: &mut [Lanes; 64]) {
        let low_halves = u64::MAX / ((1 << SPAN) + 1);
        for block in 0..32 / SPAN {
            for row in 2 * SPAN * block..2 * SPAN * block + SPAN {
                let mut upper = slices[row].0;
                let mut lower = slices[row + SPAN].0;
                for word in 0..4 {
                    let differing = (upper[word] >> SPAN ^ lower[word]) & low_halves;
                    upper[word] ^= differing << SPAN;
                    lower[word] ^= differing;
                }
                slices[row].0 = upper;
                slices[row + SPAN].0 = lower;
            }
        }
    }
    slices.iter_mut().zip(words.as_chunks().0).for_each(|(slice, four)| slice.0 = *four);
    swap::<32>(slices);
    swap::<16>(slices);
    swap::<8>(slices);
    swap::<4>(slices);
    swap::<2>(slices);
    swap::<1>(slices);
}
