use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

/// Random numbers that depend only on a seed and an index, on every machine and in every release.
#[derive(Clone, Debug)]
pub struct Dice(SplitMix64);

impl Dice {
    #[inline]
    pub fn new(seed: u64, index: u64) -> Self {
        let scramble = |number| SplitMix64::seed_from_u64(number).next_u64();
        Self(SplitMix64::seed_from_u64(scramble(scramble(seed) ^ index)))
    }

    /// A number from `0..bound`.
    #[inline]
    pub fn below(&mut self, bound: u64) -> u64 {
        scale(self.0.next_u64(), bound).0
    }

    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.below(items.len() as u64) as usize)
    }

    /// Takes up to 64 items. One word decides five places, each within 2^-34 of uniform.
    #[inline]
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        let mut word = 0;
        for (turn, last) in (1..items.len()).rev().enumerate() {
            if turn % 5 == 0 {
                word = self.0.next_u64();
            }
            let other;
            (other, word) = scale(word, last as u64 + 1);
            items.swap(last, other as usize);
        }
    }
}

/// Reads `word` as a fraction, and splits its product with `bound` at the point.
#[inline]
fn scale(word: u64, bound: u64) -> (u64, u64) {
    let product = u128::from(word) * u128::from(bound);
    ((product >> 64) as u64, product as u64)
}
