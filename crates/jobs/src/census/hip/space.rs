use hiptrix_core::{ClassIndex, Game, classes_by_burnside};
use hiptrix_hip::{FEWEST_PIECES, Hip};
use hiptrix_notation::Size;

use crate::census::check_total;

/// A result is stored in four bits, as its excess over three. This code stands for itself or more.
pub(super) const HIGHEST_CODE: u8 = 15;

/// A board's rules, and the numbering of its positions.
pub struct Space {
    pub game: Hip,
    pub index: ClassIndex,
}

impl Space {
    pub fn new(size: Size) -> Result<Self, hiptrix_play::Error> {
        let game = Hip::on(size)?;
        Ok(Self { index: ClassIndex::new(game.board()), game })
    }

    /// Fails the job unless it `found` every class with so many pieces.
    pub(crate) fn check_classes(&self, pieces: u8, found: u64) -> hiptrix_exec::Result<()> {
        let what = format!("by Burnside's lemma, the classes with {pieces} pieces");
        check_total(&what, classes_by_burnside(self.game.board())[usize::from(pieces)], found)
    }

    /// `code` gives the stored code for a number of pieces and an entry.
    #[inline(always)]
    pub(super) fn best(&self, position: u64, code: &impl Fn(u8, u64) -> u8) -> u8 {
        match code(self.game.pieces(position), self.index.entry(position)) {
            HIGHEST_CODE => self.best_by_moves(position, code),
            code => FEWEST_PIECES + code,
        }
    }

    /// A position that is stuck so high has few moves, so it is cheaper to play than to store.
    #[cold]
    fn best_by_moves(&self, position: u64, code: &impl Fn(u8, u64) -> u8) -> u8 {
        let bests = self.game.legal(position).into_iter().map(|(_, after)| self.best(after, code));
        bests.min().unwrap_or(self.game.pieces(position))
    }
}
