use fearless_simd::Simd;
use fearless_simd::prelude::*;

use crate::squeeze::Squeeze;
use crate::symmetry::{VectorImages, images, symmetries};
use crate::{Board, Kernel, Key, Successors, vectorised};

/// The vectors that are worked on together, so that each one's steps fill the others' waits.
const ABREAST: usize = 4;
/// No kernel has more bitboards in that many vectors.
const WIDEST: usize = 8 * ABREAST;

/// Turns a set of pieces into the key of its class, and back.
///
/// The key is the least image, with the bits that are not cells squeezed out. Images compare as
/// signed numbers, because that is the only 64-bit comparison in AVX2.
#[derive(Clone, Debug)]
pub struct Keys {
    pub board: Board,
    /// Which of the eight symmetries count, in the order of [`images`].
    pub allowed: [bool; 8],
    squeeze: Squeeze,
}

impl Keys {
    /// Uses the symmetries of `board` that leave each set of `fixed` unchanged.
    pub fn new(board: Board, fixed: &[u64]) -> Self {
        Self { board, allowed: symmetries(&board, fixed), squeeze: Squeeze::new(board.cells) }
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
        self.squeeze.pack([pieces])[0]
    }

    #[inline]
    pub fn unpack(&self, key: Key) -> u64 {
        self.squeeze.unpack([key])[0]
    }

    /// The pieces of each key in a batch.
    pub fn unpack_batch(&self, kernel: Kernel, keys: &[Key]) -> [u64; Successors::BATCH] {
        let mut batch = [0; Successors::BATCH];
        batch[..keys.len()].copy_from_slice(keys);
        let used = &mut batch[..keys.len().next_multiple_of(WIDEST)];
        vectorised!(kernel, simd => self.unpack_vectors(simd, used));
        batch
    }

    #[inline(always)]
    fn unpack_vectors<S: Simd>(&self, simd: S, keys: &mut [Key]) {
        for keys in keys.chunks_exact_mut(ABREAST * S::u64s::LEN) {
            store::<S>(self.squeeze.unpack(load(simd, keys)), keys);
        }
    }

    /// Replaces the bitboards that a move generator left in `successors` by their keys.
    pub fn finish(&self, kernel: Kernel, successors: &mut Successors) {
        let padded = successors.len.next_multiple_of(WIDEST);
        successors.make_room(padded);
        let sets = &mut successors.keys[..padded];
        let pieces = &mut successors.pieces[..padded];
        match kernel {
            // Without a byte shuffle, one set at a time is quicker.
            Kernel::Portable => {
                for (set, pieces) in sets.iter_mut().zip(pieces).take(successors.len) {
                    *pieces = set.count_ones() as u8;
                    *set = self.key(*set);
                }
            }
            // The common case gets a loop without tests.
            _ if self.allowed == [true; 8] => {
                vectorised!(kernel, simd => self.finish_vectors(simd, [true; 8], sets, pieces))
            }
            _ => vectorised!(kernel, simd => self.finish_vectors(simd, self.allowed, sets, pieces)),
        }
    }

    #[inline(always)]
    fn finish_vectors<S: Simd>(
        &self,
        simd: S,
        allowed: [bool; 8],
        sets: &mut [u64],
        pieces: &mut [u8],
    ) {
        let images = VectorImages::new(simd, &self.board);
        let width = ABREAST * S::u64s::LEN;
        for (sets, pieces) in sets.chunks_exact_mut(width).zip(pieces.chunks_exact_mut(width)) {
            let mut least = load(simd, sets);
            let [a, b, c, d] = least;
            let counts = a.count_ones().relaxed_narrow(b.count_ones());
            let counts = counts.relaxed_narrow(c.count_ones().relaxed_narrow(d.count_ones()));
            pieces.copy_from_slice(&counts.relaxed_narrow(counts).as_slice()[..width]);
            for least in &mut least {
                *least = images.least(*least, allowed);
            }
            store::<S>(self.squeeze.pack(least), sets);
        }
    }
}

#[inline(always)]
fn load<S: Simd>(simd: S, words: &[u64]) -> [S::u64s; ABREAST] {
    let mut vectors = [S::u64s::splat(simd, 0); ABREAST];
    for (vector, words) in vectors.iter_mut().zip(words.chunks_exact(S::u64s::LEN)) {
        *vector = S::u64s::from_slice(simd, words);
    }
    vectors
}

#[inline(always)]
fn store<S: Simd>(vectors: [S::u64s; ABREAST], words: &mut [u64]) {
    for (vector, words) in vectors.iter().zip(words.chunks_exact_mut(S::u64s::LEN)) {
        vector.store_slice(words);
    }
}
