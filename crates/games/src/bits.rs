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

/// Tagged words whose bits are waiting to be visited.
///
/// A loop over one word's bits ends with a mispredicted branch, which costs more than the visits.
/// So each round takes one bit from every word, and drops the empty words without branching.
pub(crate) struct BitQueue<'a> {
    words: &'a mut [u64],
    tags: &'a mut [u64],
    len: usize,
}

impl<'a> BitQueue<'a> {
    /// `space` needs two entries for each word that will be pushed.
    #[inline(always)]
    pub fn new(space: &'a mut [u64]) -> Self {
        let (words, tags) = space.split_at_mut(space.len() / 2);
        let tags = &mut tags[..words.len()];
        Self { words, tags, len: 0 }
    }

    #[inline(always)]
    pub fn push(&mut self, word: u64, tag: usize) {
        self.words[self.len] = word;
        self.tags[self.len] = tag as u64;
        self.len += usize::from(word != 0);
    }

    /// Calls `visit(tag, bit index)` once for each set bit.
    #[inline(always)]
    pub fn drain(mut self, mut visit: impl FnMut(usize, usize)) {
        while self.len > 0 {
            for index in 0..std::mem::take(&mut self.len).min(self.words.len()) {
                let (word, tag) = (self.words[index], self.tags[index] as usize);
                visit(tag, word.trailing_zeros() as usize % 64);
                self.push(word & word.wrapping_sub(1), tag);
            }
        }
    }
}
