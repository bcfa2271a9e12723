//! The fewest discoveries that fill the board, by a breadth-first search over stalls.
//!
//! A *stall* is a set of coins to which no routine equation adds. Putting a coin back never does
//! harm, so a player loses nothing by going on to a stall before making each discovery.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use hiptrix_core::{Game, ones};
use hiptrix_equation::table::Effort;

use crate::lines::LineTable;
use crate::rules::restorable_by;
use crate::strings::lacks_one;
use crate::{CoinString, Mathrix};

/// Past so many stalls at one depth, only the fullest are followed. A deal under `classic` has a few dozen.
const MOST_STALLS: usize = 4000;

/// A player who plans backward, with all the routine equations and some of the discoveries.
pub(crate) struct Planner<'a> {
    game: &'a Mathrix,
    routine: LineTable,
    /// Easiest first.
    discoveries: &'a [CoinString],
    known: usize,
}

/// A discovery at a stall, and the stall that it leads to.
type Way<'a> = (&'a CoinString, u64);

/// For each stall of a win with the fewest discoveries, the ways on, best first.
pub(super) struct Routes<'a>(BTreeMap<u64, Vec<Way<'a>>>);

impl<'a> Routes<'a> {
    pub fn has(&self, stall: u64) -> bool {
        self.0.contains_key(&stall)
    }

    /// The best way out of a stall, and the effort of each.
    pub fn out_of(&self, stall: u64) -> (&'a CoinString, Vec<Effort>) {
        let ways = &self.0[&stall];
        (ways[0].0, ways.iter().filter_map(|(string, _)| string.discovery()).collect())
    }
}

/// The stalls that are first reached with no discovery, with one, and so on up to the full board.
struct Depths {
    stalls: Vec<Vec<u64>>,
    is_exact: bool,
}

impl<'a> Planner<'a> {
    /// Knows no discovery yet.
    pub fn new(game: &'a Mathrix) -> Self {
        let routine = game.equations.partition_point(|string| string.discovery().is_none());
        let (routine, discoveries) = game.equations.split_at(routine);
        Self { game, routine: LineTable::new(routine, restorable_by), discoveries, known: 0 }
    }

    pub fn learn_up_to(&mut self, most: Effort) {
        self.known = self.discoveries.partition_point(|string| string.discovery() <= Some(most));
    }

    /// The stall that routine equations lead to.
    pub fn by_routine(&self, coins: u64) -> u64 {
        self.routine.closure(coins, self.game.start())
    }

    /// All that the player can put back.
    pub fn by_all(&self, coins: u64) -> u64 {
        let mut stall = self.by_routine(coins);
        while let Some((_, next)) = self.ways(stall).next() {
            stall = next;
        }
        stall
    }

    /// The first stall from each last coin that the goal allows. Those of a pair's two coins are one.
    pub fn openings(&self) -> BTreeSet<u64> {
        ones(self.game.goal).map(|index| self.by_routine(1 << index)).collect()
    }

    fn ways(&self, stall: u64) -> impl Iterator<Item = Way<'a>> {
        let known = self.discoveries[..self.known].iter();
        known
            .filter(move |string| lacks_one(string.cells, stall))
            .map(move |string| (string, self.by_routine(stall | string.cells)))
    }

    fn depths(&self) -> Option<Depths> {
        let full = self.game.start();
        let mut seen = self.openings();
        let mut stalls: Vec<u64> =
            seen.iter().copied().filter(|&opening| self.by_all(opening) == full).collect();
        let mut depths = Depths { stalls: Vec::new(), is_exact: true };
        while !stalls.is_empty() && !stalls.contains(&full) {
            let reached = stalls.iter().flat_map(|&stall| self.ways(stall)).map(|(_, next)| next);
            let mut next: Vec<u64> = reached.filter(|&next| seen.insert(next)).collect();
            if next.len() > MOST_STALLS {
                next.sort_by_key(|stall| Reverse(stall.count_ones()));
                for dropped in next.split_off(MOST_STALLS) {
                    seen.remove(&dropped);
                }
                depths.is_exact = false;
            }
            depths.stalls.push(std::mem::replace(&mut stalls, next));
        }
        stalls.contains(&full).then_some(depths)
    }

    /// `None` if the player cannot win, or if the search had to leave stalls out.
    pub fn fewest(&self) -> Option<u8> {
        let depths = self.depths().filter(|depths| depths.is_exact)?;
        Some(depths.stalls.len() as u8)
    }

    /// `None` if the player cannot win.
    pub(super) fn routes(&self) -> Option<Routes<'a>> {
        let full = self.game.start();
        let mut routes = BTreeMap::from([(full, Vec::new())]);
        // The hardest discovery still to come, and all of them together, from each stall one deeper.
        let mut ahead = BTreeMap::from([(full, (0, 0))]);
        for stalls in self.depths()?.stalls.iter().rev() {
            let burden = |(string, next): &Way| -> Option<(Effort, Effort)> {
                let (hardest, total) = ahead.get(next)?;
                let effort = string.discovery()?;
                Some((effort.max(*hardest), effort + total))
            };
            let mut here = BTreeMap::new();
            for &stall in stalls {
                let mut ways: Vec<Way> =
                    self.ways(stall).filter(|way| burden(way).is_some()).collect();
                ways.sort_by_key(burden);
                if let Some(least) = ways.first().and_then(burden) {
                    here.insert(stall, least);
                    routes.insert(stall, ways);
                }
            }
            ahead = here;
        }
        Some(Routes(routes))
    }
}
