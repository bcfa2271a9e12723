//! Records as bytes. They are as narrow as the run's largest value allows, and little-endian.
//!
//! If remainder and value fit in 64 bits together, the value stands directly above the remainder.
//! Otherwise each takes whole bytes. Both are moved as full words, which overlap the next record.

use super::layout::low_bits;
use super::{BucketLayout, Record, Value};

/// A word access at a record's start reaches at most this far.
pub(super) const REACH: usize = 24;

#[derive(Clone, Copy)]
pub(super) struct Codec {
    remainder_bits: u32,
    value_mask: u128,
    pub packed: bool,
    pub width: usize,
}

impl Codec {
    pub fn new(layout: BucketLayout, value_bits: u32) -> Self {
        let remainder_bits = layout.remainder_bits;
        let packed = remainder_bits + value_bits <= 64;
        let width = match packed {
            true => (remainder_bits + value_bits).div_ceil(8),
            false => remainder_bits.div_ceil(8) + value_bits.div_ceil(8),
        };
        let value_mask = u128::MAX.unbounded_shr(128 - value_bits);
        Self { remainder_bits, value_mask, packed, width: width as usize }
    }

    #[inline(always)]
    fn value_offset(self) -> usize {
        (self.remainder_bits.div_ceil(8) as usize).min(8)
    }

    #[inline(always)]
    pub fn encode<V: Value, const PACKED: bool>(self, record: Record<V>, bytes: &mut [u8; REACH]) {
        let value: u128 = record.value.into();
        if PACKED {
            let word = record.remainder | (value as u64) << self.remainder_bits;
            bytes[..8].copy_from_slice(&word.to_le_bytes());
        } else {
            bytes[..8].copy_from_slice(&record.remainder.to_le_bytes());
            bytes[self.value_offset()..][..16].copy_from_slice(&value.to_le_bytes());
        }
    }

    /// `bytes` must extend `REACH` past the start of the last record.
    #[inline(always)]
    pub fn decode<V: Value>(self, bytes: &[u8], records: &mut [Record<V>]) {
        let remainder_mask = low_bits(self.remainder_bits);
        let value_mask = V::truncate(self.value_mask);
        let word = |at: usize| u64::from_le_bytes(bytes[at..at + 8].try_into().expect("8 bytes"));
        // A 32-bit offset cannot overflow when added to, which spares a test per record.
        let starts = (0..records.len() as u32).map(|n| (n * self.width as u32) as usize);
        if self.packed {
            for (record, at) in records.iter_mut().zip(starts) {
                let value = V::from(word(at) >> self.remainder_bits) & value_mask;
                *record = Record { remainder: word(at) & remainder_mask, value };
            }
        } else {
            for (record, at) in records.iter_mut().zip(starts) {
                let value_at = at + self.value_offset();
                let value = u128::from(word(value_at)) | u128::from(word(value_at + 8)) << 64;
                let value = V::truncate(value) & value_mask;
                *record = Record { remainder: word(at) & remainder_mask, value };
            }
        }
    }
}
