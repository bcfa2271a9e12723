//! Visiting the set bits of words.

use crate::{Kernel, choose};

/// The indices of the set bits, lowest first.
#[inline]
pub fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let index = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        index
    })
}

/// Gives the next larger word with as many set bits, by Gosper's hack.
#[inline(always)]
pub(crate) fn next_with_as_many_bits(word: u64) -> u64 {
    let filled = word | word.wrapping_sub(1);
    let carried = filled.wrapping_add(1);
    carried | (!filled & carried).wrapping_sub(1).wrapping_shr(word.trailing_zeros() + 1)
}

/// Lists the subsets of `set` that have `size` members, in rising order.
pub fn subsets(set: u64, size: u32) -> impl Iterator<Item = u64> {
    let first = !u64::MAX.unbounded_shl(size);
    let choices = std::iter::successors(Some(first), |&word| Some(next_with_as_many_bits(word)));
    let total = choose(set.count_ones() as usize, size as usize);
    choices.take(total as usize).map(move |choice| deposit(choice, set))
}

/// Moves bit `n` of `word` to the place of the `n`th member of `set`.
#[inline]
pub fn deposit(word: u64, set: u64) -> u64 {
    ones(set).enumerate().fold(0, |placed, (n, place)| placed | (word >> n & 1) << place)
}

/// The indices of the set bits in up to `N` words laid end to end, in no order. Spoils `words`, and
/// keeps the list in `space`.
#[inline(always)]
pub fn list_ones<'a, const N: usize, const STRIDE: usize>(
    kernel: Kernel,
    words: &mut [u64],
    space: &'a mut Vec<u16>,
) -> &'a [u16] {
    const { assert!(64 * N < u16::MAX as usize && STRIDE <= 64) };
    assert!(words.len() <= N);
    space.resize(space.len().max(64 * N + 64), 0);
    let list = &mut space[..64 * N + 64];
    let len = match kernel {
        #[cfg(target_arch = "x86_64")]
        Kernel::Avx512(simd) => fearless_simd::Simd::vectorize(
            simd,
            #[inline(always)]
            || list_by_compressing(simd, words, list),
        ),
        _ => list_in_rounds::<N, STRIDE>(words, list),
    };
    &space[..len]
}

/// Only AVX-512 can pick any of 64 bytes in one instruction.
#[cfg(target_arch = "x86_64")]
#[inline(always)]
fn list_by_compressing(simd: fearless_simd::Avx512, words: &[u64], list: &mut [u16]) -> usize {
    use fearless_simd::prelude::*;
    use fearless_simd::{mask8x64, u8x64, u16x32};

    let indices = u8x64::from_fn(simd, |index| index as u8);
    let mut first = u16x32::splat(simd, 0);
    let mut len = 0;
    for &word in words {
        let (low, high) = indices.compress(mask8x64::from_bitmask(simd, word)).widen();
        let found = word.count_ones() as usize;
        (low + first).split().0.store_slice(&mut list[len..len + 16]);
        if found > 16 {
            (low + first).store_slice(&mut list[len..len + 32]);
            (high + first).store_slice(&mut list[len + 32..len + 64]);
        }
        first += 64;
        len += found;
    }
    len
}

/// A loop over one word's bits ends with a mispredicted branch, which costs more than the visits.
/// So each round takes `STRIDE` bits from every word, and drops the empty words without branching.
#[inline(always)]
fn list_in_rounds<const N: usize, const STRIDE: usize>(
    mut words: &mut [u64],
    list: &mut [u16],
) -> usize {
    let mut len = 0;
    let mut firsts = [0; N];
    let mut unfinished = 0;
    for index in 0..words.len().min(N) {
        let word = words[index];
        words[unfinished] = word;
        firsts[unfinished] = 64 * index as u16;
        unfinished += usize::from(word != 0);
    }
    words = &mut words[..unfinished];
    while !words.is_empty() {
        let mut unfinished = 0;
        for index in 0..words.len().min(N) {
            let mut word = words[index];
            let first = firsts[index];
            let found = word.count_ones() as usize;
            for entry in &mut list[len..len + STRIDE] {
                *entry = first + word.trailing_zeros() as u16;
                word &= word.wrapping_sub(1);
            }
            len += found.min(STRIDE);
            words[unfinished] = word;
            firsts[unfinished] = first;
            unfinished += usize::from(found > STRIDE);
        }
        words = &mut words[..unfinished];
    }
    len
}
