//! Hip's captures, for eight bitboards at a time. All of this crate's `unsafe` is here.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use hiptrix_core::Avx2;

/// Clears the opposite corner of each square whose other corners a board holds. A square is given as
/// those other corners, and the opposite one.
#[inline(always)]
pub(crate) fn capture(_proof: Avx2, squares: &[(u64, u64)], boards: &mut [[u64; 8]]) {
    // SAFETY: an `Avx2` exists only if the processor has AVX2.
    unsafe { capture_in_vectors(squares, boards) }
}

#[inline]
#[target_feature(enable = "avx2")]
fn capture_in_vectors(squares: &[(u64, u64)], boards: &mut [[u64; 8]]) {
    for eight in boards {
        let before: [__m256i; 2] = bytemuck::cast(*eight);
        let mut after = before;
        for &(others, opposite) in squares {
            let others = _mm256_set1_epi64x(others as i64);
            let opposite = _mm256_set1_epi64x(opposite as i64);
            for (after, before) in after.iter_mut().zip(before) {
                let complete = _mm256_cmpeq_epi64(_mm256_and_si256(before, others), others);
                *after = _mm256_andnot_si256(_mm256_and_si256(complete, opposite), *after);
            }
        }
        *eight = bytemuck::cast(after);
    }
}
