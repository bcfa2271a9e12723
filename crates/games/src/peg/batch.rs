//! Peg jumps for a batch of positions.
//!
//! Three cells in a line allow a jump if the middle has a peg and exactly one end has. Whichever
//! end that is, the jump inverts all three cells.

use crate::bits::BitQueue;
use crate::{Board, Kernel, Successors};

const BATCH: usize = Successors::BATCH;
pub(super) const FILE_H: u64 = 0x8080_8080_8080_8080;
/// An 8×8 board has 96 lines of three.
const MAX_JUMPS: usize = 96;
/// A line along a rank, and one along a file, from their lowest cell.
const LINES: [u64; 2] = [0b111, 0x01_01_01];

/// Leaves in `out` the bitboard after each jump from the first `count` positions.
pub(super) fn generate(
    kernel: Kernel,
    board: &Board,
    positions: &[u64; BATCH],
    count: usize,
    out: &mut Successors,
) {
    out.make_room(BATCH * MAX_JUMPS);
    let starts = |stride: u32| board.cells & board.cells >> stride & board.cells >> (2 * stride);
    let lines = [(1, starts(1) & !(FILE_H | FILE_H >> 1)), (8, starts(8))];
    let (children, parents) = (&mut out.keys[..], &mut out.parents[..]);
    out.len = kernel.run(
        #[inline(always)]
        move || {
            let mut space = [0; 4 * BATCH];
            let mut jumps = BitQueue::new(&mut space);
            for (parent, &pegs) in positions[..count].iter().enumerate() {
                for (axis, (stride, starts)) in lines.into_iter().enumerate() {
                    jumps.push(
                        starts & pegs >> stride & (pegs ^ pegs >> (2 * stride)),
                        2 * parent + axis,
                    );
                }
            }
            let (mut len, parents) = (0, &mut parents[..children.len()]);
            jumps.drain(|tag, lowest| {
                let parent = tag / 2 % BATCH;
                children[len] = positions[parent] ^ LINES[tag % 2] << lowest;
                parents[len] = parent as u8;
                len += 1;
            });
            len
        },
    );
}
