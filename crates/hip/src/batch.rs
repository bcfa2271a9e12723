//! Hip's moves for a batch of positions, one *destination* cell at a time.
//!
//! 1. With one position in each bit of a vector, find those in which some neighbour can step to the
//!    destination: some square lacks only the destination, and does not need that neighbour.
//! 2. List those positions. They share the destination, and so its squares.
//! 3. With one of them in each word of a vector, find every square that lacks only the destination.
//!    Each neighbour's step then captures by those squares that do not need it.

use std::array::from_fn;

use hiptrix_core::lanes::{LANES, Lanes, NONE, slice};
use hiptrix_core::simd::prelude::*;
use hiptrix_core::simd::{Simd, u64x4, u64x8};
use hiptrix_core::{Board, Kernel, Successors, list_ones, ones};

use crate::squares::Squares;
use crate::steps::{Candidates, PADDING, Steps};

/// The eight neighbours in turn, in files and ranks. The odd ones are diagonal.
const COMPASS: [(i32, i32); 8] =
    [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)];
/// Only eight squares at a cell have a corner next to it: in each diagonal direction an upright one,
/// and in each straight one a diamond. This says whether one of them has a certain neighbour.
const fn needs(square: usize, neighbour: usize) -> bool {
    matches!((8 + square - neighbour) % 8, 1 | 7) || square == neighbour && square % 2 == 1
}

/// A cell, as the first word of its lanes. This needs no shift and no test of bounds.
#[derive(Clone, Copy, PartialEq)]
struct Slice(u8);

impl Slice {
    fn of(cell: usize) -> Self {
        Self(4 * cell as u8)
    }
}

pub(crate) struct Generator(Vec<Destination>);

/// In the first three lists, a neighbour or square that is off the board stands as the destination
/// itself. That is empty before any step onto it, so they never count.
struct Destination {
    cell: usize,
    neighbours: [Slice; 8],
    /// The other corners of the squares that have a neighbour among them, by direction.
    near: [[Slice; 3]; 8],
    far: Vec<[Slice; 3]>,
    /// For every square: its other corners, and the one that is captured. No two capture the same.
    captures: Vec<(u64, u64)>,
    steps: Steps,
}

impl Generator {
    pub fn new(board: &Board, squares: &Squares) -> Self {
        Self(ones(board.full()).map(|cell| Destination::new(board, cell, squares)).collect())
    }

    /// Leaves in `out` the bitboard after each move. Unused positions must be empty boards.
    #[inline(always)]
    pub fn generate<S: Simd>(
        &self,
        simd: S,
        kernel: Kernel,
        positions: &[u64; LANES],
        out: &mut Successors,
    ) {
        let mut occupied = [NONE; 65];
        let mut movable = NONE;
        let mut candidates = Candidates::default();
        // Dealt out so that position n is the nth bit of the lanes' words.
        slice(
            &from_fn(|n| positions[n % 4 * 64 + n / 4]),
            occupied.first_chunk_mut().expect("there is one to spare"),
        );
        let occupied = bytemuck::cast_slice(&occupied).try_into().expect("four words each");
        out.len = 0;
        for destination in &self.0 {
            let mut reachable = destination.can_be_reached(simd, occupied);
            movable |= reachable;
            let listed = list_ones::<4, 12>(kernel, &mut reachable.0, &mut out.listed_bits);
            candidates.fetch(listed, positions);
            destination.find_exposed(simd, &mut candidates);
            match kernel {
                Kernel::Portable => destination.steps.play_singly(&candidates, out),
                #[allow(unreachable_patterns, reason = "some processors have no other kernel")]
                _ => destination.steps.play(simd, &candidates, out),
            }
        }
        out.has_move = movable.0;
    }
}

impl Destination {
    fn new(board: &Board, cell: usize, all: &Squares) -> Self {
        let squares = &all.by_corner[cell];
        let neighbours = COMPASS
            .map(|(files, ranks)| Slice::of(board.offset(cell, files, ranks).unwrap_or(cell)));
        let mut near = [[Slice::of(cell); 3]; 8];
        let mut far = Vec::new();
        for square in squares {
            let corners = from_fn(|n| Slice::of(square.corners[n + 1]));
            let uses = neighbours.map(|neighbour| corners.contains(&neighbour));
            match (0..8).find(|&direction| uses == from_fn(|neighbour| needs(direction, neighbour)))
            {
                Some(direction) => near[direction] = corners,
                None => far.push(corners),
            }
        }
        let captures = squares.iter().map(|square| (square.others, square.opposite()));
        let steps = Steps::onto(cell, board, all);
        Self { cell, neighbours, near, far, captures: captures.collect(), steps }
    }

    /// Gives the positions in which some neighbour can step here.
    #[inline(always)]
    fn can_be_reached<S: Simd>(&self, simd: S, occupied: &[u64; 4 * 65]) -> Lanes {
        let none = u64x4::splat(simd, 0);
        let mut far = none;
        let mut near = [none; 8];
        let mut can_step = none;
        let at = |Slice(first)| u64x4::from_slice(simd, &occupied[usize::from(first)..][..4]);
        for &[a, b, c] in &self.far {
            far |= at(a) & at(b) & at(c);
        }
        for (near, &[a, b, c]) in near.iter_mut().zip(&self.near) {
            *near = at(a) & at(b) & at(c);
        }
        for (direction, &neighbour) in self.neighbours.iter().enumerate() {
            let mut completes = far;
            for (square, &near) in near.iter().enumerate() {
                completes |= if needs(square, direction) { none } else { near };
            }
            can_step |= completes & at(neighbour);
        }
        Lanes((can_step & !at(Slice::of(self.cell))).to_array())
    }

    /// Gives for each board the corners opposite this cell in the squares that lack only it.
    #[inline(always)]
    fn find_exposed<S: Simd>(&self, simd: S, candidates: &mut Candidates) {
        let Candidates { len, boards, exposed, .. } = candidates;
        let boards = &boards[..len.next_multiple_of(PADDING)];
        let none = u64x8::splat(simd, 0);
        for (boards, exposed) in
            boards.as_chunks::<PADDING>().0.iter().zip(exposed.as_chunks_mut::<PADDING>().0)
        {
            let empty =
                [!u64x8::from_slice(simd, &boards[..8]), !u64x8::from_slice(simd, &boards[8..])];
            let mut found = [none; 2];
            for &(others, opposite) in &self.captures {
                for (found, empty) in found.iter_mut().zip(empty) {
                    *found |=
                        (empty & others).simd_eq(none).select(u64x8::splat(simd, opposite), none);
                }
            }
            found[0].store_slice(&mut exposed[..8]);
            found[1].store_slice(&mut exposed[8..]);
        }
    }
}
