use crate::kernel::Kernel;
use crate::symmetry::{Symmetry, images};
use crate::{Board, Key, Successors};

/// Turns a set of pieces into the key of its class, and back.
///
/// The key is the least image, with the bits that are not cells squeezed out. Images compare as
/// signed numbers, because that is the only 64-bit comparison in AVX2.
#[derive(Clone, Debug)]
pub struct Keys {
    pub board: Board,
    /// Which of the eight symmetries count, in the order of [`images`].
    pub allowed: [bool; 8],
    /// Each unbroken stretch of cells, and how far down it moves in a key.
    stretches: Vec<(u64, u32)>,
}

impl Keys {
    /// Uses the symmetries of `board` that leave each set of `fixed` unchanged.
    pub fn new(board: Board, fixed: &[u64]) -> Self {
        let mut stretches = Vec::new();
        let mut rest = board.cells;
        while rest != 0 {
            let stretch = rest & !rest.wrapping_add(1 << rest.trailing_zeros());
            stretches.push((stretch, rest.trailing_zeros() - (board.cells ^ rest).count_ones()));
            rest ^= stretch;
        }
        let allowed = Symmetry::all().map(|symmetry| symmetry.keeps(&board, fixed));
        Self { board, allowed, stretches }
    }

    /// The number of symmetries that count, the identity included.
    #[inline]
    pub fn symmetries(&self) -> usize {
        self.allowed.iter().filter(|&&allowed| allowed).count()
    }

    #[inline]
    pub fn key(&self, pieces: u64) -> Key {
        let images = images(&self.board, pieces).into_iter().zip(self.allowed);
        let candidates = images.map(|(image, allowed)| if allowed { image } else { pieces });
        self.pack(candidates.fold(pieces as i64, |least, image| least.min(image as i64)) as u64)
    }

    /// The number of different images of a set.
    #[inline(always)]
    pub fn class_size(&self, pieces: u64) -> u8 {
        let images = images(&self.board, pieces).into_iter().zip(self.allowed);
        let unchanged = images.filter(|&(image, allowed)| allowed & (image == pieces)).count();
        (self.symmetries() >> unchanged.ilog2()) as u8
    }

    #[inline]
    pub fn pack(&self, pieces: u64) -> Key {
        self.stretches.iter().fold(0, |key, &(stretch, drop)| key | (pieces & stretch) >> drop)
    }

    #[inline]
    pub fn unpack(&self, key: Key) -> u64 {
        self.stretches.iter().fold(0, |pieces, &(stretch, drop)| pieces | key << drop & stretch)
    }

    /// The pieces of each key in a batch.
    #[inline(always)]
    pub fn unpack_batch(&self, kernel: Kernel, keys: &[Key]) -> [u64; Successors::BATCH] {
        let mut batch = [0; Successors::BATCH];
        let positions = &mut batch[..keys.len()];
        positions.copy_from_slice(keys);
        match kernel {
            #[cfg(target_arch = "x86_64")]
            Kernel::Avx2(cpu) => cpu.unpack(self, positions),
            Kernel::Portable => positions.iter_mut().for_each(|key| *key = self.unpack(*key)),
        }
        batch
    }

    /// Replaces the bitboards that a move generator left in `successors` by their keys.
    #[inline(always)]
    pub fn finish(&self, kernel: Kernel, successors: &mut Successors) {
        successors.make_room(successors.len.next_multiple_of(4));
        match kernel {
            #[cfg(target_arch = "x86_64")]
            Kernel::Avx2(cpu) => cpu.finish(self, successors),
            Kernel::Portable => {
                let keys = &mut successors.keys[..successors.len];
                for (key, pieces) in keys.iter_mut().zip(&mut successors.pieces) {
                    *pieces = key.count_ones() as u8;
                    *key = self.key(*key);
                }
            }
        }
    }
}
