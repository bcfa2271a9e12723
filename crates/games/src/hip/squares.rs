//! The geometry of a Hip board: neighbours, and squares of any size and tilt.

use crate::Board;
use crate::bits::ones;
use crate::board::displacement;

/// A square, seen from its first corner.
#[derive(Clone, Copy)]
pub(super) struct Square {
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

pub(super) struct Squares {
    by_corner: [Vec<Square>; 64],
    neighbours: [u64; 64],
}

impl Squares {
    pub fn new(board: &Board) -> Self {
        let mut by_corner = [const { Vec::new() }; 64];
        let mut neighbours = [0; 64];
        for first in ones(board.cells) {
            for second in ones(board.cells ^ 1 << first) {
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
        Self { by_corner, neighbours }
    }

    pub fn at(&self, corner: usize) -> &[Square] {
        &self.by_corner[corner]
    }

    /// Each square once.
    pub fn all(&self) -> impl Iterator<Item = &Square> {
        let seen_from_lowest =
            |square: &&Square| square.corners.iter().min() == square.corners.first();
        self.by_corner.iter().flatten().filter(seen_from_lowest)
    }

    pub fn neighbours(&self, cell: usize) -> u64 {
        self.neighbours[cell]
    }
}
