//! The chance in a record. In a table it has 128 bits, in fixed point. Most records are moves, whose
//! chance was rounded to a few leading bits, and so has a short form that loses nothing more.

use serde::{Deserialize, Serialize};

/// The short form has so many leading bits, and above them how far they are shifted.
const LEADING_BITS: u32 = 49;

/// How the records of a run hold their chances. A later form can hold whatever an earlier one can.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Chances {
    #[default]
    None,
    /// Each must be a result of [`share`], or a power of two.
    Short,
    Whole,
}

impl Chances {
    #[inline(always)]
    pub(crate) const fn bytes(self) -> usize {
        match self {
            Self::None => 0,
            Self::Short => 7,
            Self::Whole => 16,
        }
    }

    pub(super) fn is_none(&self) -> bool {
        *self == Self::None
    }

    #[inline(always)]
    pub(super) fn encode(self, chance: u128) -> u128 {
        let shift = bits_past(LEADING_BITS, chance);
        if self == Self::Short {
            chance >> shift | u128::from(shift) << LEADING_BITS
        } else {
            chance
        }
    }

    /// Reads the chance with which a record begins.
    #[inline(always)]
    pub(super) fn decode(self, record: &[u8]) -> u128 {
        if self == Self::Whole {
            return u128::from_le_bytes(*record.first_chunk().expect("it has a whole chance"));
        }
        let word = u64::from_le_bytes(*record.first_chunk().expect("a remainder follows"));
        u128::from(word % (1 << LEADING_BITS)) << ((word >> LEADING_BITS) % 128)
    }
}

#[inline(always)]
fn bits_past(kept: u32, number: u128) -> u32 {
    (u128::BITS - number.leading_zeros()).saturating_sub(kept)
}

/// Divides a chance, and rounds it down to what the short form holds. With fewer than 4,096 parts, that
/// loses less than one unit and one part in 2^47.
#[inline(always)]
pub(crate) fn share(chance: u128, parts: u32) -> u128 {
    // A division of 64 bits is several times quicker.
    let shift = bits_past(u64::BITS, chance);
    let share = (chance >> shift) as u64 / u64::from(parts);
    let dropped = bits_past(LEADING_BITS, share.into());
    u128::from(share >> dropped << dropped) << shift
}
