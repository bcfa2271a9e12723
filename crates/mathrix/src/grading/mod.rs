//! How hard people find a deal, and how to breed one of a wanted grade.

mod builder;
mod reasons;
mod shuffler;
mod variety;
mod wishes;
mod work;

use std::collections::HashSet;

use hiptrix_core::grade::{Grade, Grading, grading, scores_of};
use hiptrix_equation::{Finder, RuleSet, table};
use hiptrix_notation::Removal;

use crate::walkthrough::{PutBack, Walkthrough};
use crate::{Deal, Mathrix};
pub use builder::Builder;
pub use shuffler::{MOST_CELLS, Shuffler};
pub use variety::{Features, SMALLEST_SET, Variety, features_of, tricks_to_shun};
pub use wishes::{Wishes, finder_for};
use work::Work;

/// This fits the usual range of points into one grade.
const POINTS_PER_SCHOOL_SCORE: u32 = 4;

/// The times are those of adults, so under the rules for schools the discoveries decide the grade.
fn is_for_schools(rules: RuleSet) -> bool {
    rules <= RuleSet::Arithmetic
}

/// Keeps a deal's points to the grades that its discoveries allow: with none it is easy, with one
/// medium, and with two at most hard.
fn score_of(work: &Work, discoveries: u8, rules: RuleSet) -> u32 {
    let hardest = Grade::ALL.get(usize::from(discoveries)).copied().unwrap_or(Grade::Expert);
    let (least, most) = scores_of(hardest).into_inner();
    match is_for_schools(rules) && hardest > Grade::Easy {
        true => (least + work.points() / POINTS_PER_SCHOOL_SCORE).min(most),
        false => work.points().clamp(*scores_of(hardest.min(Grade::Medium)).start(), most),
    }
}

impl Mathrix {
    /// The fewest discoveries, or those of the walkthrough where that is all that is known.
    fn discoveries_beside(&self, walkthrough: &Walkthrough) -> u8 {
        self.fewest_discoveries().unwrap_or(walkthrough.discoveries().count() as u8)
    }

    /// Gives `None` if the deal cannot be solved. The reasons speak of the line that `solve` gives.
    pub fn grade(&self) -> Option<Grading> {
        Some(grading(self.deal().score()?, reasons::reasons(self, &Work::of(self)?)))
    }
}

impl Deal {
    fn game(&self) -> Mathrix {
        Mathrix::new(self.clone()).expect("the deal was checked")
    }

    fn canonical(&self) -> Self {
        let marked = self.coins.map(|cell, coin| (coin, Some(cell) == self.finish)).canonical();
        let finish = marked.cells().find(|(_, (_, is_finish))| *is_finish).map(|(cell, _)| cell);
        Self { coins: marked.map(|_, (coin, _)| coin), rules: self.rules, finish }
    }

    /// Gives `None` if the deal cannot be solved. Its rotations and reflections score alike.
    pub fn score(&self) -> Option<u32> {
        let game = self.canonical().game();
        let work = Work::of(&game)?;
        Some(score_of(&work, game.discoveries_beside(&work.walkthrough), self.rules))
    }

    /// The win that its grade is about, as a generated deal has it. `None` if there is no win.
    pub fn graded_line(&self) -> Option<Vec<Removal>> {
        let game = self.game();
        let walkthrough = game.walkthrough()?;
        let is_easy = walkthrough.discoveries().next().is_none();
        let grade = if is_easy { Grade::Easy } else { Grade::Medium };
        let has_a_plainer_line = is_easy || self.rules == RuleSet::Sums;
        let plainer =
            has_a_plainer_line.then(|| self.line(&mut finder_for(self.rules, grade, false)));
        let steps = walkthrough.steps.iter().rev();
        plainer
            .flatten()
            .or_else(|| Some(steps.map(|step| game.removal(step.string, step.take)).collect()))
    }

    /// Whether its walkthrough needs one discovery twice.
    pub fn repeats_itself(&self) -> bool {
        self.game().walkthrough().is_some_and(|walkthrough| walkthrough.repeats() > 0)
    }

    /// A line in equations that `finder` finds, unless its discoveries would differ from those that
    /// the deal's grade quotes.
    pub fn line(&self, finder: &mut Finder) -> Option<Vec<Removal>> {
        let game = self.within_reach_of(finder)?;
        let walkthrough = game.walkthrough()?;
        let mut write = |step: &PutBack| {
            let (equation, _) = finder.simplest(&step.string.coins).expect("it was found before");
            Removal { equation: Some(equation.to_string()), cell: step.take.0 }
        };
        let graded = self.game();
        let quoted = graded.walkthrough()?;
        let quoted = quoted.discoveries().map(|step| graded.removal(step.string, step.take));
        let agrees = walkthrough.discoveries().map(&mut write).eq(quoted);
        agrees.then(|| walkthrough.steps.iter().rev().map(write).collect())
    }

    /// Drops the strings for which `finder` has no equation, until its walkthrough needs none of them. The
    /// finder is slow beside the table, so it is asked only about the strings of a walkthrough.
    fn within_reach_of(&self, finder: &mut Finder) -> Option<Mathrix> {
        let rules = finder.rules();
        let mut dropped: HashSet<Vec<u8>> = HashSet::new();
        loop {
            let difficulty =
                |coins: &[u8]| table::difficulty(coins, rules).filter(|_| !dropped.contains(coins));
            let game = Mathrix::judged_by(self.clone(), &difficulty).ok()?;
            let steps = game.walkthrough()?.steps;
            match steps.iter().find(|step| finder.simplest(&step.string.coins).is_none()) {
                Some(step) => dropped.insert(step.string.coins.clone()),
                None => return Some(game),
            };
        }
    }
}
