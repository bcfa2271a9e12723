//! The forward sweep over an array of all subsets, for games in which nearly all are reachable.
//!
//! It serves a game whose key is its set of pieces, which starts with all of them, and whose move
//! removes any one member of a complete *group*. The low bits of a set index a cache-sized block,
//! and the high bits choose the block. Blocks with equally many high bits do not feed one another,
//! so they run in parallel, and only two such levels are held at once.

use hiptrix_games::{Game, Kernel, Key};
use parking_lot::Mutex;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::{Layer, small};
use crate::Result;
use crate::local::thread_pool;

const BLOCK_BITS: u32 = 12;
/// Sets handled together without vector instructions.
const CELL: usize = 8;
/// There are at most n! orders of n removals, and 20! is the last that fits in 64 bits.
const SAFE_REMOVALS: u32 = 20;

/// Whether sets of so many pieces can be counted here within `memory`.
pub fn fits(pieces: u32, memory: u64) -> bool {
    // Two neighbouring levels are at most half of a large array, at 12 bytes a set.
    (CELL.ilog2()..=26).contains(&pieces) && (6 << pieces) + (32 << 20) <= memory
}

#[derive(Default)]
struct Block {
    ways: Vec<u64>,
    removable: Vec<u32>,
}

/// The exact part of the result, and the sets from which 128 bits are needed.
#[derive(Default)]
struct Tally {
    layers: [Layer; 27],
    frontier: Vec<(Key, u128)>,
}

pub fn layers<G: Game>(
    game: &G,
    groups: &[Key],
    threads: usize,
    kernel: Kernel,
) -> Result<Vec<Layer>> {
    let pieces = game.key_bits();
    let sweep =
        Sweep { game, groups, pieces, low_bits: pieces.min(BLOCK_BITS), spare: Mutex::default() };
    let high_bits = pieces - sweep.low_bits;
    let (pool, mut total) = (thread_pool(threads)?, Tally::default());
    let mut above = FxHashMap::default();
    for level in (0..=high_bits).rev() {
        let highs: Vec<u32> =
            (0..1u32 << high_bits).filter(|high| high.count_ones() == level).collect();
        let solve = |&high: &u32| {
            kernel.run(
                #[inline(always)]
                || sweep.block(high, &above),
            )
        };
        let solved: Vec<_> = pool.install(|| highs.par_iter().map(solve).collect::<Result<_>>())?;
        sweep.spare.lock().extend(above.drain().map(|(_, block)| block));
        for (high, (block, tally)) in highs.into_iter().zip(solved) {
            above.insert(high, block);
            total
                .layers
                .iter_mut()
                .zip(&tally.layers)
                .try_for_each(|(total, part)| total.absorb(part))?;
            total.frontier.extend(tally.frontier);
        }
    }
    let upper = (0..).zip(total.layers).map(|(pieces, layer)| Layer { pieces, ..layer });
    let mut layers: Vec<Layer> = upper.filter(|layer| layer.positions > 0).collect();
    layers.reverse();
    layers.extend(
        small::layers_from(game, &total.frontier, usize::MAX, kernel)?.into_iter().flatten(),
    );
    Ok(layers)
}

struct Sweep<'a, G> {
    game: &'a G,
    groups: &'a [Key],
    pieces: u32,
    low_bits: u32,
    /// Blocks to use again, as fresh memory is slow to fault in.
    spare: Mutex<Vec<Block>>,
}

impl<G: Game> Sweep<'_, G> {
    #[inline(always)]
    fn block(&self, high: u32, above: &FxHashMap<u32, Block>) -> Result<(Block, Tally)> {
        let Block { mut ways, removable } = self.spare.lock().pop().unwrap_or_default();
        let removable = self.removable(high, removable);
        ways.clear();
        ways.resize(1 << self.low_bits, 0);
        if above.is_empty() {
            ways[(1 << self.low_bits) - 1] = 1;
        }
        for bit in (0..self.pieces - self.low_bits).filter(|bit| high >> bit & 1 == 0) {
            let parent = &above[&(high | 1 << bit)];
            pour(&mut ways, &parent.ways, &parent.removable, self.low_bits + bit);
        }
        // Going down, a stretch of 2^b sets is final just before the stretch below it needs it.
        for start in (0..ways.len()).step_by(CELL).rev() {
            settle_cell(&mut ways[start..start + CELL], &removable[start..start + CELL]);
            if start > 0 {
                let (bit, (below, done)) = (start.trailing_zeros(), ways.split_at_mut(start));
                pour(&mut below[start - (1 << bit)..], done, &removable[start..], bit);
            }
        }
        let block = Block { ways, removable };
        self.tally(high, &block).map(|tally| (block, tally))
    }

    /// Each group is entered at the least set that holds it, then spread to the larger sets.
    #[inline(always)]
    fn removable(&self, high: u32, mut removable: Vec<u32>) -> Vec<u32> {
        removable.clear();
        removable.resize(1 << self.low_bits, 0);
        for &group in
            self.groups.iter().filter(|&&group| group >> self.low_bits & !Key::from(high) == 0)
        {
            let low = group as usize % removable.len();
            for within in (0..CELL).filter(|within| (low % CELL) & !within == 0) {
                removable[low / CELL * CELL + within] |= group as u32;
            }
        }
        let cells = removable.as_chunks_mut::<CELL>().0;
        for bit in 0..cells.len().ilog2() {
            for pair in cells.chunks_exact_mut(2 << bit) {
                let (without, with) = pair.split_at_mut(1 << bit);
                for (with, without) in with.iter_mut().zip(without) {
                    *with = std::array::from_fn(|n| with[n] | without[n]);
                }
            }
        }
        removable
    }

    #[inline(always)]
    fn tally(&self, high: u32, block: &Block) -> Result<Tally> {
        let (mut tally, frontier_size) =
            (Tally::default(), self.pieces.saturating_sub(SAFE_REMOVALS));
        // By size: the positions in the high half, and their moves in the low.
        let mut counts = [0u64; 32];
        for (set, (&ways, &removable)) in
            (high << self.low_bits..).zip(block.ways.iter().zip(&block.removable))
        {
            let size = set.count_ones();
            counts[size as usize % 32] +=
                u64::from(ways != 0) * (1 << 32 | u64::from(removable.count_ones()));
            if (removable == 0 || size == frontier_size) && ways != 0 && size >= frontier_size {
                if size == frontier_size {
                    tally.frontier.push((set.into(), ways.into()));
                } else {
                    let is_goal = self.game.meets_goal(self.game.position(set.into()));
                    tally.layers[size as usize].add_dead_end(ways.into(), is_goal)?;
                }
            }
        }
        for (layer, counts) in tally.layers.iter_mut().zip(counts).skip(frontier_size as usize + 1)
        {
            (layer.positions, layer.moves) = (counts >> 32, counts % (1 << 32));
        }
        Ok(tally)
    }
}

/// Passes on the ways of each set from which `bit` can be removed. Sums wrap only below the
/// frontier, where they are not used.
#[inline(always)]
fn pour(children: &mut [u64], ways: &[u64], removable: &[u32], bit: u32) {
    let parents = ways.as_chunks::<CELL>().0.iter().zip(removable.as_chunks::<CELL>().0);
    for (children, (ways, removable)) in children.as_chunks_mut::<CELL>().0.iter_mut().zip(parents)
    {
        let allowed = |n: usize| i64::from((removable[n] << (31 - bit)) as i32 >> 31) as u64;
        *children = std::array::from_fn(|n| children[n].wrapping_add(ways[n] & allowed(n)));
    }
}

/// The moves between the sets of one cell, largest set first.
#[inline(always)]
fn settle_cell(ways: &mut [u64], removable: &[u32]) {
    const MOVES: [(usize, usize); 12] = [
        (7, 1),
        (7, 2),
        (7, 4),
        (6, 2),
        (6, 4),
        (5, 1),
        (5, 4),
        (3, 1),
        (3, 2),
        (4, 4),
        (2, 2),
        (1, 1),
    ];
    for (set, piece) in MOVES {
        let passed =
            std::hint::select_unpredictable(removable[set] as usize & piece != 0, ways[set], 0);
        ways[set ^ piece] = ways[set ^ piece].wrapping_add(passed);
    }
}
