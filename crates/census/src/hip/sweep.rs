//! Solves a group of one layer's entries, by looking their moves up in the layers below.

use std::collections::BTreeMap;

use hiptrix_games::Kernel;
use hiptrix_games::hip::{FEWEST_PIECES, Habit};
use serde::{Deserialize, Serialize};

use super::layer::{BLOCK_BYTES, GROUP_ENTRIES};
use super::{HIGHEST_CODE, Space};

/// The classes of one layer that have the same best result.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Outcome {
    pub classes: u64,
    /// The first of them, as a bitboard.
    pub example: u64,
}

/// By best result. A position whose best is its own number of pieces is a dead end.
pub type Tally = BTreeMap<u8, Outcome>;

pub(super) struct Sweep<'a, F> {
    space: &'a Space,
    pieces: u8,
    /// The stored code for a number of pieces and an entry.
    code: F,
    habit: Habit,
    outcomes: [Outcome; 65],
}

impl<'a, F: Fn(u8, u64) -> u8> Sweep<'a, F> {
    pub fn new(space: &'a Space, pieces: u8, code: F) -> Self {
        Self { space, pieces, code, habit: Habit::default(), outcomes: [Outcome::default(); 65] }
    }

    pub fn solve(&mut self, group: u64, kernel: Kernel) -> [[u8; BLOCK_BYTES]; 64] {
        let Self { space, pieces, ref code, ref mut habit, ref mut outcomes } = *self;
        let first = group * GROUP_ENTRIES;
        let entries = first..space.index.entries(pieces).min(first + GROUP_ENTRIES);
        let mut blocks = [[0; BLOCK_BYTES]; 64];
        let (codes, mut entry) = (blocks.as_flattened_mut(), 0);
        kernel.run(
            #[inline(always)]
            || {
                space.index.walk(
                    pieces,
                    entries,
                    #[inline(always)]
                    |position, is_first_of_class| {
                        let mut best = pieces;
                        space.game.any_move(
                            position,
                            habit,
                            #[inline(always)]
                            |after| {
                                best = best.min(space.best(after, code));
                                best == FEWEST_PIECES
                            },
                        );
                        codes[entry / 2] |=
                            (best - FEWEST_PIECES).min(HIGHEST_CODE) << (entry % 2 * 4);
                        entry += 1;
                        let outcome = &mut outcomes[usize::from(best)];
                        if outcome.classes == 0 {
                            outcome.example = position;
                        }
                        outcome.classes += u64::from(is_first_of_class);
                    },
                );
            },
        );
        blocks
    }

    pub fn tally(&self) -> Tally {
        (0..).zip(self.outcomes).filter(|(_, outcome)| outcome.classes > 0).collect()
    }
}
