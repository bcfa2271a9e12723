//! Exact facts about every position below a start, and how the simulated player fares from each.

use hiptrix_core::score::{BIT, CERTAIN, Chance, draw, log2, points};
use hiptrix_core::{Dice, Game};
use hiptrix_notation::Step;
use rustc_hash::FxHashMap;

use super::player::{Sight, Tilt, time_to_move};
use crate::Hip;

/// The most pieces for which every game is followed. It takes up to a second or so.
const MOST_PIECES: u8 = 14;
/// From a fuller board, so many games are sampled.
const SAMPLED_GAMES: u64 = 400;
/// A sampled game is played down to so many pieces, and the survey takes it from there.
const SAMPLED_DOWN_TO: u8 = 11;
/// The bits of time that score nothing: about those of two plain moves.
const FLOOR: u64 = 8 * BIT + BIT / 2;

#[derive(Clone, Copy, Default)]
pub(super) struct Outlook {
    /// The chance that the simulated player wins.
    pub chance: Chance,
    /// The chance that play at random wins.
    pub luck: Chance,
    /// What one of the player's games takes, on average.
    time: u64,
}

impl Outlook {
    /// Scores the time that the player needs to win, starting again after each loss.
    pub fn score(self) -> u32 {
        points(log2(self.time) + log2(CERTAIN) - log2(self.chance), FLOOR)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Facts {
    pub outlook: Outlook,
    pub solutions: u64,
    /// The moves of the longest game.
    pub longest: u8,
    /// The moves of the shortest solution, and the tilt that no solution can do without.
    pub shortest: u8,
    pub tilt: Tilt,
}

pub(super) struct Choice {
    pub step: Step,
    pub after: u64,
    pub sight: Sight,
    pub appeal: u64,
    pub facts: Facts,
}

impl Choice {
    /// A weight in proportion to the player's wins that begin with this move.
    pub fn share(&self) -> u64 {
        self.appeal * self.facts.outlook.chance
    }

    pub fn wins(&self) -> bool {
        self.facts.solutions > 0
    }
}

pub(super) struct Survey<'a> {
    game: &'a Hip,
    known: FxHashMap<u64, Facts>,
}

impl<'a> Survey<'a> {
    pub fn new(game: &'a Hip) -> Self {
        Self { game, known: FxHashMap::default() }
    }

    fn covers(&self, position: u64) -> bool {
        self.game.pieces(position) <= MOST_PIECES
    }

    pub fn choices(&mut self, position: u64) -> Option<Vec<Choice>> {
        self.covers(position).then(|| self.weigh(position))
    }

    fn weigh(&mut self, position: u64) -> Vec<Choice> {
        let moves = self.game.legal(position);
        let choice = |(step, after)| {
            let sight = Sight::of(self.game, position, step);
            let facts = self.facts(after);
            let appeal = sight.appeal(facts.longest == 0 && facts.solutions == 0);
            Choice { step, after, sight, appeal, facts }
        };
        moves.into_iter().map(choice).collect()
    }

    pub fn facts(&mut self, position: u64) -> Facts {
        if let Some(&facts) = self.known.get(&position) {
            return facts;
        }
        let choices = self.weigh(position);
        let facts = if choices.is_empty() {
            ending(self.game.meets_goal(position))
        } else {
            sum_up(&choices)
        };
        self.known.insert(position, facts);
        facts
    }

    /// The outlook is exact for a position that the survey covers, and otherwise sampled.
    pub fn outlook(&mut self, start: u64) -> Outlook {
        if self.covers(start) {
            return self.facts(start).outlook;
        }
        let games = SAMPLED_GAMES;
        let mut total = Outlook::default();
        for index in 0..games {
            let player = self.descend(start, index, |sight| sight.appeal(false));
            total.luck += self.descend(start, index, |_| 1).luck / games;
            total.chance += player.chance / games;
            total.time += player.time;
        }
        Outlook { time: total.time / games, ..total }
    }

    fn descend(&mut self, mut position: u64, index: u64, appeal: fn(Sight) -> u64) -> Outlook {
        let mut dice = Dice::new(0, index);
        let mut time = 0;
        while self.game.pieces(position) > SAMPLED_DOWN_TO {
            let moves = self.game.legal(position).into_iter();
            let sights: Vec<_> =
                moves.map(|(step, after)| (after, Sight::of(self.game, position, step))).collect();
            let weighted: Vec<_> =
                sights.iter().map(|&(after, sight)| (after, appeal(sight))).collect();
            let Some(after) = draw(&mut dice, &weighted) else { break };
            time += time_to_move(sights.iter().map(|(_, sight)| sight.visibility).sum());
            position = after;
        }
        let rest = self.facts(position).outlook;
        Outlook { time: time + rest.time, ..rest }
    }
}

fn ending(is_won: bool) -> Facts {
    let chance = if is_won { CERTAIN } else { 0 };
    let outlook = Outlook { chance, luck: chance, time: 0 };
    Facts { outlook, solutions: is_won.into(), longest: 0, shortest: 0, tilt: Tilt::Upright }
}

/// Sums come before divisions, so the order of the moves changes nothing.
fn sum_up(choices: &[Choice]) -> Facts {
    let sum = |part: fn(&Choice) -> u64| choices.iter().map(part).sum::<u64>();
    let appeal = sum(|choice| choice.appeal);
    let winning = choices.iter().filter(|choice| choice.wins());
    Facts {
        outlook: Outlook {
            chance: sum(Choice::share) / appeal,
            luck: sum(|choice| choice.facts.outlook.luck) / choices.len() as u64,
            time: time_to_move(sum(|choice| choice.sight.visibility))
                + sum(|choice| choice.appeal * choice.facts.outlook.time) / appeal,
        },
        solutions: sum(|choice| choice.facts.solutions),
        longest: 1 + choices.iter().map(|choice| choice.facts.longest).max().unwrap_or(0),
        shortest: 1 + winning.clone().map(|choice| choice.facts.shortest).min().unwrap_or(0),
        tilt: winning
            .map(|choice| choice.sight.tilt.max(choice.facts.tilt))
            .min()
            .unwrap_or(Tilt::Upright),
    }
}
