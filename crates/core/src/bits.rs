//! Visiting the set bits of words.

use crate::choose;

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
///
/// A loop over one word's bits ends with a mispredicted branch, which costs more than the visits.
/// So each round takes `STRIDE` bits from every word, and drops the empty words without branching.
#[inline(always)]
pub fn list_ones<'a, const N: usize, const STRIDE: usize>(
    mut words: &mut [u64],
    space: &'a mut Vec<u16>,
) -> &'a [u16] {
    const { assert!(64 * N < u16::MAX as usize) };
    assert!(words.len() <= N);
    space.resize(space.len().max(64 * N + STRIDE), 0);
    let list = &mut space[..64 * N + STRIDE];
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
    &space[..len]
}
