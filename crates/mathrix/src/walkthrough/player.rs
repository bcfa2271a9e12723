//! The fewest discoveries that fill the board, by a breadth-first search over stalls.
//!
//! A *stall* is a set of coins to which no routine equation adds. Putting a coin back never does
//! harm, so a player loses nothing by going on to a stall before making each discovery.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use hiptrix_core::{Game, ones, sort_short};
use hiptrix_equation::table::Effort;

use crate::lines::LineTable;
use crate::rules::restorable_by;
use crate::strings::lacks_one;
use crate::{CoinString, Mathrix};

/// Past so many stalls at one depth, only the fullest are followed. A deal under `classic` has a few dozen.
const MOST_STALLS: usize = 4000;

/// A player who plans backward, with all the routine equations and some of the discoveries.
pub(crate) struct Player<'a> {
    game: &'a Mathrix,
    routine: LineTable,
    /// Easiest first.
    discoveries: &'a [CoinString],
    known: usize,
}

/// A discovery at a stall, and the stall that it leads to.
type Way<'a> = (&'a CoinString, u64);

/// For each stall of a win with the fewest discoveries, the ways on, best first.
pub(super) type Routes<'a> = BTreeMap<u64, Vec<Way<'a>>>;

impl<'a> Player<'a> {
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

    fn ways(&self, stall: u64) -> impl Iterator<Item = Way<'a>> {
        let known = self.discoveries[..self.known].iter();
        known
            .filter(move |string| lacks_one(string.cells, stall))
            .map(move |string| (string, self.by_routine(stall | string.cells)))
    }

    /// Lists the stalls that are first reached with no discovery, with one, and so on until the board
    /// is full, and says whether none was left out. `None` if the player cannot win.
    pub fn depths(&self) -> Option<(Vec<Vec<u64>>, bool)> {
        let full = self.game.start();
        let openings = ones(self.game.goal).map(|index| self.by_routine(1 << index));
        let mut seen = BTreeSet::from_iter(openings);
        let mut stalls: Vec<u64> =
            seen.iter().copied().filter(|&opening| self.by_all(opening) == full).collect();
        let (mut depths, mut is_exact) = (Vec::new(), true);
        while !stalls.is_empty() && !stalls.contains(&full) {
            let reached = stalls.iter().flat_map(|&stall| self.ways(stall)).map(|(_, next)| next);
            let mut next: Vec<u64> = reached.filter(|&next| seen.insert(next)).collect();
            if next.len() > MOST_STALLS {
                next.sort_by_key(|stall| Reverse(stall.count_ones()));
                for dropped in next.split_off(MOST_STALLS) {
                    seen.remove(&dropped);
                }
                is_exact = false;
            }
            depths.push(std::mem::replace(&mut stalls, next));
        }
        stalls.contains(&full).then_some((depths, is_exact))
    }

    /// `None` if the player cannot win.
    pub(super) fn routes(&self) -> Option<Routes<'a>> {
        let full = self.game.start();
        let mut routes = BTreeMap::from([(full, Vec::new())]);
        // The hardest discovery still to come, and all of them together, from each stall one deeper.
        let mut ahead = BTreeMap::from([(full, (0, 0))]);
        for stalls in self.depths()?.0.iter().rev() {
            let burden = |(string, next): &Way| -> Option<(Effort, Effort)> {
                let (hardest, total) = ahead.get(next)?;
                let effort = string.discovery()?;
                Some((effort.max(*hardest), effort + total))
            };
            let mut here = BTreeMap::new();
            for &stall in stalls {
                let mut ways: Vec<Way> =
                    self.ways(stall).filter(|way| burden(way).is_some()).collect();
                sort_short(&mut ways, burden);
                if let Some(least) = ways.first().and_then(burden) {
                    here.insert(stall, least);
                    routes.insert(stall, ways);
                }
            }
            ahead = here;
        }
        Some(routes)
    }
}
