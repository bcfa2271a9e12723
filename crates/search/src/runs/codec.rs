//! Records as bytes. They are as narrow as the run's largest value allows, and little-endian.
//!
//! If remainder and value fit in 64 bits together, the value stands directly above the remainder.
//! Otherwise each takes whole bytes. Both are moved as full words, which overlap the next record.
//! In a run with chances, each record begins with its chance.

use hiptrix_core::simd::Simd;
use hiptrix_core::simd::prelude::*;
use hiptrix_core::{Kernel, vectorised};

use super::layout::low_bits;
use super::{Batch, BucketLayout, Chances, Run, Value};

/// A word access at a record's start reaches at most this far.
pub(super) const REACH: usize = 24;
/// The same for a record that may have a chance.
const LONG_REACH: usize = Chances::Whole.bytes() + REACH;
const SHORT_BITS: usize = 8 * Chances::Short.bytes();

#[derive(Clone, Copy)]
pub(super) struct Codec {
    pub remainder_bits: u32,
    pub value_bits: u32,
    value_mask: u128,
    pub packed: bool,
    pub chances: Chances,
    pub width: usize,
}

impl Codec {
    pub fn of(layout: BucketLayout, run: &Run) -> Self {
        Self::new(layout.of(run), run.value_bits, run.chances)
    }

    pub fn new(layout: BucketLayout, value_bits: u32, chances: Chances) -> Self {
        let remainder_bits = layout.remainder_bits;
        let packed = remainder_bits + value_bits <= 64;
        let width = match packed {
            true => (remainder_bits + value_bits).div_ceil(8),
            false => remainder_bits.div_ceil(8) + value_bits.div_ceil(8),
        };
        let value_mask = u128::MAX.unbounded_shr(128 - value_bits);
        let width = width as usize + chances.bytes();
        Self { remainder_bits, value_bits, value_mask, packed, chances, width }
    }

    /// The room that a page needs in order to take one more record.
    pub fn reach(self) -> usize {
        if self.chances.is_none() { REACH } else { LONG_REACH }
    }

    #[inline(always)]
    fn value_offset(self) -> usize {
        (self.remainder_bits.div_ceil(8) as usize).min(8)
    }

    /// Makes a packed record.
    #[inline(always)]
    pub fn word<V: Value>(self, remainder: u64, value: V) -> u64 {
        remainder | (value.into() as u64) << self.remainder_bits
    }

    /// Makes a record that is not packed. Its remainder has at least one byte, and at most seven.
    #[inline(always)]
    pub fn words<V: Value>(self, remainder: u64, value: V) -> [u8; REACH] {
        let value: u128 = value.into();
        let shift = 8 * self.value_offset() as u32 % 64;
        let low = value as u64;
        let high = (value >> 64) as u64;
        let above = |upper: u64, lower: u64| upper << shift | lower >> (64 - shift);
        bytemuck::cast(
            [remainder | low << shift, above(high, low), above(0, high)].map(u64::to_le_bytes),
        )
    }

    /// Makes a record with a chance.
    #[inline(always)]
    pub fn with_chance<V: Value>(self, remainder: u64, value: V) -> [u8; LONG_REACH] {
        let mut record = [0; LONG_REACH];
        record[..16].copy_from_slice(&self.chances.encode(value.chance()).to_le_bytes());
        let rest = &mut record[self.chances.bytes()..];
        if self.packed {
            rest[..8].copy_from_slice(&self.word(remainder, value).to_le_bytes());
        } else {
            rest[..REACH].copy_from_slice(&self.words(remainder, value));
        }
        record
    }

    /// Makes the two halves of a record with a short chance, but for its remainder.
    #[inline(always)]
    pub fn short_blank<V: Value>(self, value: V) -> [u128; 2] {
        debug_assert_eq!(self.chances, Chances::Short);
        let words = match self.packed {
            true => [self.word(0, value), 0, 0],
            false => {
                bytemuck::cast::<_, [[u8; 8]; 3]>(self.words(0, value)).map(u64::from_le_bytes)
            }
        };
        let [low, middle, high] = words.map(u128::from);
        let front = low | middle << 64;
        [
            Chances::Short.encode(value.chance()) | front << SHORT_BITS,
            front >> (128 - SHORT_BITS) | high << SHORT_BITS,
        ]
    }

    /// Puts a remainder into the first half of such a record.
    #[inline(always)]
    pub fn filled(blank: u128, remainder: u64) -> [u8; 16] {
        (blank | u128::from(remainder) << SHORT_BITS).to_le_bytes()
    }

    /// Adds so many records to a batch, with `high_bits` set in each remainder. `bytes` must extend a
    /// word past the start of the last one's remainder if they are packed, and `REACH` if not.
    #[inline(always)]
    pub fn decode<V: Value>(
        self,
        kernel: Kernel,
        bytes: &[u8],
        count: usize,
        high_bits: u64,
        batch: &mut Batch<V>,
    ) {
        let remainders = &mut batch.remainders[batch.len..][..count];
        let values = &mut batch.values[batch.len..][..count];
        batch.len += count;
        if self.chances.is_none() {
            let done = match kernel {
                Kernel::Portable => 0,
                _ if !self.packed => 0,
                _ => {
                    vectorised!(kernel, simd => self.decode_vectors(simd, bytes, remainders, values))
                }
            };
            let rest = &bytes[done * self.width..];
            self.decode_singly(rest, &mut remainders[done..], &mut values[done..]);
        } else {
            vectorised!(kernel, _simd => self.decode_with_chances(bytes, remainders, values));
        }
        if high_bits != 0 {
            vectorised!(kernel, _simd => remainders.iter_mut().for_each(|low| *low |= high_bits));
        }
    }

    /// Decodes all but the last few packed records, and returns their number.
    #[inline(always)]
    fn decode_vectors<S: Simd, V: Value>(
        self,
        simd: S,
        bytes: &[u8],
        remainders: &mut [u64],
        values: &mut [V],
    ) -> usize {
        let lanes = S::u64s::LEN;
        let record = S::u8s::from_fn(simd, |byte| (byte / 8) as u8);
        let spread = record * self.width as u8 + S::u8s::from_fn(simd, |byte| (byte % 8) as u8);
        let mut done = 0;
        for (remainders, values) in
            remainders.chunks_exact_mut(lanes).zip(values.chunks_exact_mut(lanes))
        {
            let Some(bytes) = bytes.get(done * self.width..done * self.width + S::u8s::LEN) else {
                break;
            };
            let words: S::u64s = S::u8s::from_slice(simd, bytes).swizzle_dyn(spread).bitcast();
            (words & low_bits(self.remainder_bits)).store_slice(remainders);
            let numbers = words >> self.remainder_bits & self.value_mask as u64;
            for (value, &number) in values.iter_mut().zip(numbers.as_slice()) {
                *value = V::from(number);
            }
            done += lanes;
        }
        done
    }

    #[inline(always)]
    fn decode_with_chances<V: Value>(self, bytes: &[u8], remainders: &mut [u64], values: &mut [V]) {
        if !(self.packed && self.chances == Chances::Short) {
            self.decode_singly(&bytes[self.chances.bytes()..], remainders, values);
            for (value, record) in values.iter_mut().zip(bytes.chunks_exact(self.width)) {
                *value = value.with_chance(self.chances.decode(record));
            }
            return;
        }
        // Nearly all records are of this kind, and so it has a single pass.
        for (n, (remainder, value)) in remainders.iter_mut().zip(values).enumerate() {
            let record = &bytes[n * self.width..][..Chances::Short.bytes() + 8];
            let word = u64::from_le_bytes(*record.last_chunk().expect("it ends with a word"));
            let number = V::from(word >> self.remainder_bits & self.value_mask as u64);
            *remainder = word & low_bits(self.remainder_bits);
            *value = number.with_chance(Chances::Short.decode(record));
        }
    }

    fn decode_singly<V: Value>(self, bytes: &[u8], remainders: &mut [u64], values: &mut [V]) {
        let remainder_mask = low_bits(self.remainder_bits);
        let word = |at: usize| u64::from_le_bytes(bytes[at..at + 8].try_into().expect("8 bytes"));
        // A 32-bit offset cannot overflow when added to, which spares a test per record.
        let starts = (0..values.len() as u32).map(|n| (n * self.width as u32) as usize);
        let records = remainders.iter_mut().zip(values).zip(starts);
        if self.packed {
            for ((remainder, value), at) in records {
                *remainder = word(at) & remainder_mask;
                *value = V::from(word(at) >> self.remainder_bits & self.value_mask as u64);
            }
        } else {
            for ((remainder, value), at) in records {
                let value_at = at + self.value_offset();
                let wide = u128::from(word(value_at)) | u128::from(word(value_at + 8)) << 64;
                *remainder = word(at) & remainder_mask;
                *value = V::truncate(wide & self.value_mask);
            }
        }
    }
}
