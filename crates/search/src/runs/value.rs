use std::ops::BitOr;

use hiptrix_core::simd::prelude::*;
use hiptrix_core::simd::{Simd, u64x4};

/// What a record says about a key. A task uses `u64` where it can prove that to be enough.
pub(crate) trait Value:
    Copy + Default + Eq + From<u64> + Into<u128> + BitOr<Output = Self>
{
    /// Keeps the low bits.
    fn truncate(wide: u128) -> Self;

    /// Adds `value` to the one of `four` whose word in `slot` is all ones, if any, and says whether that overflowed.
    fn add_in_slot<S: Simd>(simd: S, four: &mut [Self; 4], slot: u64x4<S>, value: Self) -> bool;
}

impl Value for u64 {
    #[inline(always)]
    fn truncate(wide: u128) -> Self {
        wide as u64
    }

    #[inline(always)]
    fn add_in_slot<S: Simd>(simd: S, four: &mut [Self; 4], slot: u64x4<S>, value: Self) -> bool {
        let held = u64x4::load_array(simd, *four);
        *four = (held + (slot & value)).to_array();
        // The proof that chose this type rules out overflow.
        false
    }
}

impl Value for u128 {
    #[inline(always)]
    fn truncate(wide: u128) -> Self {
        wide
    }

    #[inline(always)]
    fn add_in_slot<S: Simd>(_: S, four: &mut [Self; 4], slot: u64x4<S>, value: Self) -> bool {
        let chosen = slot.cast_signed().simd_lt(0).to_bitmask();
        let held = &mut four[chosen.trailing_zeros() as usize % 4];
        let overflowed;
        (*held, overflowed) =
            held.overflowing_add(std::hint::select_unpredictable(chosen != 0, value, 0));
        overflowed
    }
}

/// A set of numbers below 64, with a bit for each. The sum of two sets is their union.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Set(u64);

impl Value for Set {
    #[inline(always)]
    fn truncate(wide: u128) -> Self {
        Self(wide as u64)
    }

    #[inline(always)]
    fn add_in_slot<S: Simd>(simd: S, four: &mut [Self; 4], slot: u64x4<S>, value: Self) -> bool {
        let held = u64x4::load_array(simd, four.map(|set| set.0));
        *four = (held | slot & value.0).to_array().map(Self);
        false
    }
}

impl From<u64> for Set {
    #[inline(always)]
    fn from(bits: u64) -> Self {
        Self(bits)
    }
}

impl From<Set> for u128 {
    #[inline(always)]
    fn from(set: Set) -> Self {
        set.0.into()
    }
}

impl BitOr for Set {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}
