//! The geometry of a Hip board: neighbours, and squares of any size and tilt.

use hiptrix_core::{Board, displacement, ones};

/// A square, seen from its first corner.
#[derive(Clone, Copy)]
pub(crate) struct Square {
    /// Anticlockwise.
    pub corners: [usize; 4],
    /// All corners but the first.
    pub others: u64,
}

impl Square {
    pub fn opposite(&self) -> u64 {
        1 << self.corners[2]
    }
}

/// Four squares side by side, so that a vector can test them at once. A spare one captures nothing.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Four {
    others: [u64; 4],
    opposites: [u64; 4],
}

impl Four {
    fn new(squares: &[Square]) -> Self {
        let mut four = Self::default();
        for (n, square) in squares.iter().enumerate() {
            four.others[n] = square.others;
            four.opposites[n] = square.opposite();
        }
        four
    }
}

pub(crate) struct Squares {
    fours: [Vec<Four>; 64],
    /// The cells in groups, those that are a corner of the most squares first.
    pub rings: Vec<u64>,
    pub by_corner: [Vec<Square>; 64],
    pub neighbours: [u64; 64],
}

impl Squares {
    pub fn new(board: &Board) -> Self {
        let mut by_corner = [const { Vec::new() }; 64];
        let mut neighbours = [0; 64];
        for first in ones(board.full()) {
            for second in ones(board.full() ^ 1 << first) {
                let (files, ranks) = displacement(first, second);
                if files.abs().max(ranks.abs()) == 1 {
                    neighbours[first] |= 1 << second;
                }
                // The side turned a quarter to the left leads to the other two corners.
                let across = |corner| board.offset(corner, -ranks, files);
                if let (Some(third), Some(fourth)) = (across(second), across(first)) {
                    let others = 1 << second | 1 << third | 1 << fourth;
                    by_corner[first]
                        .push(Square { corners: [first, second, third, fourth], others });
                }
            }
        }
        let fours = by_corner.each_ref().map(|squares| squares.chunks(4).map(Four::new).collect());
        let mut rings = vec![0; 64];
        ones(board.full()).for_each(|cell| rings[63 - by_corner[cell].len() / 4] |= 1 << cell);
        rings.retain(|&ring| ring != 0);
        Self { fours, rings, by_corner, neighbours }
    }

    /// The corners opposite `to` in the squares that a piece there forms with `others`.
    #[inline(always)]
    pub fn captures(&self, others: u64, to: usize) -> u64 {
        let mut captured = [0; 4];
        for four in &self.fours[to % 64] {
            for (n, captured) in captured.iter_mut().enumerate() {
                // A mask, as the compiler would turn an `if` into a branch that is often mispredicted.
                *captured |=
                    four.opposites[n] & u64::from(four.others[n] & !others == 0).wrapping_neg();
            }
        }
        captured.into_iter().fold(0, |set, cells| set | cells)
    }
}
