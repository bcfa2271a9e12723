use crate::bits::list_ones;
use crate::lanes::LANES;
use crate::{Game, Key};

/// The result of every move from a batch of classes, one entry per move.
///
/// The fields are for a game's move generator to fill; everyone else reads through the methods. The
/// vectors are working space and never shrink, so only their first `len` entries count.
pub struct Successors {
    pub keys: Vec<Key>,
    pub parents: Vec<u8>,
    pub pieces: Vec<u8>,
    pub len: usize,
    pub has_move: [bool; Self::BATCH],
    /// Kept here for the move generators, so that they allocate nothing per batch.
    pub listed_bits: Vec<u16>,
}

// A parent's index is a byte.
const _: () = assert!(Successors::BATCH <= 1 << u8::BITS);

impl Default for Successors {
    fn default() -> Self {
        Self {
            keys: Vec::new(),
            parents: Vec::new(),
            pieces: Vec::new(),
            len: 0,
            has_move: [false; Self::BATCH],
            listed_bits: Vec::new(),
        }
    }
}

impl Successors {
    /// The most parents in a batch: one for each bit of a vector.
    pub const BATCH: usize = LANES;

    pub fn keys(&self) -> &[Key] {
        &self.keys[..self.len]
    }

    /// For each successor, the index in the batch of the class it came from.
    pub fn parents(&self) -> &[u8] {
        &self.parents[..self.len]
    }

    pub fn pieces(&self) -> &[u8] {
        &self.pieces[..self.len]
    }

    /// The indices of the parents that have no move, in a batch of `batch_len`.
    pub fn dead_ends(&self, batch_len: usize) -> impl Iterator<Item = usize> + use<> {
        let has_move = self.has_move;
        (0..batch_len).filter(move |&parent| !has_move[parent])
    }

    /// Makes the vectors long enough for so many moves.
    #[inline]
    pub fn make_room(&mut self, moves: usize) {
        if self.keys.len() < moves {
            self.keys.resize(moves, 0);
            self.parents.resize(moves, 0);
            self.pieces.resize(moves, 0);
        }
    }

    /// Sets one move for each set bit of each parent's `choices`, which have at most `N` words in all.
    /// `play(parent, word, bit)` gives the bitboard after the move.
    #[inline(always)]
    pub fn fill_from_bits<const WORDS: usize, const N: usize>(
        &mut self,
        choices: &mut [[u64; WORDS]],
        play: impl Fn(usize, usize, usize) -> u64,
    ) {
        for (has_move, words) in self.has_move.iter_mut().zip(&*choices) {
            *has_move = *words != [0; WORDS];
        }
        self.make_room(choices.as_flattened().iter().map(|word| word.count_ones() as usize).sum());
        let bits = list_ones::<N, 6>(choices.as_flattened_mut(), &mut self.listed_bits);
        for ((key, parent), &bit) in self.keys.iter_mut().zip(&mut self.parents).zip(bits) {
            let word = usize::from(bit / 64);
            let bit = usize::from(bit % 64);
            *parent = (word / WORDS) as u8;
            *key = play((*parent).into(), word % WORDS, bit);
        }
        self.len = bits.len();
    }

    /// Finds the successors in the obvious way, one move at a time.
    pub fn fill_from_moves<G: Game + ?Sized>(&mut self, game: &G, parents: &[Key]) {
        self.len = 0;
        let mut moves = Vec::new();
        for (parent, &key) in parents.iter().enumerate() {
            game.moves(game.position(key), &mut moves);
            self.has_move[parent] = !moves.is_empty();
            self.make_room(self.len + moves.len());
            for (_, child) in moves.drain(..) {
                self.keys[self.len] = game.key(child);
                self.parents[self.len] = parent as u8;
                self.pieces[self.len] = game.pieces(child);
                self.len += 1;
            }
        }
    }
}
