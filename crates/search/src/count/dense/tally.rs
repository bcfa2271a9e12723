//! Reads the totals off a finished block.

use std::array::from_fn;

use hiptrix_core::Key;
use serde::{Deserialize, Serialize};

use super::block::Block;
use super::shape::{MAX_PIECES, OCTET};
use crate::CountError;
use crate::count::{KeyGame, LayerTotals};

#[derive(Serialize, Deserialize)]
pub(super) struct Tally {
    /// There is one for each number of pieces, from none up.
    pub layers: Vec<LayerTotals>,
    /// Each goal position that is reached, and the games that end in it.
    pub endings: Vec<(Key, u128)>,
    /// The solutions from the start and from its successors, where there are any.
    pub near_start: Vec<(Key, u128)>,
    /// Their chances of winning, after the sweep of chances.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub chances: Vec<(Key, f64)>,
}

impl Default for Tally {
    fn default() -> Self {
        let layers =
            (0..=MAX_PIECES as u8).map(|pieces| LayerTotals { pieces, ..LayerTotals::default() });
        Self {
            layers: layers.collect(),
            endings: Vec::new(),
            near_start: Vec::new(),
            chances: Vec::new(),
        }
    }
}

impl Tally {
    pub fn absorb(&mut self, other: Self) -> Result<(), CountError> {
        self.endings.extend(other.endings);
        self.near_start.extend(other.near_start);
        self.chances.extend(other.chances);
        self.layers.iter_mut().zip(&other.layers).try_for_each(|(layer, part)| layer.absorb(part))
    }

    /// Counts a block of the forward sweep, and says whether it has any position.
    #[inline(always)]
    pub fn add_reached(&mut self, block: &Block, game: &dyn KeyGame) -> Result<bool, CountError> {
        let is_used = count_by_size(block, |size, positions, moves| {
            self.layers[size].positions += positions;
            self.layers[size].moves += moves;
        });
        for (octet, loose) in block.loose.iter().enumerate() {
            let first = block.first_of(octet);
            // The first set is a subset of the others: if it has a move, they all have.
            if loose[0] & first != 0 {
                continue;
            }
            for (n, set) in (first..=first | 7).enumerate().filter(|&(n, set)| loose[n] & set == 0)
            {
                let ways = block.ways.of(octet, n);
                if ways != 0 {
                    let is_goal = game.is_goal(set.into());
                    self.layers[set.count_ones() as usize].add_dead_end(ways, is_goal)?;
                    self.endings.extend(is_goal.then_some((set.into(), ways)));
                }
            }
        }
        Ok(is_used)
    }

    /// Counts a block of the backward sweep, in which a place is the pieces that are gone, and says
    /// whether it has any winning position.
    #[inline(always)]
    pub fn add_winning(&mut self, block: &Block, near_start: &[Key]) -> bool {
        let shape = block.shape;
        self.near_start.extend(values_of(block, near_start));
        count_by_size(block, |gone, winning, _| {
            self.layers[shape.pieces as usize - gone].winning += winning
        })
    }

    /// Does the same for a block of the sweep of chances.
    #[inline(always)]
    pub fn add_chances(&mut self, block: &Block, near_start: &[Key]) -> bool {
        let chances = values_of(block, near_start);
        self.chances.extend(chances.map(|(key, bits)| (key, f64::from_bits(bits as u64))));
        block.ways.low.iter().any(|octet| *octet != [0; OCTET])
    }
}

/// Gives those of some sets that are in a block of a backward sweep, and have a value there.
fn values_of(block: &Block, keys: &[Key]) -> impl Iterator<Item = (Key, u128)> {
    keys.iter().filter_map(|&key| {
        let place = ((key as u32 ^ block.shape.everything()) ^ block.first) as usize;
        let is_inside = place >> block.shape.block_bits == 0;
        let value = if is_inside { block.ways.of(place / OCTET, place % OCTET) } else { 0 };
        (value > 0).then_some((key, value))
    })
}

/// Calls `add` with each size of place that has ways, their number, and their loose pieces in all.
/// Says whether there was any.
#[inline(always)]
fn count_by_size(block: &Block, mut add: impl FnMut(usize, u64, u64)) -> bool {
    // By an octet's least size, and the place in it: places in the high half, pieces in the low.
    // Fewer than 500 octets of a block have one size, so neither half overflows.
    let mut counts = [[0u32; OCTET]; MAX_PIECES as usize];
    for (octet, (low, loose)) in block.ways.low.iter().zip(block.loose).enumerate() {
        let first = block.first_of(octet);
        let high = if block.shape.is_deep(first) { block.ways.high[octet] } else { [0; OCTET] };
        let has_ways: [u32; OCTET] = from_fn(|n| u32::from(low[n] | high[n] != 0).wrapping_neg());
        let pieces: [u32; OCTET] = from_fn(|n| (loose[n] & (first + n as u32)).count_ones());
        let counts = &mut counts[(first.count_ones() % MAX_PIECES) as usize];
        *counts = from_fn(|n| counts[n] + (has_ways[n] & (1 << 16 | pieces[n])));
    }
    for (least_size, counts) in counts.iter().enumerate() {
        for (n, &count) in counts.iter().enumerate().filter(|&(_, &count)| count != 0) {
            let (places, pieces) = (count >> 16, count % (1 << 16));
            add(least_size + n.count_ones() as usize, places.into(), pieces.into());
        }
    }
    counts.as_flattened().iter().any(|&count| count != 0)
}
