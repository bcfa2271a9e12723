//! A game as the counts see it: nothing but keys.
//!
//! The counts take it as a trait object, and so are compiled once and not once for each game. That
//! costs no speed, as one call expands a whole batch.

use std::ops::Deref;

use hiptrix_core::{Game, Kernel, Key, Successors};

/// Every reference to a [`Game`] is one, and so is an `Arc` of one.
pub trait KeyGame: Send + Sync {
    fn bits_in_a_key(&self) -> u32;

    fn start_key(&self) -> Key;

    /// Lists the class after each move from the start, and then that of the start itself.
    fn keys_near_start(&self) -> Vec<Key>;

    /// Counts the pieces of a class.
    fn layer_of(&self, key: Key) -> u8;

    /// Says whether a game that ends in this class is a solution.
    fn is_goal(&self, key: Key) -> bool;

    /// Does what [`Game::expand`] does.
    fn expand_batch(&self, kernel: Kernel, parents: &[Key], successors: &mut Successors);
}

impl<D: Deref<Target: Game> + Send + Sync> KeyGame for D {
    fn bits_in_a_key(&self) -> u32 {
        self.key_bits()
    }

    fn start_key(&self) -> Key {
        self.key(self.start())
    }

    fn keys_near_start(&self) -> Vec<Key> {
        let successors = self.legal(self.start()).into_iter().map(|(_, after)| self.key(after));
        successors.chain([self.start_key()]).collect()
    }

    fn layer_of(&self, key: Key) -> u8 {
        self.pieces(self.position(key))
    }

    fn is_goal(&self, key: Key) -> bool {
        self.meets_goal(self.position(key))
    }

    fn expand_batch(&self, kernel: Kernel, parents: &[Key], successors: &mut Successors) {
        self.expand(kernel, parents, successors);
    }
}
