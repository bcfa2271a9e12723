//! Rotations and reflections of a bitboard.

use crate::Board;

/// Swap files with ranks, then mirror left to right, then flip top to bottom, each if chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Symmetry {
    pub transpose: bool,
    pub mirror: bool,
    pub flip: bool,
}

/// The masks and distances of the three swaps that transpose an 8×8 bit matrix.
pub(crate) const TRANSPOSE_SWAPS: [(u64, u32); 3] =
    [(0x00aa_00aa_00aa_00aa, 7), (0x0000_cccc_0000_cccc, 14), (0x0000_0000_f0f0_f0f0, 28)];

impl Symmetry {
    /// All eight, in the order of [`images`].
    pub fn all() -> [Self; 8] {
        std::array::from_fn(|n| Self {
            transpose: n & 4 != 0,
            mirror: n & 2 != 0,
            flip: n & 1 != 0,
        })
    }

    /// Those that map the board onto itself, the identity first.
    pub fn of(board: &Board) -> Vec<Self> {
        Self::all().into_iter().filter(|symmetry| symmetry.keeps(board, &[])).collect()
    }

    /// Whether it maps the board onto itself and leaves each set of `fixed` as it is.
    pub fn keeps(self, board: &Board, fixed: &[u64]) -> bool {
        (!self.transpose || board.rows == board.columns)
            && fixed.iter().chain([&board.cells]).all(|&set| self.apply(board, set) == set)
    }

    pub fn apply(self, board: &Board, set: u64) -> u64 {
        let set = if self.transpose { transpose(set) } else { set };
        let set = if self.mirror { mirror(board, set) } else { set };
        if self.flip { flip(board, set) } else { set }
    }
}

/// The image of a set under each of the eight symmetries. The last four mean nothing on an oblong board.
#[inline(always)]
pub fn images(board: &Board, set: u64) -> [u64; 8] {
    let a = set;
    let c = transpose(set);
    let b = mirror(board, a);
    let d = mirror(board, c);
    [a, flip(board, a), b, flip(board, b), c, flip(board, c), d, flip(board, d)]
}

/// Swaps the files of a bitboard with its ranks.
#[inline(always)]
pub fn transpose(set: u64) -> u64 {
    TRANSPOSE_SWAPS.iter().fold(set, |set, &(mask, distance)| {
        let differing = (set ^ set >> distance) & mask;
        set ^ differing ^ differing << distance
    })
}

#[inline(always)]
fn mirror(board: &Board, set: u64) -> u64 {
    set.reverse_bits().swap_bytes() >> (8 - board.columns)
}

#[inline(always)]
fn flip(board: &Board, set: u64) -> u64 {
    set.swap_bytes() >> (8 * (8 - board.rows))
}
