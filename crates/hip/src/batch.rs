//! Hip's moves for a batch of positions, one *destination* cell at a time.
//!
//! 1. With one position in each bit of a vector, find those in which each neighbour can step to the
//!    destination: some square lacks only the destination, and does not need that neighbour.
//! 2. List those steps.
//! 3. They share their destination, and so their squares: test each square against several steps at once.

use std::array::from_fn;

use hiptrix_core::lanes::{LANES, Lanes, NONE, slice};
use hiptrix_core::{Board, Kernel, Successors, list_ones, ones};

use crate::squares::{Square, Squares};

/// The eight neighbours in turn, in files and ranks. The odd ones are diagonal.
const COMPASS: [(i32, i32); 8] =
    [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)];
/// The steps whose captures are found together.
const ABREAST: usize = 8;

/// Only eight squares at a cell have a corner next to it: in each diagonal direction an upright one,
/// and in each straight one a diamond. This says whether one of them has a certain neighbour.
const fn needs(square: usize, neighbour: usize) -> bool {
    matches!((8 + square - neighbour) % 8, 1 | 7) || square == neighbour && square % 2 == 1
}

pub(crate) struct Generator(Vec<Destination>);

/// A neighbour or square that is off the board stands here as the destination itself. That is empty
/// before any step onto it, so they never count.
struct Destination {
    cell: u8,
    neighbours: [u8; 8],
    /// The other corners of the squares that have a neighbour among them, by direction.
    near: [[u8; 3]; 8],
    far: Vec<[u8; 3]>,
    /// For every square: its other corners, and the one that is captured.
    #[cfg_attr(not(target_arch = "x86_64"), allow(dead_code))]
    captures: Vec<(u64, u64)>,
}

impl Generator {
    pub fn new(board: &Board, squares: &Squares) -> Self {
        Self(
            ones(board.full())
                .map(|cell| Destination::new(board, cell, squares.at(cell)))
                .collect(),
        )
    }

    /// Leaves in `out` the bitboard after each move. Unused positions must be empty boards.
    #[inline(always)]
    pub fn generate(
        &self,
        kernel: Kernel,
        squares: &Squares,
        positions: &[u64; LANES],
        out: &mut Successors,
    ) {
        let mut occupied = [NONE; 64];
        let mut movable = NONE;
        // Dealt out so that position n is the nth bit of the lanes' words.
        slice(&from_fn(|n| positions[n % 4 * 64 + n / 4]), &mut occupied);
        out.len = 0;
        for destination in &self.0 {
            let steppers = destination.steppers(&occupied);
            movable = steppers.iter().fold(movable, |all, &lanes| all | lanes);
            out.make_room(out.len + 8 * LANES + ABREAST);
            let mut words = steppers.map(|lanes| lanes.0);
            let steps = list_ones::<32, 3>(words.as_flattened_mut(), &mut out.listed_bits);
            let children = &mut out.keys[out.len..];
            let parents = &mut out.parents[out.len..];
            let origins = destination.neighbours.map(|cell| 1u64 << cell | 1 << destination.cell);
            for ((child, parent), &step) in children.iter_mut().zip(parents).zip(steps) {
                let direction = usize::from(step) / LANES % 8;
                let position = usize::from(step) % LANES;
                *child = positions[position] ^ origins[direction];
                *parent = position as u8;
            }
            destination.capture(
                kernel,
                squares,
                children[..steps.len().next_multiple_of(ABREAST)].as_chunks_mut().0,
            );
            out.len += steps.len();
        }
        out.has_move = from_fn(|parent| movable.0[parent / 64] >> (parent % 64) & 1 == 1);
    }
}

impl Destination {
    fn new(board: &Board, cell: usize, squares: &[Square]) -> Self {
        let neighbours =
            COMPASS.map(|(files, ranks)| board.offset(cell, files, ranks).unwrap_or(cell) as u8);
        let mut near = [[cell as u8; 3]; 8];
        let mut far = Vec::new();
        for square in squares {
            let corners = from_fn(|n| square.corners[n + 1] as u8);
            let uses = neighbours.map(|neighbour| corners.contains(&neighbour));
            match (0..8).find(|&direction| uses == from_fn(|neighbour| needs(direction, neighbour)))
            {
                Some(direction) => near[direction] = corners,
                None => far.push(corners),
            }
        }
        let captures = squares.iter().map(|square| (square.others, square.opposite())).collect();
        Self { cell: cell as u8, neighbours, near, far, captures }
    }

    /// For each direction, the positions in which that neighbour can step here.
    #[inline(always)]
    fn steppers(&self, occupied: &[Lanes; 64]) -> [Lanes; 8] {
        let mut far = NONE;
        let mut near = [NONE; 8];
        let mut steppers = [NONE; 8];
        let at = |cell: u8| occupied[usize::from(cell % 64)];
        for &[a, b, c] in &self.far {
            far |= at(a) & at(b) & at(c);
        }
        for (near, &[a, b, c]) in near.iter_mut().zip(&self.near) {
            *near = at(a) & at(b) & at(c);
        }
        for (direction, steppers) in steppers.iter_mut().enumerate() {
            let mut completes = far;
            for (square, &near) in near.iter().enumerate() {
                completes |= if needs(square, direction) { NONE } else { near };
            }
            *steppers = completes & at(self.neighbours[direction]) & !at(self.cell);
        }
        steppers
    }

    /// Removes what a piece that has just stepped here captures.
    #[inline(always)]
    fn capture(&self, kernel: Kernel, squares: &Squares, boards: &mut [[u64; ABREAST]]) {
        match kernel {
            #[cfg(target_arch = "x86_64")]
            Kernel::Avx2(cpu) => crate::avx2::capture(cpu, &self.captures, boards),
            Kernel::Portable => {
                for board in boards.as_flattened_mut() {
                    *board ^= squares.captures(*board, self.cell.into());
                }
            }
        }
    }
}
