//! The Mathrix played backward: coins return, each completing an equation.
//!
//! Putting a coin back never forbids another. So a position can be reached exactly if putting coins
//! back in any order fills the board, and no search is needed to find a line.

use std::ops::Deref;

use hiptrix_core::{Game, Kernel, Key, Successors, ones};
use hiptrix_notation::Cell;

use crate::rules::turn_over_each;
use crate::{Mathrix, Take};

impl Mathrix {
    /// `coins`, with all those of `within` that can be put back.
    pub fn regrown(&self, mut coins: u64, within: u64) -> u64 {
        loop {
            let restorable = self.restorable.of(coins) & within;
            if restorable == 0 {
                return coins;
            }
            coins |= restorable;
        }
    }

    pub fn is_reachable(&self, coins: u64) -> bool {
        self.regrown(coins, self.start()) == self.start()
    }

    /// The cells on which a game can end with one coin, whatever the goal.
    pub fn finishes(&self) -> u64 {
        ones(self.start()).map(|index| 1 << index).filter(|&coin| self.is_reachable(coin)).sum()
    }

    /// Finds the winning line whose hardest equation is easiest, with the rest as easy as may be.
    pub fn simplest_solution(&self) -> Option<Vec<Take>> {
        Some(self.priced_solution()?.into_iter().map(|(take, _)| take).collect())
    }

    /// The same line, with the cost of each move.
    pub fn priced_solution(&self) -> Option<Vec<(Take, u16)>> {
        let lines = ones(self.finishes() & self.goal).map(|index| self.priced_line_to(1 << index));
        let costs = |line: &Vec<(Take, u16)>| {
            line.iter()
                .fold((0, 0), |(max, sum), &(_, cost)| (cost.max(max), sum + u32::from(cost)))
        };
        lines.min_by_key(costs)
    }

    /// A line from the start to a reachable position.
    pub fn line_to(&self, coins: u64) -> Vec<Take> {
        self.priced_line_to(coins).into_iter().map(|(take, _)| take).collect()
    }

    /// Always putting back by the simplest equation uses a hard one only when there is no other way.
    fn priced_line_to(&self, mut coins: u64) -> Vec<(Take, u16)> {
        let mut line = Vec::new();
        while let Some(string) =
            self.equations.iter().find(|string| (string.cells & !coins).is_power_of_two())
        {
            let gap = string.cells & !coins;
            line.push((Take(self.board().cell(gap.trailing_zeros() as usize)), string.cost));
            coins |= gap;
        }
        line.reverse();
        line
    }

    /// The last coin that the goal allows from which most can be put back, and the coins that cannot.
    pub fn nearest_miss(&self) -> Option<(Cell, Vec<Cell>)> {
        let missed = |index: usize| self.start() & !self.regrown(1 << index, self.start());
        let last = ones(self.goal).min_by_key(|&index| missed(index).count_ones())?;
        Some((self.board().cell(last), self.board().cells_in(missed(last)).collect()))
    }
}

/// The backward game, whose solutions are the Mathrix's read in reverse. It has no dead end but the
/// full board, so it meets only winning positions. Its "pieces" are the coins still missing.
pub struct Regrowth<D> {
    game: D,
    first_coins: u64,
}

impl<D: Deref<Target = Mathrix>> Regrowth<D> {
    pub fn new(game: D) -> Self {
        Self { first_coins: game.finishes() & game.goal, game }
    }

    #[inline(always)]
    fn restorable(&self, coins: u64) -> u64 {
        if coins == 0 { self.first_coins } else { self.game.restorable.of(coins) }
    }

    pub fn is_reachable(&self, coins: u64) -> bool {
        ones(self.first_coins & coins).any(|first| self.game.regrown(1 << first, coins) == coins)
    }
}

impl<D: Deref<Target = Mathrix> + Send + Sync> Game for Regrowth<D> {
    type Position = u64;
    type Move = ();

    fn start(&self) -> u64 {
        0
    }

    #[inline]
    fn moves(&self, coins: u64, moves: &mut Vec<((), u64)>) {
        moves.extend(ones(self.restorable(coins)).map(|index| ((), coins | 1 << index)));
    }

    #[inline]
    fn pieces(&self, coins: u64) -> u8 {
        (self.game.start() ^ coins).count_ones() as u8
    }

    fn meets_goal(&self, coins: u64) -> bool {
        coins == self.game.start()
    }

    fn key_bits(&self) -> u32 {
        u64::BITS - self.game.start().leading_zeros()
    }

    #[inline]
    fn key(&self, coins: u64) -> Key {
        coins
    }

    #[inline]
    fn position(&self, key: Key) -> u64 {
        key
    }

    fn expand(&self, kernel: Kernel, parents: &[Key], successors: &mut Successors) {
        kernel.run(
            #[inline(always)]
            || {
                turn_over_each(
                    parents,
                    #[inline(always)]
                    |coins| self.restorable(coins),
                    successors,
                );
                let start = self.game.start();
                let children = &successors.keys[..successors.len];
                for (pieces, coins) in successors.pieces.iter_mut().zip(children) {
                    *pieces = (start ^ coins).count_ones() as u8;
                }
            },
        );
    }
}
