use crate::bits::{list_ones, ones};
use crate::lanes::LANES;
use crate::{Game, Kernel, Key};

/// The result of every move from a batch of classes, one entry per move.
///
/// The fields are for a game's move generator to fill; everyone else reads through the methods. The
/// vectors are working space and never shrink, so only their first `len` entries count.
#[derive(Default)]
pub struct Successors {
    pub keys: Vec<Key>,
    pub parents: Vec<u8>,
    pub pieces: Vec<u8>,
    pub len: usize,
    /// Parent n is bit n of these words.
    pub has_move: [u64; Self::BATCH / 64],
    /// Kept here for the move generators, so that they allocate nothing per batch.
    pub listed_bits: Vec<u16>,
}

// A parent's index is a byte.
const _: () = assert!(Successors::BATCH <= 1 << u8::BITS);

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
        let words = self.has_move.into_iter().enumerate();
        let stuck = words.flat_map(|(n, word)| ones(!word).map(move |bit| 64 * n + bit));
        stuck.take_while(move |&parent| parent < batch_len)
    }

    /// Drops the moves to any layer whose bit is not in `layers`.
    pub fn keep_layers(&mut self, layers: u128) {
        let is_kept = |pieces: u8| layers >> pieces & 1 == 1;
        let fewest = self.pieces().iter().fold(u8::MAX, |fewest, &pieces| fewest.min(pieces));
        let most = self.pieces().iter().fold(0, |most, &pieces| most.max(pieces));
        if (fewest..=most).all(is_kept) {
            return;
        }
        let mut kept = 0;
        for index in 0..self.len {
            self.keys[kept] = self.keys[index];
            self.parents[kept] = self.parents[index];
            self.pieces[kept] = self.pieces[index];
            kept += usize::from(is_kept(self.pieces[kept]));
        }
        self.len = kept;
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
        kernel: Kernel,
        choices: &mut [[u64; WORDS]],
        play: impl Fn(usize, usize, usize) -> u64,
    ) {
        for (has_move, choices) in self.has_move.iter_mut().zip(choices.chunks(64)) {
            let bits =
                choices.iter().enumerate().map(|(n, words)| u64::from(*words != [0; WORDS]) << n);
            *has_move = bits.fold(0, |all, bit| all | bit);
        }
        self.make_room(choices.as_flattened().iter().map(|word| word.count_ones() as usize).sum());
        let bits = list_ones::<N, 6>(kernel, choices.as_flattened_mut(), &mut self.listed_bits);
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
        self.has_move.fill(0);
        let mut moves = Vec::new();
        for (parent, &key) in parents.iter().enumerate() {
            game.moves(game.position(key), &mut moves);
            self.has_move[parent / 64] |= u64::from(!moves.is_empty()) << (parent % 64);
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
