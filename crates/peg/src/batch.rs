//! Peg jumps for a batch of positions.
//!
//! Three cells in a line allow a jump if the middle has a peg and exactly one end has. Whichever
//! end that is, the jump inverts all three cells.

use hiptrix_core::{Board, Kernel, Successors};

const BATCH: usize = Successors::BATCH;
pub(crate) const FILE_H: u64 = 0x8080_8080_8080_8080;
/// A line along a rank, and one along a file, from their lowest cell.
const LINES: [u64; 2] = [0b111, 0x01_01_01];

/// Leaves in `out` the bitboard after each jump from the first `count` positions.
pub(crate) fn generate(
    kernel: Kernel,
    board: &Board,
    positions: &[u64; BATCH],
    count: usize,
    out: &mut Successors,
) {
    let starts = |stride: u32| board.full() & board.full() >> stride & board.full() >> (2 * stride);
    let lines = [(1, starts(1) & !(FILE_H | FILE_H >> 1)), (8, starts(8))];
    kernel.run(
        #[inline(always)]
        move || {
            let mut jumps = [[0; 2]; BATCH];
            for (jumps, pegs) in jumps.iter_mut().zip(positions) {
                *jumps = lines.map(|(stride, starts)| {
                    starts & pegs >> stride & (pegs ^ pegs >> (2 * stride))
                });
            }
            out.fill_from_bits::<2, { 2 * BATCH }>(
                kernel,
                &mut jumps[..count],
                |parent, axis, lowest| positions[parent] ^ LINES[axis] << lowest,
            );
        },
    );
}
