//! Hip's moves for a batch of positions, with no branch that depends on a position.
//!
//! 1. Give each square a bit. Table look-ups, one per rank, tell for all squares at once which
//!    have their first, second, third and fourth corner occupied, and so which lack exactly one.
//! 2. The missing corner of such a square is a *target*: a piece arriving there captures the
//!    opposite corner. Collect the captures of each target.
//! 3. Each piece next to a target can step there. It spoils the squares that it was a corner of.
//!    Two opposite corners fix a square, so that rules out a constant set of captures.

use super::squares::{Square, Squares};
use crate::bits::{BitQueue, ones};
use crate::{Board, Kernel, Successors};

const BATCH: usize = Successors::BATCH;
/// A slot is a cell of one position: `64 * position + cell`.
const SLOTS: usize = BATCH * 64;
const WORDS_PER_BLOCK: usize = 2;
const SQUARES_PER_BLOCK: usize = 64 * WORDS_PER_BLOCK;
/// An 8×8 board has 336 squares.
const MAX_SQUARES: usize = 512;
/// An 8×8 board has 210 pairs of neighbours, and each allows at most one step.
const MAX_STEPS: usize = 210;

/// For each of the four corners, the squares of a block that have it occupied.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Occupied([[u64; WORDS_PER_BLOCK]; 4]);

pub(super) struct Generator {
    rows: usize,
    /// By block and rank, then by the pieces on that rank.
    occupied: Vec<[Occupied; 256]>,
    corners: Box<[u64; MAX_SQUARES]>,
    /// Either diagonal's two bit indices add up to this, as the diagonals share their midpoint.
    diagonal_sum: Box<[u8; MAX_SQUARES]>,
    neighbours: [u64; 64],
    /// By target and origin: the captures that do not need a piece on the origin.
    unspoilt: Box<[[u64; 64]; 64]>,
}

impl Generator {
    pub fn new(board: &Board, squares: &Squares) -> Self {
        let rows = usize::from(board.rows);
        let blocks = squares.all().count().div_ceil(SQUARES_PER_BLOCK);
        let mut generator = Self {
            rows,
            occupied: vec![[Occupied::default(); 256]; blocks * rows],
            corners: Box::new([0; MAX_SQUARES]),
            diagonal_sum: Box::new([0; MAX_SQUARES]),
            neighbours: std::array::from_fn(|cell| squares.neighbours(cell)),
            unspoilt: Box::new([[!0; 64]; 64]),
        };
        for (number, square) in squares.all().enumerate() {
            generator.enter(number, square);
        }
        for target in ones(board.cells) {
            for square in squares.at(target) {
                for origin in ones(square.others) {
                    generator.unspoilt[target][origin] &= !square.opposite();
                }
            }
        }
        generator
    }

    fn enter(&mut self, number: usize, square: &Square) {
        self.corners[number] = square.others | 1 << square.corners[0];
        self.diagonal_sum[number] = (square.corners[0] + square.corners[2]) as u8;
        let (block, word) = (number / SQUARES_PER_BLOCK, number % SQUARES_PER_BLOCK / 64);
        for (role, corner) in square.corners.into_iter().enumerate() {
            for (rank, entry) in
                self.occupied[block * self.rows + corner / 8].iter_mut().enumerate()
            {
                entry.0[role][word] |= (rank as u64 >> (corner % 8) & 1) << (number % 64);
            }
        }
    }

    /// Leaves in `out` the bitboard after each move from the first `count` positions.
    pub fn generate(
        &self,
        kernel: Kernel,
        positions: &[u64; BATCH],
        count: usize,
        out: &mut Successors,
    ) {
        out.make_room(BATCH * MAX_STEPS + 1);
        out.scratch.resize(5 * SLOTS, 0);
        // `captures` is all zero between batches, as step 3 clears what step 2 set.
        let (captures, rest) = out.scratch.split_at_mut(SLOTS);
        let (targets, rest) = rest.split_at_mut(SLOTS);
        let captures: &mut [u64; SLOTS] = captures.try_into().expect("split at SLOTS");
        let targets: &mut [u64; SLOTS] = targets.try_into().expect("split at SLOTS");
        let (children, parents) = (&mut out.keys[..], &mut out.parents[..]);
        out.len = kernel.run(
            #[inline(always)]
            move || {
                let mut lacking = BitQueue::new(&mut rest[..2 * SLOTS]);
                self.find_squares_lacking_a_corner(&positions[..count], &mut lacking);
                let target_count = self.collect_captures(positions, lacking, captures, targets);
                let targets = &targets[..target_count];

                let mut origins = BitQueue::new(&mut rest[..2 * SLOTS]);
                for &slot in targets {
                    let slot = slot as usize % SLOTS;
                    origins.push(self.neighbours[slot % 64] & positions[slot / 64], slot);
                }
                let (mut len, parents) = (0, &mut parents[..children.len()]);
                origins.drain(|slot, origin| {
                    let (parent, target) = (slot % SLOTS / 64, slot % 64);
                    let captured = captures[slot % SLOTS] & self.unspoilt[target][origin];
                    children[len] = positions[parent] ^ captured ^ 1 << origin ^ 1 << target;
                    parents[len] = parent as u8;
                    len += usize::from(captured != 0);
                });
                for &slot in targets {
                    captures[slot as usize % SLOTS] = 0;
                }
                len
            },
        );
    }

    /// Queues words of squares, tagged `MAX_SQUARES * position + the word's first square`.
    #[inline(always)]
    fn find_squares_lacking_a_corner(&self, positions: &[u64], lacking: &mut BitQueue) {
        for (block, ranks) in self.occupied.chunks_exact(self.rows).enumerate() {
            for (position, &pieces) in positions.iter().enumerate() {
                let mut all = Occupied::default();
                for (table, rank) in ranks.iter().zip(pieces.to_le_bytes()) {
                    let entry = table[usize::from(rank)].0.as_flattened();
                    all.0
                        .as_flattened_mut()
                        .iter_mut()
                        .zip(entry)
                        .for_each(|(all, one)| *all |= one);
                }
                for word in 0..WORDS_PER_BLOCK {
                    let [a, b, c, d] = all.0.map(|role| role[word]);
                    let exactly_three = a & b & (c ^ d) | c & d & (a ^ b);
                    let first_square = block * SQUARES_PER_BLOCK + word * 64;
                    lacking.push(exactly_three, MAX_SQUARES * position + first_square);
                }
            }
        }
    }

    /// Fills in `captures` by slot, lists those slots in `targets`, and returns their number.
    #[inline(always)]
    fn collect_captures(
        &self,
        positions: &[u64; BATCH],
        lacking: BitQueue,
        captures: &mut [u64; SLOTS],
        targets: &mut [u64; SLOTS],
    ) -> usize {
        let mut count = 0;
        lacking.drain(|tag, bit| {
            let (position, square) = (tag / MAX_SQUARES % BATCH, (tag + bit) % MAX_SQUARES);
            let target = (self.corners[square] & !positions[position]).trailing_zeros() % 64;
            let slot = 64 * position + target as usize;
            let earlier = captures[slot];
            let opposite = u32::from(self.diagonal_sum[square]) - target;
            captures[slot] = earlier | 1u64.wrapping_shl(opposite);
            targets[count % SLOTS] = slot as u64;
            count += usize::from(earlier == 0);
        });
        count
    }
}
