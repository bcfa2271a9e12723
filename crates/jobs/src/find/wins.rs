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
    /// Says whether a position has exactly so many solutions. `killers` is for the next call.
    #[inline(always)]
    pub fn has_exactly(
        &self,
        solutions: u64,
        position: u64,
        killers: &mut Vec<KillerMove>,
    ) -> bool {
        let has_too_many_winning_moves = self.space.game.more_moves_than(
            solutions as usize,
            position,
            killers,
            #[inline(always)]
            |after| self.can_win(after),
        );
        match killers.len() {
            _ if has_too_many_winning_moves => false,
            0 => solutions == u64::from(self.space.game.meets_goal(position)),
            _ => solutions == self.solutions_up_to(solutions + 1, position),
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
