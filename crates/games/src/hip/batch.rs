//! Hip's moves for a batch of positions, with no branch that depends on a position.
//!
//! 1. Give each square a bit. Table look-ups, one per rank, tell for all squares at once which
//!    have their first, second, third and fourth corner occupied, and so which lack exactly one.
//! 2. The missing corner of such a square is a *target*: a piece arriving there captures the
//!    opposite corner. Collect the captures of each target.
//! 3. Each piece next to a target can step there. It spoils the squares that it was a corner of.
//!    Two opposite corners fix a square, so that rules out a constant set of captures.
//!    All eight directions are tried at once, and the legal ones kept.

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
const QUEUE_SPACE: usize = 2 * BATCH * MAX_SQUARES / 64;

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
    approaches: Box<[Approaches; 64]>,
}

/// The ways to step onto one target.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(crate) struct Approaches {
    /// Each neighbour's bit, and zero where a cell has fewer than eight.
    pub origins: [u64; 8],
    /// For each origin, the captures that do not need a piece there.
    pub unspoilt: [u64; 8],
}

/// What step 2 hands to step 3.
pub(crate) struct Targets<'a> {
    pub positions: &'a [u64; BATCH],
    pub approaches: &'a [Approaches; 64],
    pub slots: &'a [u64],
    /// By slot. Step 3 clears it for the next batch.
    pub captures: &'a mut [u64; SLOTS],
}

impl Targets<'_> {
    /// For each target: its position's index, that position with the target filled, its captures
    /// and its approaches.
    #[inline(always)]
    pub fn drain(&mut self) -> impl Iterator<Item = (u8, u64, u64, &Approaches)> {
        self.slots.iter().map(|&slot| {
            let slot = slot as usize % SLOTS;
            let (parent, target) = (slot / 64, slot % 64);
            let captures = std::mem::take(&mut self.captures[slot]);
            (parent as u8, self.positions[parent] | 1 << target, captures, &self.approaches[target])
        })
    }

    /// Step 3 without vector instructions. Returns the number of moves.
    fn step(mut self, children: &mut [u64], parents: &mut [u8]) -> usize {
        let mut len = 0;
        for (parent, filled, captures, approaches) in self.drain() {
            for (origin, unspoilt) in approaches.origins.into_iter().zip(approaches.unspoilt) {
                let captured = captures & unspoilt;
                children[len] = filled ^ origin ^ captured;
                parents[len] = parent;
                len += usize::from((filled & origin != 0) & (captured != 0));
            }
        }
        len
    }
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
            approaches: Box::new([Approaches::default(); 64]),
        };
        for (number, square) in squares.all().enumerate() {
            generator.enter(number, square);
        }
        for target in ones(board.cells) {
            let approaches = &mut generator.approaches[target];
            for (n, origin) in ones(squares.neighbours(target)).enumerate() {
                let spoilt =
                    squares.at(target).iter().filter(|square| square.others >> origin & 1 == 1);
                approaches.origins[n] = 1 << origin;
                approaches.unspoilt[n] = !spoilt.fold(0, |set, square| set | square.opposite());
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
        // Step 3 writes up to eight entries past the last move.
        out.make_room(BATCH * MAX_STEPS + 8);
        out.scratch.resize(2 * SLOTS + QUEUE_SPACE, 0);
        let (captures, rest) = out.scratch.split_first_chunk_mut().expect("room for the captures");
        let (slots, queue) = rest.split_first_chunk_mut().expect("room for the slots");
        let target_count = kernel.run(
            #[inline(always)]
            || {
                let mut lacking = BitQueue::new(&mut queue[..QUEUE_SPACE]);
                self.find_squares_lacking_a_corner(&positions[..count], &mut lacking);
                self.collect_captures(positions, lacking, captures, slots)
            },
        );
        let targets = Targets {
            positions,
            approaches: &self.approaches,
            slots: &slots[..target_count],
            captures,
        };
        out.len = match kernel {
            #[cfg(target_arch = "x86_64")]
            Kernel::Avx2(cpu) => cpu.step(targets, &mut out.keys, &mut out.parents),
            Kernel::Portable => targets.step(&mut out.keys, &mut out.parents),
        };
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
