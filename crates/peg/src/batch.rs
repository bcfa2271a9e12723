//! Peg jumps for a batch of positions.
//!
//! Three cells in a line allow a jump if the middle has a peg and exactly one end has. Whichever
//! end that is, the jump inverts all three cells.

use hiptrix_core::{Board, Kernel, Successors};

const BATCH: usize = Successors::BATCH;
pub(crate) const FILE_H: u64 = 0x8080_8080_8080_8080;
/// A line along a rank, and one along a file, from their lowest cell.
const LINES: [u64; 2] = [0b111, 0x01_01_01];

/// Gives a function from the pegs to the lowest cells of the lines that allow a jump: along the ranks,
/// and along the files.
pub(crate) fn jump_finder(board: &Board) -> impl Fn(u64) -> [u64; 2] + use<> {
    let starts = |stride: u32| board.full() & board.full() >> stride & board.full() >> (2 * stride);
    let (in_ranks, in_files) = (starts(1) & !(FILE_H | FILE_H >> 1), starts(8));
    #[inline(always)]
    move |pegs| {
        [in_ranks & pegs >> 1 & (pegs ^ pegs >> 2), in_files & pegs >> 8 & (pegs ^ pegs >> 16)]
    }
}

/// Leaves in `out` the bitboard after each jump from the first `count` positions.
pub(crate) fn generate(
    kernel: Kernel,
    board: &Board,
    positions: &[u64; BATCH],
    count: usize,
    out: &mut Successors,
) {
    let find_jumps = jump_finder(board);
    kernel.run(
        #[inline(always)]
        move || {
            let mut jumps = [[0; 2]; BATCH];
            for (jumps, &pegs) in jumps.iter_mut().zip(positions) {
                *jumps = find_jumps(pegs);
            }
            out.fill_from_bits::<2, { 2 * BATCH }>(
                kernel,
                &mut jumps[..count],
                |parent, axis, lowest| positions[parent] ^ LINES[axis] << lowest,
            );
        },
    );
}
