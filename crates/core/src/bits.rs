//! Visiting the set bits of words.

/// The indices of the set bits, lowest first.
#[inline]
pub fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let index = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        index
    })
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
