//! Solves a group of one layer's entries, by looking their moves up in the layers below.

use std::collections::BTreeMap;

use hiptrix_core::Kernel;
use hiptrix_hip::{FEWEST_PIECES, KillerMove};
use serde::{Deserialize, Serialize};

use super::layer::{BLOCK_BYTES, GROUP_ENTRIES};
use super::space::{HIGHEST_CODE, Space};

/// The classes of one layer that have the same best result.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Classes {
    #[serde(rename = "classes")]
    pub number: u64,
    /// The first of them, as a bitboard.
    pub example: u64,
}

/// A layer's classes by their best result. A position whose best is its own number of pieces is a dead end.
pub type Tally = BTreeMap<u8, Classes>;

pub(super) struct GroupSolver<'a, F> {
    space: &'a Space,
    pieces: u8,
    /// The stored code for a number of pieces and an entry.
    code: F,
    killer: KillerMove,
    by_best: [Classes; 65],
}

impl<'a, F: Fn(u8, u64) -> u8> GroupSolver<'a, F> {
    pub fn new(space: &'a Space, pieces: u8, code: F) -> Self {
        Self {
            space,
            pieces,
            code,
            killer: KillerMove::default(),
            by_best: [Classes::default(); 65],
        }
    }

    pub fn solve(&mut self, group: u64, kernel: Kernel) -> [[u8; BLOCK_BYTES]; 64] {
        let Self { space, pieces, ref code, ref mut killer, ref mut by_best } = *self;
        let first = group * GROUP_ENTRIES;
        let entries = first..space.index.entries(pieces).min(first + GROUP_ENTRIES);
        let mut blocks = [[0; BLOCK_BYTES]; 64];
        let codes = blocks.as_flattened_mut();
        let mut entry = 0;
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
                            killer,
                            #[inline(always)]
                            |after| {
                                best = best.min(space.best(after, code));
                                best == FEWEST_PIECES
                            },
                        );
                        codes[entry / 2] |=
                            (best - FEWEST_PIECES).min(HIGHEST_CODE) << (entry % 2 * 4);
                        entry += 1;
                        let classes = &mut by_best[usize::from(best)];
                        if classes.number == 0 {
                            classes.example = position;
                        }
                        classes.number += u64::from(is_first_of_class);
                    },
                );
            },
        );
        blocks
    }

    pub fn tally(&self) -> Tally {
        (0..).zip(self.by_best).filter(|(_, classes)| classes.number > 0).collect()
    }
}
