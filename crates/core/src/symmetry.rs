//! Rotations and reflections of a bitboard.

use fearless_simd::Simd;
use fearless_simd::prelude::*;
#[cfg(target_arch = "x86_64")]
use fearless_simd::{Avx512, u64x8};

use crate::Board;
use crate::squeeze::Words;

/// The masks and distances of the three swaps that transpose an 8×8 bit matrix.
const TRANSPOSE_SWAPS: [(u64, u32); 3] =
    [(0x00aa_00aa_00aa_00aa, 7), (0x0000_cccc_0000_cccc, 14), (0x0000_0000_f0f0_f0f0, 28)];

/// Says which of the eight [`images`] map the board onto itself, and leave each set of `fixed` as it is.
pub(crate) fn symmetries(board: &Board, fixed: &[u64]) -> [bool; 8] {
    std::array::from_fn(|n| {
        let is_kept = |&set: &u64| images(board, set)[n] == set;
        (n < 4 || board.rows == board.columns) && fixed.iter().chain([&board.cells]).all(is_kept)
    })
}

/// The image of a set under each of the eight symmetries, the identity first. The last four swap files
/// with ranks, and so mean nothing on an oblong board.
#[inline(always)]
pub fn images(board: &Board, set: u64) -> [u64; 8] {
    let a = set;
    let c = transpose(set);
    let b = mirror(board, a);
    let d = mirror(board, c);
    [a, flip(board, a), b, flip(board, b), c, flip(board, c), d, flip(board, d)]
}

/// Gives [`images`] of a vector of sets. A rank is a byte, so a flip only reorders bytes.
pub(crate) struct VectorImages<S: Simd> {
    flip: S::u8s,
    spare_files: u32,
}

impl<S: Simd> VectorImages<S> {
    #[inline(always)]
    pub fn new(simd: S, board: &Board) -> Self {
        let source = |byte: usize| {
            let rank = byte as u8 % 8;
            let first_rank = byte as u8 % 16 - rank;
            first_rank + if rank < board.rows { board.rows - 1 - rank } else { rank }
        };
        Self { flip: S::u8s::from_fn(simd, source), spare_files: (8 - board.columns).into() }
    }

    /// Gives the least of the `allowed` images, as signed numbers.
    #[inline(always)]
    pub fn least(&self, sets: S::u64s, allowed: [bool; 8]) -> S::u64s {
        let mut least = sets.cast_signed();
        for (image, is_allowed) in self.of(sets).into_iter().zip(allowed) {
            if is_allowed {
                least = least.min(image.cast_signed());
            }
        }
        least.cast_unsigned()
    }

    #[inline(always)]
    fn of(&self, sets: S::u64s) -> [S::u64s; 8] {
        let a = sets;
        let (c, c_reversed) = transposed::<S>(sets);
        let b = reverse_ranks::<S>(a) >> self.spare_files;
        let d = c_reversed >> self.spare_files;
        [a, self.flip(a), b, self.flip(b), c, self.flip(c), d, self.flip(d)]
    }

    #[inline(always)]
    fn flip(&self, sets: S::u64s) -> S::u64s {
        sets.bitcast::<S::u8s>().swizzle_dyn_within_blocks(self.flip).bitcast()
    }
}

#[inline(always)]
fn reverse_ranks<S: Simd>(sets: S::u64s) -> S::u64s {
    sets.bitcast::<S::u8s>().reverse_bits().bitcast()
}

/// Gives the transposed sets, as they are and with each rank reversed.
#[inline(always)]
fn transposed<S: Simd>(sets: S::u64s) -> (S::u64s, S::u64s) {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx512) = sets.token().level().as_avx512() {
        let turned = quarter_turn(avx512, u64x8::from_slice(avx512, sets.as_slice()));
        let turned = S::u64s::from_slice(sets.token(), turned.as_slice());
        return (reverse_ranks::<S>(turned), turned);
    }
    let transposed = transpose(sets);
    (transposed, reverse_ranks::<S>(transposed))
}

#[cfg(target_arch = "x86_64")]
fearless_simd::kernel!(
    /// GFNI multiplies bit matrices, and so does in one instruction what takes the swaps fifteen.
    #[inline(always)]
    fn quarter_turn(simd: Avx512, sets: u64x8<Avx512>) -> u64x8<Avx512> {
        let identity = u64x8::splat(simd, 0x8040_2010_0804_0201);
        std::arch::x86_64::_mm512_gf2p8affine_epi64_epi8::<0>(identity.into(), sets.into())
            .simd_into(simd)
    }
);

/// Swaps the files of a bitboard with its ranks, or does so for each one of a vector.
#[inline(always)]
pub fn transpose<W: Words>(mut sets: W) -> W {
    for (mask, distance) in TRANSPOSE_SWAPS {
        let differing = (sets ^ sets >> distance) & mask;
        sets = sets ^ differing ^ differing << distance;
    }
    sets
}

#[inline(always)]
fn mirror(board: &Board, set: u64) -> u64 {
    set.reverse_bits().swap_bytes() >> (8 - board.columns)
}

#[inline(always)]
fn flip(board: &Board, set: u64) -> u64 {
    set.swap_bytes() >> (8 * (8 - board.rows))
}
