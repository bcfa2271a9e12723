//! The Mathrix played backward: coins return, each completing an equation.
//!
//! Putting a coin back never forbids another. So a position can be reached exactly if putting coins
//! back in any order fills the board, and no search is needed to find a line.

use hiptrix_core::{Game, Kernel, Key, Successors, ones};
use hiptrix_notation::Cell;

use crate::lines::LineTable;
use crate::rules::turn_over_each;
use crate::strings::lacks_one;
use crate::{CoinString, Mathrix, Take};

impl Mathrix {
    /// `coins`, with all those of `within` that can be put back.
    pub(crate) fn regrown(&self, coins: u64, within: u64) -> u64 {
        self.restorable.closure(coins, within)
    }

    pub fn is_reachable(&self, coins: u64) -> bool {
        self.regrown(coins, self.start()) == self.start()
    }

    /// The cells on which a game can end with one coin, whatever the goal.
    pub fn finishes(&self) -> u64 {
        ones(self.start()).map(|index| 1 << index).filter(|&coin| self.is_reachable(coin)).sum()
    }

    /// A line from the start to a reachable position.
    pub(crate) fn line_to(&self, mut coins: u64) -> Vec<Take> {
        let mut line = Vec::new();
        while let Some(string) = self.next_to_restore(coins) {
            line.push(self.take_of(string.cells & !coins));
            coins |= string.cells;
        }
        line.reverse();
        line
    }

    /// The simplest string that puts a coin back.
    pub fn next_to_restore(&self, coins: u64) -> Option<&CoinString> {
        self.equations.iter().find(|string| lacks_one(string.cells, coins))
    }

    pub fn take_of(&self, coin: u64) -> Take {
        Take(self.board().cell(coin.trailing_zeros() as usize))
    }

    /// The last coin that the goal allows from which most can be put back, and the coins that cannot.
    pub(crate) fn nearest_miss(&self) -> Option<(Cell, Vec<Cell>)> {
        let missed = |index: usize| self.start() & !self.regrown(1 << index, self.start());
        let last = ones(self.goal).min_by_key(|&index| missed(index).count_ones())?;
        Some((self.board().cell(last), self.board().cells_in(missed(last)).collect()))
    }
}

/// The backward game, whose solutions are the Mathrix's read in reverse. It has no dead end but the
/// full board, so it meets only winning positions. Its "pieces" are the coins still missing.
pub struct Regrowth {
    restorable: LineTable,
    full: u64,
    first_coins: u64,
}

impl Regrowth {
    pub fn new(game: &Mathrix) -> Self {
        let first_coins = game.finishes() & game.goal;
        Self { restorable: game.restorable.clone(), full: game.start(), first_coins }
    }

    #[inline(always)]
    fn restorable(&self, coins: u64) -> u64 {
        if coins == 0 { self.first_coins } else { self.restorable.of(coins) }
    }

    pub fn is_reachable(&self, coins: u64) -> bool {
        let regrows = |first: usize| self.restorable.closure(1 << first, coins) == coins;
        ones(self.first_coins & coins).any(regrows)
    }
}

impl Game for Regrowth {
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
        (self.full ^ coins).count_ones() as u8
    }

    fn meets_goal(&self, coins: u64) -> bool {
        coins == self.full
    }

    fn key_bits(&self) -> u32 {
        u64::BITS - self.full.leading_zeros()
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
                    kernel,
                    parents,
                    #[inline(always)]
                    |coins| self.restorable(coins),
                    successors,
                );
                let full = self.full;
                let children = &successors.keys[..successors.len];
                for (pieces, coins) in successors.pieces.iter_mut().zip(children) {
                    *pieces = (full ^ coins).count_ones() as u8;
                }
            },
        );
    }
}
