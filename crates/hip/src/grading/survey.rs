//! Exact facts about every position below a start, and how the simulated player fares from each.

use hiptrix_core::Game;
use hiptrix_core::score::{BIT, CERTAIN, Chance, log2, points};
use hiptrix_core::solver::{DEFAULT_MEMORY, fewest_pieces_kept};
use hiptrix_notation::Step;
use rustc_hash::FxHashMap;

use super::player::{Sight, Tilt, time_to_move};
use crate::Hip;

/// The most pieces for which every game is followed. It takes up to a second or so.
const MOST_PIECES: u8 = 14;
/// The bits of time that score nothing: about those of two plain moves.
const FLOOR: u64 = 8 * BIT + BIT / 2;

#[derive(Clone, Copy, Default)]
pub(super) struct Outlook {
    /// The chance that the simulated player wins.
    pub chance: Chance,
    /// The chance that play at random wins. A sample does not measure it.
    pub luck: Chance,
    /// What one of the player's games takes, on average.
    pub time: u64,
}

impl Outlook {
    /// Scores the time that the player needs to win, starting again after each loss.
    pub fn score(self) -> u32 {
        points(log2(self.time) + log2(CERTAIN) - log2(self.chance), FLOOR)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Findings {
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
    pub facts: Findings,
}

impl Choice {
    /// A weight in proportion to the player's wins that begin with this move.
    pub fn share(&self) -> u64 {
        self.appeal * self.facts.outlook.chance
    }

    /// The tilt that no win that begins with this move can do without.
    pub fn tilt(&self) -> Tilt {
        self.sight.tilt.max(self.facts.tilt)
    }

    pub fn wins(&self) -> bool {
        self.facts.solutions > 0
    }
}

pub(super) struct Survey<'a> {
    game: &'a Hip,
    known: FxHashMap<u64, Findings>,
    most_known: usize,
}

impl<'a> Survey<'a> {
    /// Suits a bred puzzle, which has so few pieces that it never fills the usual memory.
    pub fn new(game: &'a Hip) -> Self {
        Self::within(game, DEFAULT_MEMORY)
    }

    /// Forgets positions to keep within so many bytes, which costs time but changes no finding.
    pub fn within(game: &'a Hip, memory: u64) -> Self {
        // A map's slots are a power of two, seven in eight get used, and growing takes half as much again.
        let slots =
            (memory.min(1 << 32) * 2 / 3 / (size_of::<(u64, Findings)>() as u64 + 1)).max(8);
        Self { game, known: FxHashMap::default(), most_known: 7 << (slots.ilog2() - 3) }
    }

    fn forget_half(&mut self) {
        let pieces = |&position: &u64| self.game.pieces(position);
        let fewest = fewest_pieces_kept(self.known.keys().map(pieces), self.most_known / 2);
        // Removing in place would leave markers behind, which make the map grow.
        let kept = Vec::from_iter(self.known.drain().filter(|(known, _)| pieces(known) >= fewest));
        self.known.extend(kept);
    }

    pub fn covers(&self, position: u64) -> bool {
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

    pub fn facts(&mut self, position: u64) -> Findings {
        if let Some(&facts) = self.known.get(&position) {
            return facts;
        }
        let choices = self.weigh(position);
        let is_over = choices.is_empty();
        let facts = if is_over { ending(self.game.meets_goal(position)) } else { sum_up(&choices) };
        if self.known.len() == self.most_known {
            self.forget_half();
        }
        self.known.insert(position, facts);
        facts
    }
}

fn ending(is_won: bool) -> Findings {
    let chance = if is_won { CERTAIN } else { 0 };
    let outlook = Outlook { chance, luck: chance, time: 0 };
    Findings { outlook, solutions: is_won.into(), longest: 0, shortest: 0, tilt: Tilt::Upright }
}

/// Sums come before divisions, so the order of the moves changes nothing.
fn sum_up(choices: &[Choice]) -> Findings {
    let sum = |part: fn(&Choice) -> u64| choices.iter().map(part).sum::<u64>();
    let appeal = sum(|choice| choice.appeal);
    let winning = choices.iter().filter(|choice| choice.wins());
    Findings {
        outlook: Outlook {
            chance: sum(Choice::share) / appeal,
            luck: sum(|choice| choice.facts.outlook.luck) / choices.len() as u64,
            time: time_to_move(sum(|choice| choice.sight.visibility))
                + sum(|choice| choice.appeal * choice.facts.outlook.time) / appeal,
        },
        solutions: sum(|choice| choice.facts.solutions),
        longest: 1 + choices.iter().map(|choice| choice.facts.longest).max().unwrap_or(0),
        shortest: 1 + winning.clone().map(|choice| choice.facts.shortest).min().unwrap_or(0),
        tilt: winning.map(Choice::tilt).min().unwrap_or(Tilt::Upright),
    }
}
