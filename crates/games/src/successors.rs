use crate::bits::ones;
use crate::{Game, Key};

/// The result of every move from a batch of classes, one entry per move.
///
/// The vectors are working space and never shrink; only the first `len` entries count.
#[derive(Default)]
pub struct Successors {
    pub(crate) keys: Vec<Key>,
    pub(crate) parents: Vec<u8>,
    pub(crate) pieces: Vec<u8>,
    pub(crate) len: usize,
    parents_with_moves: u64,
    /// Kept here for a game's move generator, so that it allocates nothing per batch.
    pub(crate) scratch: Vec<u64>,
}

impl Successors {
    /// The most parents in a batch: enough to fill the pipeline, few enough to stay in cache.
    pub const BATCH: usize = 64;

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
        ones(!self.parents_with_moves & u64::MAX.unbounded_shr((Self::BATCH - batch_len) as u32))
    }

    /// Must be called once `parents` and `len` are set.
    #[inline(always)]
    pub(crate) fn note_parents(&mut self) {
        self.parents_with_moves =
            self.parents().iter().fold(0, |set, &parent| set | 1 << (parent % 64));
    }

    pub(crate) fn make_room(&mut self, moves: usize) {
        if self.keys.len() < moves {
            self.keys.resize(moves, 0);
            self.parents.resize(moves, 0);
            self.pieces.resize(moves, 0);
        }
    }

    /// The obvious way, one move at a time.
    pub fn fill_from_moves<G: Game + ?Sized>(&mut self, game: &G, parents: &[Key]) {
        self.len = 0;
        let mut moves = Vec::new();
        for (parent, &key) in parents.iter().enumerate() {
            game.moves(game.position(key), &mut moves);
            self.make_room(self.len + moves.len());
            for (_, child) in moves.drain(..) {
                self.keys[self.len] = game.key(child);
                self.parents[self.len] = parent as u8;
                self.pieces[self.len] = game.pieces(child);
                self.len += 1;
            }
        }
        self.note_parents();
    }
}
