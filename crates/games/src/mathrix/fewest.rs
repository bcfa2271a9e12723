//! The fewest coins that a game can leave: the smallest set from which the deal regrows.
//!
//! When regrowth stalls, some equation must be the next to be completed, and all but one of its
//! missing coins must have been left on the board. So the search branches on equations, cheapest
//! total first, and handles apart the regions that share no equation.

use std::collections::{BTreeMap, HashSet};

use super::Mathrix;
use crate::Game;
use crate::bits::ones;

pub struct Fewest {
    /// A position that ends a game.
    pub coins: u64,
    /// The budget did not run out.
    pub proven: bool,
    /// The positions examined.
    pub searched: u64,
}

/// Coins left on the board, and all that regrow from them.
#[derive(Clone, Copy)]
struct Attempt {
    left: u64,
    regrown: u64,
}

impl Mathrix {
    pub fn fewest(&self, budget: u64) -> Fewest {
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
        let nothing = Attempt { left: 0, regrown: 0 };
        let (mut by_size, mut seen) = (BTreeMap::from([(0, vec![nothing])]), HashSet::new());
        while let Some((size, mut attempts)) = by_size.pop_first() {
            if let Some(done) = attempts.iter().find(|attempt| attempt.regrown == region) {
                return done.left;
            }
            attempts.retain(|attempt| seen.insert(attempt.regrown));
            attempts.sort_by_key(|attempt| attempt.regrown.count_zeros());
            for attempt in attempts {
                if tally.searched >= budget {
                    tally.proven = false;
                    return self.greedily(nothing, region);
                }
                for next in self.continuations(attempt, region) {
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

    fn greedily(&self, attempt: Attempt, region: u64) -> u64 {
        let gain_per_coin = |next: &Attempt| {
            60 * (next.regrown ^ attempt.regrown).count_ones()
                / (next.left ^ attempt.left).count_ones()
        };
        self.continuations(attempt, region)
            .max_by_key(gain_per_coin)
            .map_or(attempt.left, |next| self.greedily(next, region))
    }

    fn continuations(&self, attempt: Attempt, region: u64) -> impl Iterator<Item = Attempt> {
        let gaps =
            self.equations.iter().map(move |string| string.cells & region & !attempt.regrown);
        gaps.filter(|&gap| gap != 0).map(move |gap| Attempt {
            left: attempt.left | gap & (gap - 1),
            regrown: self.regrown(attempt.regrown | gap, region),
        })
    }
}
