//! Counts a position's first few solutions, by following only the moves that can still win.

use std::sync::Arc;

use hiptrix_core::{Game, Kernel};
use hiptrix_hip::{FEWEST_PIECES, KillerMove};

use crate::census::SolvedTable;
use crate::census::hip::{SolvedLayer, Space};

/// What knows whether a position with fewer pieces can be won.
pub(super) enum LayersBelow<'a> {
    /// The list starts at three pieces.
    InMemory(Vec<Arc<SolvedLayer>>),
    Table(&'a SolvedTable),
}

pub(super) struct Wins<'a> {
    pub space: &'a Space,
    pub solved: LayersBelow<'a>,
    pub kernel: Kernel,
}

impl Wins<'_> {
    /// Counts a position's solutions, but stops at `enough`, which is at least one. `killers` is for
    /// the next call.
    #[inline(always)]
    pub fn up_to(&self, enough: u64, position: u64, killers: &mut Vec<KillerMove>) -> u64 {
        let has_enough_winning_moves = self.space.game.more_moves_than(
            enough as usize - 1,
            position,
            killers,
            #[inline(always)]
            |after| self.can_win(after),
        );
        match killers.len() {
            _ if has_enough_winning_moves => enough,
            0 => self.space.game.meets_goal(position).into(),
            _ => self.solutions_up_to(enough, position),
        }
    }

    #[inline(always)]
    fn can_win(&self, position: u64) -> bool {
        let pieces = self.space.game.pieces(position);
        let entry = self.space.index.entry(position);
        0 == match &self.solved {
            LayersBelow::InMemory(layers) => {
                layers[usize::from(pieces - FEWEST_PIECES)].code(entry)
            }
            LayersBelow::Table(table) => table.code(pieces, entry),
        }
    }

    /// Stops counting at `enough`, which is at least one.
    fn solutions_up_to(&self, enough: u64, position: u64) -> u64 {
        if self.space.game.meets_goal(position) {
            return 1;
        }
        let mut found = 0;
        self.kernel.run(
            #[inline(always)]
            || {
                self.space.game.find_move(
                    position,
                    #[inline(always)]
                    |_, after| {
                        if self.can_win(after) {
                            // A winning move has a solution, so the last one needed takes no search.
                            found += match enough - found {
                                1 => 1,
                                missing => self.solutions_up_to(missing, after),
                            };
                        }
                        found == enough
                    },
                )
            },
        );
        found
    }
}
