//! What no count could beat: making the same moves with no dedup, and streaming the same bytes.

use std::hint::black_box;

use hiptrix_core::{Game, Kernel, Key, Successors};
use hiptrix_exec::huge_pages;
use hiptrix_hip::{FEWEST_PIECES, Hip, STANDARD_START};
use rayon::prelude::*;

use crate::support::seconds;

const MOVES: usize = 293_099_490;
/// What the count writes, and then reads once. `cargo bench --bench cluster` measures it.
const BYTES_PER_POSITION: f64 = 42.5;
/// Far larger than any cache.
const BUFFER_BYTES: usize = 256 << 20;

pub struct Limit {
    game: Hip,
    classes: Vec<Key>,
}

impl Limit {
    /// Lists every class that the standard start reaches. That is not timed.
    pub fn new() -> Self {
        let start = hiptrix_notation::read_pieces(STANDARD_START).expect("a position");
        let game = Hip::new(&start, FEWEST_PIECES).expect("a board");
        let mut layers = vec![Vec::new(); 19];
        let mut classes = Vec::new();
        let mut successors = Successors::default();
        layers[18].push(game.key(game.start()));
        while let Some(mut layer) = layers.pop() {
            layer.par_sort_unstable();
            layer.dedup();
            for batch in layer.chunks(Successors::BATCH) {
                game.expand(Kernel::fastest(), batch, &mut successors);
                for (&key, &pieces) in successors.keys().iter().zip(successors.pieces()) {
                    layers[usize::from(pieces)].push(key);
                }
            }
            // The count meets them in no order, and sorted ones would be kinder to the branch predictor.
            layer.par_sort_unstable_by_key(|key| key.wrapping_mul(0x9e37_79b9_7f4a_7c15));
            classes.extend(layer);
        }
        Self { game, classes }
    }

    /// The seconds to generate and canonicalise every move, on rayon's threads.
    pub fn moving(&self) -> f64 {
        let expand = |successors: &mut Successors, batch| {
            self.game.expand(Kernel::fastest(), batch, successors);
            black_box(successors.keys()).len()
        };
        let batches = || self.classes.par_chunks(Successors::BATCH);
        seconds(1, || {
            assert_eq!(batches().map_init(Successors::default, expand).sum::<usize>(), MOVES)
        })
    }

    /// The seconds to write the count's bytes to memory that is already mapped, and read them back.
    pub fn streaming(&self) -> f64 {
        let mut buffer = huge_pages(BUFFER_BYTES).expect("memory");
        let pass = seconds(4, || {
            buffer.par_chunks_mut(1 << 20).for_each(|part| black_box(part).fill(1));
            let fold = |part: &[u8]| black_box(part).iter().fold(0, |all, byte| all | byte);
            assert_eq!(buffer.par_chunks(1 << 20).map(fold).max(), Some(1));
        });
        pass * BYTES_PER_POSITION * self.classes.len() as f64 / BUFFER_BYTES as f64
    }
}
