use std::ops::BitOr;

use hiptrix_core::simd::prelude::*;
use hiptrix_core::simd::{Simd, u64x4};

/// What a record says about a key. A task uses `u64` where it can prove that to be enough.
pub(crate) trait Value:
    Copy + Default + Eq + From<u64> + Into<u128> + BitOr<Output = Self>
{
    /// The four values of a line of a table, in the form in which they are quickest to add to.
    type Four: Copy + Default;

    /// Says whether it has a chance beside its number.
    const HAS_CHANCE: bool = false;

    /// Keeps the low bits.
    fn truncate(wide: u128) -> Self;

    #[inline(always)]
    fn chance(self) -> u128 {
        0
    }

    /// Gives the same number with another chance, if it has one.
    #[inline(always)]
    fn with_chance(self, _chance: u128) -> Self {
        self
    }

    fn one_of(four: &Self::Four, slot: usize) -> Self;

    /// Adds `value` to the one of `four` whose word in `slot` is all ones, if any, and says whether that overflowed.
    fn add_in_slot<S: Simd>(simd: S, four: &mut Self::Four, slot: u64x4<S>, value: Self) -> bool;
}

impl Value for u64 {
    type Four = [Self; 4];

    #[inline(always)]
    fn one_of(four: &[Self; 4], slot: usize) -> Self {
        four[slot]
    }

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
    type Four = [Self; 4];

    #[inline(always)]
    fn one_of(four: &[Self; 4], slot: usize) -> Self {
        four[slot]
    }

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
    type Four = [Self; 4];

    #[inline(always)]
    fn one_of(four: &[Self; 4], slot: usize) -> Self {
        four[slot]
    }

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

/// A number with a chance beside it, in fixed point. Both are added up.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct WithChance<V>(V, [u64; 2]);

impl<V: Value> Value for WithChance<V> {
    type Four = (V::Four, [[u64; 4]; 2]);

    const HAS_CHANCE: bool = true;

    #[inline(always)]
    fn one_of((numbers, [low, high]): &Self::Four, slot: usize) -> Self {
        Self(V::one_of(numbers, slot), [low[slot], high[slot]])
    }

    #[inline(always)]
    fn truncate(wide: u128) -> Self {
        Self(V::truncate(wide), [0; 2])
    }

    #[inline(always)]
    fn chance(self) -> u128 {
        u128::from(self.1[1]) << 64 | u128::from(self.1[0])
    }

    #[inline(always)]
    fn with_chance(self, chance: u128) -> Self {
        Self(self.0, [chance as u64, (chance >> 64) as u64])
    }

    #[inline(always)]
    fn add_in_slot<S: Simd>(simd: S, four: &mut Self::Four, slot: u64x4<S>, value: Self) -> bool {
        let (numbers, [low, high]) = four;
        let held_low = u64x4::load_array(simd, *low);
        let held_high = u64x4::load_array(simd, *high);
        let new_low = held_low + (slot & value.1[0]);
        // A carry is all ones, and so is subtracted.
        let carry = new_low.simd_lt(held_low).to_vector().cast_unsigned();
        let new_high = held_high + (slot & value.1[1]) - carry;
        (*low, *high) = (new_low.to_array(), new_high.to_array());
        V::add_in_slot(simd, numbers, slot, value.0) | new_high.simd_lt(held_high).any_true()
    }
}

impl<V: Value> From<u64> for WithChance<V> {
    #[inline(always)]
    fn from(number: u64) -> Self {
        Self(number.into(), [0; 2])
    }
}

impl<V: Value> From<WithChance<V>> for u128 {
    #[inline(always)]
    fn from(value: WithChance<V>) -> Self {
        value.0.into()
    }
}

/// Joins the numbers alone.
impl<V: Value> BitOr for WithChance<V> {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0, [0; 2])
    }
}
