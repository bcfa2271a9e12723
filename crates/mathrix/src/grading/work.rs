//! The time that a player who plans backward needs for a deal.

use std::cmp::Reverse;

use hiptrix_core::score::{BIT, log2, points};
use hiptrix_core::{Game, sort_short};
use hiptrix_equation::table::{self, Effort};

use crate::strings::{self, lacks_one};
use crate::walkthrough::{PutBack, Walkthrough};
use crate::{CoinString, Mathrix};

/// The bits of time that score nothing.
const FLOOR: u64 = 9 * BIT + BIT / 2;
/// A player who knows the routines finds any of them with no more effort than this.
const PRACTISED: Effort = 24;
/// At a dead end, the player gives each string this much effort before trying another pair.
const EFFORT_BEFORE_GIVING_UP: Effort = 35;

/// The time to find an equation, in sixteenths of the time to see two equal coins. Seven more effort is twice as long.
fn time_to_find(effort: Effort) -> u64 {
    [16, 18, 20, 22, 24, 26, 29][usize::from(effort % 7)] << (effort / 7)
}

/// A deal's walkthrough, with what it takes to find it.
pub(super) struct Work<'a> {
    game: &'a Mathrix,
    pub walkthrough: Walkthrough<'a>,
    /// The cells of each string of three or more coins. A pair needs no trying.
    long_strings: Vec<u64>,
    /// The number of routine pairs from which the board can be filled.
    pub good_pairs: usize,
    /// The routine pairs that fail, the most promising first.
    pub false_starts: Vec<FalseStart>,
}

pub(super) struct FalseStart {
    pub pair: u64,
    /// All the coins that can be put back from it.
    pub reach: u64,
}

impl<'a> Work<'a> {
    /// `None` if the deal cannot be won.
    pub fn of(game: &'a Mathrix) -> Option<Self> {
        let player = game.player()?;
        let strings =
            strings::all(&game.deal().coins, game.board()).into_iter().map(|(cells, _)| cells);
        let is_opening = |string: &&CoinString| {
            string.coins.len() == 2 && string.discovery().is_none() && string.cells & game.goal != 0
        };
        let pairs = game.equations().iter().filter(is_opening).map(|string| string.cells);
        let (good, mut false_starts): (Vec<_>, Vec<_>) = pairs
            .map(|pair| FalseStart { pair, reach: player.by_all(pair) })
            .partition(|start| start.reach == game.start());
        sort_short(&mut false_starts, |start| (Reverse(start.reach.count_ones()), start.reach));
        let long_strings = strings.filter(|cells| cells.count_ones() > 2).collect();
        let walkthrough = game.walkthrough_by(&player)?;
        Some(Self { game, walkthrough, long_strings, good_pairs: good.len(), false_starts })
    }

    /// The strings that would put a coin back, if they were equations.
    pub fn strings_to_try(&self, coins: u64) -> usize {
        self.long_strings.iter().filter(|&&string| lacks_one(string, coins)).count()
    }

    pub fn effort_of(&self, string: &CoinString) -> Effort {
        table::effort(&string.coins, self.game.deal().rules).expect("it is an equation")
    }

    /// Gives ten points for each doubling of the time.
    pub fn points(&self) -> u32 {
        points(log2(self.time()), FLOOR)
    }

    /// The time for the walkthrough's steps, and for the false starts that come first on average.
    fn time(&self) -> u64 {
        let steps: u64 = self.walkthrough.steps.iter().map(|step| self.time_for(step)).sum();
        let in_vain: u64 = self.false_starts.iter().map(|start| self.time_lost(start.reach)).sum();
        steps + in_vain / (self.good_pairs as u64 + 1)
    }

    /// At a stall the player goes round the strings to try, until any that leads on gives way.
    fn time_for(&self, step: &PutBack) -> u64 {
        // This is large, so that the divisions keep their precision.
        const SCALE: u64 = 1 << 40;
        if step.ways.is_empty() {
            return time_to_find(self.effort_of(step.string).min(PRACTISED));
        }
        let rate: u64 = step.ways.iter().map(|&effort| SCALE / time_to_find(effort)).sum();
        self.strings_to_try(step.coins).max(1) as u64 * SCALE / rate
    }

    fn time_lost(&self, reach: u64) -> u64 {
        let growing = u64::from(reach.count_ones() - 2) * time_to_find(PRACTISED);
        growing + self.strings_to_try(reach) as u64 * time_to_find(EFFORT_BEFORE_GIVING_UP)
    }
}
