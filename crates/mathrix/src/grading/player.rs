//! A simulated player, who follows Rodeffer's advice: clear the edge first, and stay connected.
//! After a fatal move the player plays on until stuck, undoes it, and is wary of that coin.

use hiptrix_core::score::{BIT, draw, log2};
use hiptrix_core::{Dice, Game, ones};
use hiptrix_equation::table::Effort;

use crate::Mathrix;

/// With so few coins left, the player sees to the end.
const FORESIGHT: u32 = 5;

/// A move is so many times less appealing if it leaves two coins with no equation, or was fatal before.
const CAUTION: u64 = 16;
const WARINESS: u64 = 256;

/// The time to find an equation, in sixteenths of the time to see two equal coins. Seven more effort is twice as long.
pub(super) fn time_to_find(effort: Effort) -> u64 {
    [16, 18, 20, 22, 24, 26, 29][usize::from(effort % 7)] << (effort / 7)
}

/// How strongly a move draws the player, who doubts it by the factor `doubt`.
fn appeal(effort: Effort, open_sides: u32, doubt: u64) -> u64 {
    // This is large, so that the divisions below keep their precision.
    const SCALE: u64 = 1 << 32;
    // A player who is choosing among moves leans only gently toward the easier equations.
    let ease = SCALE / time_to_find(effort / 3);
    // The edge is cleared first: each side with no neighbour makes a coin four times as appealing.
    let exposure = 4u64.pow(open_sides);
    ease / doubt * exposure
}

/// A board is at most six wide in rows of eight bits, so nothing wraps onto another coin.
fn beside(coins: u64) -> u64 {
    coins << 1 | coins >> 1 | coins << 8 | coins >> 8
}

fn is_connected(coins: u64) -> bool {
    let mut reached = coins & coins.wrapping_neg();
    let mut before = 0;
    while reached != before {
        before = reached;
        reached = reached | beside(reached) & coins;
    }
    reached == coins
}

pub(super) struct Player<'a> {
    game: &'a Mathrix,
    finishes: u64,
}

impl<'a> Player<'a> {
    pub fn new(game: &'a Mathrix) -> Self {
        let finishes = ones(game.finishes()).map(|cell| 1 << cell);
        Self { game, finishes: finishes.filter(|&coin| game.meets_goal(coin)).sum() }
    }

    pub fn can_win(&self, coins: u64) -> bool {
        let mut untried = self.finishes & coins;
        while untried != 0 {
            let regrown = self.game.regrown(untried & untried.wrapping_neg(), coins);
            if regrown == coins {
                return true;
            }
            // What one finish brings back can bring back no more than it does.
            untried &= !regrown;
        }
        false
    }

    /// The position after each move that the player might make, with its appeal.
    fn options(&self, coins: u64, once_fatal: u64) -> Vec<(u64, u64)> {
        let mut options = Vec::new();
        let mut seen = 0;
        for string in self.game.equations().iter().filter(|string| string.cells & !coins == 0) {
            for coin in ones(string.cells & !seen).map(|cell| 1 << cell) {
                let after = coins ^ coin;
                if !is_connected(after) || after.count_ones() < FORESIGHT && !self.can_win(after) {
                    continue;
                }
                let open_sides = 4 - (beside(coin) & after).count_ones();
                let is_stranding = (after & !self.game.removable(after)).count_ones() > 1;
                let caution = if is_stranding { CAUTION } else { 1 };
                let wariness = if once_fatal & coin != 0 { WARINESS } else { 1 };
                options.push((after, appeal(string.cost, open_sides, caution * wariness)));
            }
            seen |= string.cells;
        }
        options
    }

    /// Wins the deal, and calls `on_setback` with the position after each fatal move on the way.
    fn play(&self, index: u64, mut on_setback: impl FnMut(u64)) {
        let mut dice = Dice::new(0, index);
        let mut coins = self.game.start();
        let mut once_fatal = 0;
        let mut options = self.options(coins, once_fatal);
        while let Some(after) = draw(&mut dice, &options) {
            if self.can_win(after) {
                coins = after;
                options = self.options(coins, once_fatal);
            } else {
                once_fatal |= coins ^ after;
                options.retain(|&(other, _)| other != after);
                on_setback(after);
            }
        }
    }

    /// The fatal moves in so many games.
    pub fn setbacks(&self, games: u64) -> u64 {
        let mut setbacks = 0;
        (0..games).for_each(|index| self.play(index, |_| setbacks += 1));
        setbacks
    }

    /// For each fatal move in so many games, the moves made after it before the player is stuck.
    pub fn moves_in_vain(&self, games: u64) -> Vec<usize> {
        let mut dice = Dice::new(1, 0);
        let mut lengths = Vec::new();
        for index in 0..games {
            self.play(index, |lost| {
                let play_on = |&coins: &u64| draw(&mut dice, &self.options(coins, 0));
                lengths.push(std::iter::successors(Some(lost), play_on).count() - 1);
            });
        }
        lengths
    }

    /// The bits of luck that random play needs. Knuth's estimate: play only winning moves, and multiply
    /// their shares.
    pub fn luck_at_random(&self, games: u64) -> u64 {
        let chance = |index| {
            let mut dice = Dice::new(0, index);
            let mut coins = self.game.start();
            let mut luck = 0;
            loop {
                let mut moves = self.game.legal(coins);
                let all = log2(moves.len() as u64);
                moves.retain(|&(_, after)| self.can_win(after));
                let Some(&(_, after)) = dice.pick(&moves) else { break };
                coins = after;
                luck = luck + all - log2(moves.len() as u64);
            }
            libm::exp2(-(luck as f64) / BIT as f64)
        };
        (-libm::log2((0..games).map(chance).sum::<f64>() / games as f64) * BIT as f64) as u64
    }
}
