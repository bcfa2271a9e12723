//! The forward sweep over an array of all subsets, for games in which nearly all are reachable.
//!
//! It serves a game whose key is its set of pieces, which starts with all of them, and whose move
//! removes any one member of a complete *group*. The low bits of a set index a cache-sized block,
//! and the high bits choose the block. Blocks with equally many high bits do not feed one another,
//! so they run in parallel, and only two such levels are held at once.

use std::array::from_fn;

use hiptrix_core::{Kernel, Key, ones};
use hiptrix_exec::local::thread_pool;
use hiptrix_exec::{Result, huge_pages};
use rayon::prelude::*;

use super::{KeyGame, LayerTotals, small};
use crate::CountError;

const BLOCK_BITS: u32 = 14;
/// More threads would mostly wait, and their own memory would pass the cap.
const MIN_BLOCKS_PER_THREAD: usize = 4;
/// An *octet* is the neighbouring sets that vector instructions handle together.
const OCTET: usize = 8;
const OCTET_BITS: u32 = OCTET.ilog2();
const MAX_PIECES: u32 = 26;
/// There are at most n! orders of n removals, and 20! is the last that fits in 64 bits. The sets
/// this far from the start are the *frontier*, from which [`small`] goes on in 128 bits.
const SAFE_REMOVALS: u32 = 20;
// A block's moves are tallied in 16 bits for each place in an octet.
const _: () = assert!(MAX_PIECES << (BLOCK_BITS - OCTET_BITS) < 1 << 16);

/// For each set of an octet, the ways to reach it. Sums wrap only below the frontier, where they are
/// not used.
type Ways = [u64; OCTET];
/// For each set of an octet, the pieces for which it holds the rest of some group. Such a piece may
/// be removed from the set, or, if it is missing, may just have been.
type Loose = [u32; OCTET];

/// Whether sets of so many pieces can be counted here within `memory`.
pub fn fits(pieces: u32, memory: u64) -> bool {
    // Two levels are at most half of a large array, at 8 bytes a set. The rest is for the frontier.
    (OCTET_BITS..=MAX_PIECES).contains(&pieces) && (5 << pieces) + (32 << 20) <= memory
}

/// The exact part of the result, and the sets from which 128 bits are needed.
#[derive(Default)]
struct BlockTotals {
    layers: [LayerTotals; MAX_PIECES as usize + 1],
    frontier: Vec<(Key, u128)>,
}

impl BlockTotals {
    fn absorb(&mut self, other: Self) -> Result<(), CountError> {
        self.frontier.extend(other.frontier);
        self.layers.iter_mut().zip(&other.layers).try_for_each(|(layer, part)| layer.absorb(part))
    }
}

pub fn layers(
    game: &dyn KeyGame,
    groups: &[Key],
    threads: usize,
    kernel: Kernel,
) -> Result<Vec<LayerTotals>> {
    let sweep = DenseSweep::new(game, groups);
    let mut levels = vec![Vec::new(); sweep.high_bits as usize + 1];
    for high in 0..1u32 << sweep.high_bits {
        levels[(sweep.high_bits - high.count_ones()) as usize].push(high);
    }
    let widest = levels[levels.len() / 2].len();
    let threads = threads.min(widest.div_ceil(MIN_BLOCKS_PER_THREAD));
    let level_bytes = widest * sweep.octets_per_block() * size_of::<Ways>();
    let mut current = huge_pages(level_bytes)?;
    let mut previous = huge_pages(level_bytes)?;
    let pool = thread_pool(threads)?;
    let mut total = BlockTotals::default();
    let mut highs_above = &[][..];
    for highs in &levels {
        let above = Level { highs: highs_above, ways: bytemuck::cast_slice(&previous) };
        let blocks =
            bytemuck::cast_slice_mut(&mut current).par_chunks_mut(sweep.octets_per_block());
        let solve = |loose: &mut Vec<Loose>, (ways, &high)| {
            kernel.run(
                #[inline(always)]
                || sweep.block(high, &above, loose, ways),
            )
        };
        let tallies: Vec<BlockTotals> = pool.install(|| {
            let space = || vec![Loose::default(); sweep.octets_per_block()];
            blocks.zip(highs).map_init(space, solve).collect::<Result<_>>()
        })?;
        tallies.into_iter().try_for_each(|tally| total.absorb(tally))?;
        std::mem::swap(&mut current, &mut previous);
        highs_above = highs;
    }
    let upper = (0..).zip(total.layers).map(|(pieces, layer)| LayerTotals { pieces, ..layer });
    let mut layers: Vec<LayerTotals> = upper.filter(|layer| layer.positions > 0).collect();
    layers.reverse();
    layers.extend(
        small::layers_from(game, &total.frontier, usize::MAX, kernel)?.into_iter().flatten(),
    );
    Ok(layers)
}

/// The blocks with equally many high bits, in ascending order.
struct Level<'a> {
    highs: &'a [u32],
    ways: &'a [Ways],
}

struct DenseSweep<'a> {
    game: &'a dyn KeyGame,
    /// For each piece of each group: the least octet of the whole array that holds the rest of the
    /// group, and the sets there that do.
    seeds: Vec<(usize, Loose)>,
    low_bits: u32,
    high_bits: u32,
}

impl<'a> DenseSweep<'a> {
    fn new(game: &'a dyn KeyGame, groups: &[Key]) -> Self {
        let seed = |group: Key, piece: usize| {
            let rest = group as usize ^ 1 << piece;
            (rest / OCTET, from_fn(|set| u32::from((rest % OCTET) & !set == 0) << piece))
        };
        let seeds =
            groups.iter().flat_map(|&group| ones(group).map(move |piece| seed(group, piece)));
        let low_bits = game.bits_in_a_key().min(BLOCK_BITS);
        Self { game, seeds: seeds.collect(), low_bits, high_bits: game.bits_in_a_key() - low_bits }
    }

    #[inline(always)]
    fn octets_per_block(&self) -> usize {
        1 << (self.low_bits - OCTET_BITS)
    }

    /// Fills `ways`: each set, largest first, sums those of the sets one move before it.
    #[inline(always)]
    fn block(
        &self,
        high: u32,
        above: &Level,
        loose: &mut [Loose],
        ways: &mut [Ways],
    ) -> Result<BlockTotals> {
        let octets = self.octets_per_block();
        self.find_loose(high, loose);
        let parent = |bit: usize| {
            let place = above.highs.partition_point(|&other| other < high | 1 << bit);
            (self.low_bits + bit as u32, &above.ways[place * octets..][..octets])
        };
        let parents: Vec<_> = ones((!high % (1 << self.high_bits)).into()).map(parent).collect();
        for octet in (0..octets).rev() {
            // With masks as wide as the counts, the sums stay in vector registers.
            let mut sum = Ways::default();
            let wide = loose[octet].map(u64::from);
            for &(piece, parent) in &parents {
                sum = add_where_loose(sum, &parent[octet], &wide, piece);
            }
            for bit in ones((!octet % octets) as u64) {
                let piece = OCTET_BITS + bit as u32;
                sum = add_where_loose(sum, &ways[octet | 1 << bit], &wide, piece);
            }
            ways[octet] = sum;
            let holds_start = parents.is_empty() && octet == octets - 1;
            if holds_start {
                ways[octet][OCTET - 1] = 1;
            }
            settle(&mut ways[octet], &loose[octet]);
        }
        self.tally(high, ways, loose)
    }

    /// Each piece is entered at the least octet where it is loose, then spread to the larger.
    #[inline(always)]
    fn find_loose(&self, high: u32, loose: &mut [Loose]) {
        let either = |a: Loose, b: &Loose| from_fn(|set| a[set] | b[set]);
        let octets = loose.len();
        let index_bits = loose.len().ilog2();
        loose.fill(Loose::default());
        for (octet, seed) in &self.seeds {
            if octet >> index_bits & !(high as usize) == 0 {
                loose[octet & (octets - 1)] = either(loose[octet & (octets - 1)], seed);
            }
        }
        for bit in 0..index_bits {
            for pair in loose.chunks_exact_mut(2 << bit) {
                let (without, with) = pair.split_at_mut(1 << bit);
                with.iter_mut()
                    .zip(without)
                    .for_each(|(with, without)| *with = either(*with, without));
            }
        }
    }

    #[inline(always)]
    fn tally(&self, high: u32, ways: &[Ways], loose: &[Loose]) -> Result<BlockTotals> {
        let mut tally = BlockTotals::default();
        let frontier_size = self.game.bits_in_a_key().saturating_sub(SAFE_REMOVALS);
        // By an octet's least size, and the place in it: positions in the high half, moves in the low.
        let mut counts = [[0u32; OCTET]; 32];
        for (octet, (ways, loose)) in (high * ways.len() as u32..).zip(ways.iter().zip(loose)) {
            let first = octet << OCTET_BITS;
            let least_size = octet.count_ones();
            let reached: [u32; OCTET] = from_fn(|n| u32::from(ways[n] != 0).wrapping_neg());
            let removable: [u32; OCTET] = from_fn(|n| loose[n] & (first + n as u32));
            let counts = &mut counts[least_size as usize % 32];
            *counts = from_fn(|n| counts[n] + (reached[n] & (1 << 16 | removable[n].count_ones())));
            // The first set is a subset of the others: if it has a move, they all have.
            if removable[0] != 0 && least_size > frontier_size {
                continue;
            }
            for (n, set) in (first..).take(OCTET).enumerate().filter(|&(n, _)| ways[n] != 0) {
                if set.count_ones() == frontier_size {
                    tally.frontier.push((set.into(), ways[n].into()));
                } else if set.count_ones() > frontier_size && removable[n] == 0 {
                    let is_goal = self.game.is_goal(set.into());
                    tally.layers[set.count_ones() as usize]
                        .add_dead_end(ways[n].into(), is_goal)?;
                }
            }
        }
        for (least_size, counts) in (0..).zip(counts) {
            for (set, count) in (0u32..).zip(counts) {
                let size = least_size + set.count_ones();
                if count != 0 && size > frontier_size {
                    tally.layers[size as usize].positions += u64::from(count >> 16);
                    tally.layers[size as usize].moves += u64::from(count % (1 << 16));
                }
            }
        }
        Ok(tally)
    }
}

/// Adds the ways of the sets that have `piece` too, where it can be removed from them.
#[inline(always)]
fn add_where_loose(sum: Ways, with_piece: &Ways, loose: &[u64; OCTET], piece: u32) -> Ways {
    let allowed = |set: usize| ((loose[set] << (63 - piece)) as i64 >> 63) as u64;
    from_fn(|set| sum[set].wrapping_add(with_piece[set] & allowed(set)))
}

/// The moves between the sets of one octet, largest set first.
#[inline(always)]
fn settle(ways: &mut Ways, loose: &Loose) {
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
    for (set, piece_mask) in MOVES {
        let passed =
            std::hint::select_unpredictable(loose[set] as usize & piece_mask != 0, ways[set], 0);
        ways[set ^ piece_mask] = ways[set ^ piece_mask].wrapping_add(passed);
    }
}
