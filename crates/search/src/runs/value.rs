use std::ops::{BitAnd, BitOr};

/// What a record says about a key. A task uses `u64` where it can prove that to be enough.
pub(crate) trait Value:
    Copy + Default + Eq + From<u64> + Into<u128> + BitOr<Output = Self> + BitAnd<Output = Self>
{
    /// Keeps the low bits.
    fn truncate(wide: u128) -> Self;

    /// The sum, and whether it overflowed.
    fn add(self, other: Self) -> (Self, bool);

    fn bits(self) -> u32 {
        u128::BITS - self.into().leading_zeros()
    }
}

impl Value for u64 {
    #[inline(always)]
    fn truncate(wide: u128) -> Self {
        wide as u64
    }

    #[inline(always)]
    fn add(self, other: Self) -> (Self, bool) {
        // The proof that chose this type rules out overflow.
        (self + other, false)
    }
}

impl Value for u128 {
    #[inline(always)]
    fn truncate(wide: u128) -> Self {
        wide
    }

    #[inline(always)]
    fn add(self, other: Self) -> (Self, bool) {
        self.overflowing_add(other)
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
    fn add(self, other: Self) -> (Self, bool) {
        (self | other, false)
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

impl BitAnd for Set {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

/// A key's hash without its bucket, and a value.
#[derive(Clone, Copy, Default)]
pub(crate) struct Record<V> {
    pub remainder: u64,
    pub value: V,
}
