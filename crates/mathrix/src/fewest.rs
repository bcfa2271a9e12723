//! The fewest coins that a game can leave: the smallest set from which the deal regrows.
//!
//! When regrowth stalls, some equation must be the next to be completed, and all but one of its
//! missing coins must have been left on the board. So the search branches on equations, cheapest
//! total first, and handles apart the regions that share no equation.

use std::collections::{BTreeMap, HashSet};

use hiptrix_core::{Game, ones};

use crate::Mathrix;

pub(crate) struct Fewest {
    /// A position that ends a game.
    pub coins: u64,
    /// The budget did not run out.
    pub proven: bool,
    /// The positions examined.
    pub searched: u64,
}

/// Coins left on the board, and all that regrow from them.
#[derive(Clone, Copy)]
struct Candidate {
    left: u64,
    regrown: u64,
}

impl Mathrix {
    pub(crate) fn fewest(&self, budget: u64) -> Fewest {
        let mut fewest = Fewest { coins: 0, proven: true, searched: 0 };
        let mut rest = self.start();
        while rest != 0 {
            let region = self.region_of(1 << rest.trailing_zeros());
            rest ^= region;
            fewest.coins |= if region.is_power_of_two() {
                region
            } else {
                self.fewest_in(region, budget, &mut fewest)
            };
        }
        // Only an unproven set can still have a move.
        while let Some(coin) = ones(self.removable.of(fewest.coins)).next() {
            fewest.coins ^= 1 << coin;
        }
        fewest
    }

    fn region_of(&self, coins: u64) -> u64 {
        let linked = self.equations.iter().filter(|string| string.cells & coins != 0);
        let wider = linked.fold(coins, |region, string| region | string.cells);
        if wider == coins { coins } else { self.region_of(wider) }
    }

    fn fewest_in(&self, region: u64, budget: u64, tally: &mut Fewest) -> u64 {
        let nothing = Candidate { left: 0, regrown: 0 };
        let mut by_size = BTreeMap::from([(0, vec![nothing])]);
        let mut seen = HashSet::new();
        while let Some((size, mut candidates)) = by_size.pop_first() {
            if let Some(done) = candidates.iter().find(|candidate| candidate.regrown == region) {
                return done.left;
            }
            candidates.retain(|candidate| seen.insert(candidate.regrown));
            candidates.sort_by_key(|candidate| candidate.regrown.count_zeros());
            for candidate in candidates {
                if tally.searched >= budget {
                    tally.proven = false;
                    return self.greedily(nothing, region);
                }
                for next in self.continuations(candidate, region) {
                    tally.searched += 1;
                    if next.regrown == region && next.left.count_ones() == size + 1 {
                        return next.left;
                    }
                    by_size.entry(next.left.count_ones()).or_default().push(next);
                }
            }
        }
        unreachable!("every coin of a region is in an equation, so regrowth can always go on")
    }

    fn greedily(&self, candidate: Candidate, region: u64) -> u64 {
        let gain_per_coin = |next: &Candidate| {
            60 * (next.regrown ^ candidate.regrown).count_ones()
                / (next.left ^ candidate.left).count_ones()
        };
        self.continuations(candidate, region)
            .max_by_key(gain_per_coin)
            .map_or(candidate.left, |next| self.greedily(next, region))
    }

    fn continuations(&self, candidate: Candidate, region: u64) -> impl Iterator<Item = Candidate> {
        let gaps =
            self.equations.iter().map(move |string| string.cells & region & !candidate.regrown);
        gaps.filter(|&gap| gap != 0).map(move |gap| Candidate {
            left: candidate.left | gap & (gap - 1),
            regrown: self.regrown(candidate.regrown | gap, region),
        })
    }
}
