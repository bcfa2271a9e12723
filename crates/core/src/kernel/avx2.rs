//! Canonical forms, four bitboards at a time.

use std::arch::x86_64::*;

use crate::Successors;
use crate::keys::Keys;
use crate::symmetry::TRANSPOSE_SWAPS;

/// Proof that this processor has AVX2, BMI1, BMI2 and POPCNT: only `detect` makes one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Avx2(());

impl Avx2 {
    pub(super) fn detect() -> Option<Self> {
        let present = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("popcnt");
        present.then_some(Self(()))
    }

    #[inline(always)]
    pub(super) fn run<T>(self, work: impl FnOnce() -> T) -> T {
        // SAFETY: `self` proves that the features are present.
        unsafe { run(work) }
    }

    pub(crate) fn unpack(self, keys: &Keys, positions: &mut [u64]) {
        // SAFETY: `self` proves that the features are present.
        unsafe { unpack(keys, positions) }
    }

    pub(crate) fn finish(self, keys: &Keys, successors: &mut Successors) {
        // SAFETY: `self` proves that the features are present.
        unsafe { finish(keys, successors) }
    }
}

#[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
fn run<T>(work: impl FnOnce() -> T) -> T {
    work()
}

#[target_feature(enable = "bmi2")]
fn unpack(keys: &Keys, positions: &mut [u64]) {
    for position in positions {
        *position = _pdep_u64(*position, keys.board.cells);
    }
}

#[target_feature(enable = "avx2,bmi2,popcnt")]
fn finish(keys: &Keys, successors: &mut Successors) {
    let tables = Tables::new(keys);
    let sets = &mut successors.keys[..successors.len.next_multiple_of(4)];
    let allowed = keys.allowed;
    if allowed == [true; 8] {
        // The common case gets a loop without tests.
        tables.keep_least_images(sets, [true; 8]);
    } else {
        tables.keep_least_images(sets, allowed);
    }
    let cells = keys.board.cells;
    for (set, pieces) in sets.iter_mut().zip(&mut successors.pieces) {
        *set = _pext_u64(*set, cells);
        *pieces = set.count_ones() as u8;
    }
}

/// Byte shuffles. A rank is a byte, so a flip reorders bytes, and a mirror looks up each nibble.
struct Tables {
    flip: __m256i,
    mirror_low: __m256i,
    mirror_high: __m256i,
}

impl Tables {
    #[target_feature(enable = "avx2")]
    fn new(keys: &Keys) -> Self {
        let rows = keys.board.rows;
        let columns = keys.board.columns;
        let mirror = |rank: u8| rank.reverse_bits() >> (8 - columns);
        const CLEAR: u8 = 0x80;
        Self {
            flip: table(|n| if n % 8 < rows { n / 8 * 8 + rows - 1 - n % 8 } else { CLEAR }),
            mirror_low: table(mirror),
            mirror_high: table(|nibble| mirror(nibble << 4)),
        }
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    fn keep_least_images(&self, sets: &mut [u64], allowed: [bool; 8]) {
        for four in sets.as_chunks_mut::<4>().0 {
            let plain: __m256i = bytemuck::cast(*four);
            let transposed = transpose(plain);
            let unflipped = [plain, self.mirror(plain), transposed, self.mirror(transposed)];
            let mut least = plain;
            for (n, image) in unflipped.into_iter().enumerate() {
                if n > 0 && allowed[2 * n] {
                    least = min(least, image);
                }
                if allowed[2 * n + 1] {
                    least = min(least, _mm256_shuffle_epi8(image, self.flip));
                }
            }
            *four = bytemuck::cast(least);
        }
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    fn mirror(&self, sets: __m256i) -> __m256i {
        let nibble = _mm256_set1_epi8(0x0f);
        let low = _mm256_and_si256(sets, nibble);
        let high = _mm256_and_si256(_mm256_srli_epi16::<4>(sets), nibble);
        _mm256_or_si256(
            _mm256_shuffle_epi8(self.mirror_low, low),
            _mm256_shuffle_epi8(self.mirror_high, high),
        )
    }
}

#[inline]
#[target_feature(enable = "avx2")]
fn table(entry: impl Fn(u8) -> u8) -> __m256i {
    let half: [u8; 16] = std::array::from_fn(|n| entry(n as u8));
    _mm256_broadcastsi128_si256(bytemuck::cast(half))
}

#[inline]
#[target_feature(enable = "avx2")]
fn transpose(mut sets: __m256i) -> __m256i {
    for (mask, distance) in TRANSPOSE_SWAPS {
        let distance = _mm_cvtsi32_si128(distance as i32);
        let differing = _mm256_xor_si256(sets, _mm256_srl_epi64(sets, distance));
        let differing = _mm256_and_si256(differing, _mm256_set1_epi64x(mask as i64));
        let both_ends = _mm256_xor_si256(differing, _mm256_sll_epi64(differing, distance));
        sets = _mm256_xor_si256(sets, both_ends);
    }
    sets
}

#[inline]
#[target_feature(enable = "avx2")]
fn min(a: __m256i, b: __m256i) -> __m256i {
    _mm256_blendv_epi8(a, b, _mm256_cmpgt_epi64(a, b))
}
