//! Compares a game's batch move generator with its plain rules.

use hiptrix_core::{Game, Kernel, Successors};
use proptest::prelude::*;

/// Cuts random words down to keys of the game.
pub fn keys_of(game: &impl Game, words: &[u64]) -> Vec<u64> {
    words.iter().map(|word| word >> (64 - game.key_bits())).collect()
}

/// Asserts that every kernel finds the successors and the dead ends that the rules do.
pub fn assert_batches_agree(game: &impl Game, parents: &[u64]) {
    let sorted = |successors: &Successors| {
        let entries = successors.parents().iter().zip(successors.keys()).zip(successors.pieces());
        let mut entries: Vec<_> =
            entries.map(|((&parent, &key), &pieces)| (parent, key, pieces)).collect();
        entries.sort_unstable();
        (entries, successors.dead_ends(parents.len()).collect::<Vec<_>>())
    };
    let mut plain = Successors::default();
    let mut fast = Successors::default();
    plain.fill_from_moves(game, parents);
    for kernel in Kernel::available() {
        game.expand(kernel, parents, &mut fast);
        assert_eq!(sorted(&fast), sorted(&plain), "{}", kernel.name());
    }
}

/// Sparse, even and dense positions.
pub fn words() -> impl Strategy<Value = Vec<u64>> {
    let word =
        (any::<[u64; 2]>(), 0..3usize).prop_map(|([a, b], density)| [a & b, a, a | b][density]);
    proptest::collection::vec(word, 0..=Successors::BATCH)
}
