//! What makes a deal worth playing.

use std::ops::RangeInclusive;

use hiptrix_core::Game;
use hiptrix_core::grade::Grade;
use hiptrix_core::score::distance;
use hiptrix_equation::table::{self, Effort};
use hiptrix_equation::{Finder, RuleSet};
use hiptrix_notation::{Grid, Size};

use super::is_for_schools;
use super::variety::{Features, tricks_of_string};
use super::work::Work;
use crate::walkthrough::{FAIR, Walkthrough};
use crate::{Deal, Mathrix};

const UNSOLVABLE: u32 = 1000;
/// These weigh an unmet wish against points of score.
const PER_DISCOVERY: u32 = 20;
const PER_FLAW: u32 = 4;
/// At most so many moves in a hundred may be `n=n`.
const EQUAL_PAIRS: usize = 34;
/// Only a deal of 0, 2 and 4 has another ending than `1=1` under `sums`, and three values touch more often.
const EQUAL_PAIRS_IF_EVEN: usize = 40;
/// It takes three pairs to fill a second rank, so a board of under ten cells is allowed those.
const PAIRS_TO_SPREAD: usize = 3;

#[derive(Clone)]
struct Recipe {
    scores: RangeInclusive<u32>,
    discoveries: RangeInclusive<u32>,
    /// The most that one equation may demand, so that no puzzle hangs on a freak.
    effort: Effort,
}

/// The scores keep clear of the grade below.
static RECIPES: [Recipe; 4] = [
    Recipe { scores: 0..=24, discoveries: 0..=0, effort: 42 },
    Recipe { scores: 29..=44, discoveries: 1..=2, effort: 62 },
    Recipe { scores: 50..=64, discoveries: 2..=4, effort: 68 },
    Recipe { scores: 68..=90, discoveries: 3..=u32::MAX, effort: FAIR },
];

/// The rules that a puzzle's line keeps to. An easy one needs nothing beyond arithmetic.
fn rules_of_line(rules: RuleSet, grade: Grade) -> RuleSet {
    if grade == Grade::Easy { rules.min(RuleSet::Arithmetic) } else { rules }
}

/// Makes the finder of a puzzle's line. It remembers its work, so keep it for many puzzles.
pub fn finder_for(rules: RuleSet, grade: Grade, whole_numbers: bool) -> Finder {
    let rules = rules_of_line(rules, grade);
    // Children who know only + and − have not met negative numbers.
    let is_whole = whole_numbers || rules == RuleSet::Sums;
    if is_whole { Finder::in_whole_numbers(rules) } else { Finder::new(rules) }
}

pub struct Wishes {
    pub board: Size,
    pub rules: RuleSet,
    pub grade: Grade,
    /// The line is to have none of these tricks, so that the deals of a set differ.
    pub shunned: Features,
}

impl Wishes {
    /// Lays the first coins on the board, rank by rank.
    pub(super) fn deal(&self, coins: impl IntoIterator<Item = u8>) -> Deal {
        let mut coins = coins.into_iter();
        let coins = Grid::from_fn(self.board.rows, self.board.columns, |_| coins.next());
        Deal { coins, rules: self.rules, finish: None }
    }

    fn recipe(&self) -> Recipe {
        let usual = RECIPES[self.grade as usize].clone();
        if !is_for_schools(self.rules) {
            return usual;
        }
        // The discoveries alone decide the grade, so one more would make it the next.
        let least = *usual.discoveries.start();
        let most = if self.grade == Grade::Expert { u32::MAX } else { least };
        Recipe { scores: 0..=u32::MAX, discoveries: least..=most, ..usual }
    }

    pub(super) fn ceiling(&self) -> Effort {
        RECIPES[self.grade as usize].effort
    }

    /// How far a deal is from what is wished. It is zero if the deal will do.
    pub(super) fn miss(&self, deal: &Deal) -> u32 {
        let deal = deal.canonical();
        let plain = self.within_the_grade(&deal);
        let stranded = plain.nearest_miss().map_or(0, |(_, missed)| missed.len() as u32);
        if stranded > 0 {
            return UNSOLVABLE + stranded;
        }
        let game = deal.game();
        let work = Work::of(&game).expect("it can be won with fewer equations");
        let fewest = game.discoveries_beside(&work.walkthrough);
        let recipe = self.recipe();
        let efforts = work.walkthrough.discoveries().map(|step| work.effort_of(step.string));
        let flaws = [
            efforts.filter(|&effort| effort > recipe.effort).count(),
            // A freak would be a short cut.
            work.walkthrough.discoveries().count().saturating_sub(fewest.into()),
            spare_equal_pairs(&game),
            work.walkthrough.repeats(),
            match self.grade {
                _ if self.shunned == 0 => 0,
                Grade::Easy => plain.walkthrough().map_or(0, |line| self.shunned_in(&line)),
                _ => self.shunned_in(&work.walkthrough),
            },
            match self.grade {
                Grade::Easy => work.false_starts.len().saturating_sub(work.good_pairs),
                _ => 0,
            },
        ];
        distance(work.points(), &recipe.scores)
            + PER_DISCOVERY * distance(fewest.into(), &recipe.discoveries)
            + PER_FLAW * flaws.iter().sum::<usize>() as u32
    }

    /// Counts the moves with a shunned trick.
    fn shunned_in(&self, walkthrough: &Walkthrough) -> usize {
        let rules = rules_of_line(self.rules, self.grade);
        let tricks =
            walkthrough.steps.iter().map(|step| tricks_of_string(&step.string.coins, rules));
        tricks.filter(|tricks| tricks & self.shunned != 0).count()
    }

    /// The game with only the equations that this grade may use.
    fn within_the_grade(&self, deal: &Deal) -> Mathrix {
        let rules = rules_of_line(self.rules, self.grade);
        let difficulty = |coins: &[u8]| {
            let difficulty = table::difficulty(coins, rules)?;
            let is_routine = matches!(difficulty, table::Difficulty::Routine(_));
            let is_allowed = is_routine || self.grade > Grade::Easy;
            (is_allowed && table::effort(coins, rules)? <= self.ceiling()).then_some(difficulty)
        };
        Mathrix::judged_by(deal.clone(), &difficulty).expect("the board was checked")
    }
}

/// A group of touching equal coins gives a line one `n=n` fewer than it has coins, at the most. So
/// this bounds every line, and not only the walkthrough's.
fn spare_equal_pairs(game: &Mathrix) -> usize {
    let is_equal_pair = |coins: &[u8]| matches!(coins, [one, other] if one == other);
    let mut groups: Vec<u64> = Vec::new();
    for pair in game.equations().iter().filter(|string| is_equal_pair(&string.coins)) {
        let touching = groups.extract_if(.., |group| *group & pair.cells != 0);
        let joined = touching.fold(pair.cells, |joined, group| joined | group);
        groups.push(joined);
    }
    let pairs: usize = groups.iter().map(|group| group.count_ones() as usize - 1).sum();
    let moves = usize::from(game.pieces(game.start())) - 1;
    let is_even = game.deal().coins.cells().all(|(_, coin)| coin.is_none_or(|coin| coin % 2 == 0));
    let percent = if is_even { EQUAL_PAIRS_IF_EVEN } else { EQUAL_PAIRS };
    pairs.saturating_sub((moves * percent / 100).max(PAIRS_TO_SPREAD))
}
