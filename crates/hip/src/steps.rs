//! The last part of the batch generator: plays every legal step onto one cell, for many boards.

use hiptrix_core::lanes::LANES;
use hiptrix_core::simd::prelude::*;
use hiptrix_core::simd::{Simd, u8x16, u64x2};
use hiptrix_core::{Board, Successors, ones};

use crate::squares::Squares;

/// So many empty boards follow the last candidate, so that vectors need not stop there.
pub(crate) const PADDING: usize = 16;
const NEIGHBOURS: usize = 8;
/// One vector of boards never has more steps onto one cell.
const MOST_STEPS: usize = 8 * NEIGHBOURS;

/// For each byte, the indices of its set bits, a byte each.
static BYTES_OF_ONES: [u64; 256] = {
    let mut lists = [0; 256];
    let mut byte = 1usize;
    while byte < 256 {
        lists[byte] = lists[byte & (byte - 1)] << 8 | byte.trailing_zeros() as u64;
        byte += 1;
    }
    lists
};

/// The positions of a batch in which some piece can step onto one cell.
#[repr(C, align(64))]
pub(crate) struct Candidates {
    pub boards: [u64; LANES + PADDING],
    /// The corners opposite the cell, in the squares that lack only it.
    pub exposed: [u64; LANES + PADDING],
    /// Their places in the batch.
    parents: [u8; LANES + PADDING],
    pub len: usize,
}

impl Default for Candidates {
    fn default() -> Self {
        Self { boards: [0; _], exposed: [0; _], parents: [0; _], len: 0 }
    }
}

impl Candidates {
    /// Takes the listed positions. Inlined, this would be compiled to gathers, which are slower.
    #[inline(never)]
    pub fn fetch(&mut self, listed: &[u16], positions: &[u64; LANES]) {
        for ((board, parent), &place) in self.boards.iter_mut().zip(&mut self.parents).zip(listed) {
            *parent = place as u8;
            *board = positions[usize::from(*parent)];
        }
        self.len = listed.len();
        self.boards[self.len..][..PADDING].fill(0);
    }
}

pub(crate) struct Steps {
    onto: u64,
    neighbours: usize,
    /// The bit of each neighbour.
    from: [u64; NEIGHBOURS],
    /// For each neighbour, the corners captured by the squares that do not need it.
    in_reach: [u64; NEIGHBOURS],
}

impl Steps {
    pub fn onto(cell: usize, board: &Board, squares: &Squares) -> Self {
        let mut steps = Self { onto: 1 << cell, neighbours: 0, from: [0; _], in_reach: [0; _] };
        for (n, from) in ones(squares.neighbours[cell]).enumerate() {
            steps.from[n] = 1 << from;
            steps.in_reach[n] = squares.captures(board.full() ^ 1 << from, cell);
            steps.neighbours += 1;
        }
        steps
    }

    /// Adds to `out` the bitboard after each step, on a processor that cannot shuffle vectors.
    pub fn play_singly(&self, candidates: &Candidates, out: &mut Successors) {
        let mut len = out.len;
        out.make_room(len + NEIGHBOURS * candidates.len);
        for n in 0..candidates.len {
            let board = candidates.boards[n];
            for (&from, &in_reach) in self.from.iter().zip(&self.in_reach).take(self.neighbours) {
                let captured = candidates.exposed[n] & in_reach;
                out.keys[len] = (board | self.onto) ^ from ^ captured;
                out.parents[len] = candidates.parents[n];
                len += usize::from((board & from).min(captured) != 0);
            }
        }
        out.len = len;
    }

    /// Adds to `out` the bitboard after each step.
    #[inline(always)]
    pub fn play<S: Simd>(&self, simd: S, candidates: &Candidates, out: &mut Successors) {
        let width = S::u64s::LEN;
        let mut len = out.len;
        out.make_room(len + NEIGHBOURS * candidates.len + MOST_STEPS + 8);
        for first in (0..candidates.len.min(LANES)).step_by(width) {
            let boards = S::u64s::from_slice(simd, &candidates.boards[first..first + width]);
            let exposed = S::u64s::from_slice(simd, &candidates.exposed[first..first + width]);
            let parents = u8x16::from_slice(simd, &candidates.parents[first..first + 16]);
            let entered = boards | self.onto;
            // With room for every step at hand, the stores need no test of bounds.
            let children = &mut out.keys[len..][..MOST_STEPS + 8];
            let their_parents = &mut out.parents[len..][..MOST_STEPS + 8];
            let mut added = 0;
            for (&from, &in_reach) in self.from.iter().zip(&self.in_reach).take(self.neighbours) {
                let captured = exposed & in_reach;
                let is_legal = (boards & from).simd_gt(0) & captured.simd_gt(0);
                let legal = is_legal.to_bitmask() as u8;
                let order: u8x16<S> =
                    u64x2::splat(simd, BYTES_OF_ONES[usize::from(legal)]).bitcast();
                let chosen = parents.swizzle_dyn_within_blocks(order);
                let place = added % MOST_STEPS;
                (entered ^ from ^ captured)
                    .compress(is_legal)
                    .store_slice(&mut children[place..][..width]);
                their_parents[place..][..8].copy_from_slice(&chosen.as_slice()[..8]);
                added += legal.count_ones() as usize;
            }
            len += added;
        }
        out.len = len;
    }
}
