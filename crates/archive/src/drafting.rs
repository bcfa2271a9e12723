//! Making puzzles that are new to the archive. Nothing here writes to it.

use std::fmt;

use hiptrix_play::{
    GameKind, GenerateOptions, GenerateRequest, GeneratedPuzzle, Grade, PuzzleSet, RuleSet,
    SMALLEST_SET, Size, Variety, features_of,
};
use jiff::ToSpan;
use jiff::civil::Date;

use crate::{Contents, Daily, Error, Settings};

/// A new puzzle must not resemble one that is within so many days of it.
const MEMORY_DAYS: i32 = 365;
/// No two puzzles of one set resemble each other, so larger sets would refuse more than the calendar does.
const MOST_PER_SET: u32 = 256;
/// A recipe has run dry when so many puzzles in a row are too like the archive's.
const MOST_REFUSED: u32 = 500;
/// A large set is varied in itself. For a few days, up to so many more sets of a few deals are made,
/// while every deal at hand would repeat an ending or a trick too often.
const SPARE_SETS: u32 = 5;
const A_FEW: u32 = 3;

/// Runs a request, here or elsewhere, and gives its result.
pub type Generator<'a> =
    &'a mut dyn FnMut(
        &GenerateRequest,
    ) -> Result<PuzzleSet, Box<dyn std::error::Error + Send + Sync>>;

/// What sort of puzzle a day has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Recipe {
    pub game: GameKind,
    pub grade: Grade,
    pub board: Option<Size>,
    pub rules: Option<RuleSet>,
}

/// The supply of some sort of puzzle has run out.
#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error("no new {wanted} was found for {date}")]
pub struct Shortage {
    pub wanted: Recipe,
    pub date: Date,
}

impl Recipe {
    pub(crate) fn on(date: Date, game: GameKind, settings: &Settings) -> Self {
        let (board, rules) = match game {
            GameKind::Hip | GameKind::Peg => (None, None),
            GameKind::Mathrix => (Some(settings.boards.on(date)), Some(settings.rules)),
        };
        Self { game, grade: settings.pattern.on(date), board, rules }
    }

    fn request(self, count: u32, seed: u64) -> GenerateRequest {
        let Self { game, grade, board, rules } = self;
        // Another set with a new seed does more good than a long hunt for this one's last puzzles.
        let budget = Some(200 + 4 * u64::from(count));
        let options = GenerateOptions { count, seed, board, rules, budget, ..Default::default() };
        GenerateRequest { game, grade, options }
    }
}

impl fmt::Display for Recipe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} puzzle", self.grade, self.game)?;
        self.board.map_or(Ok(()), |board| write!(f, " on {board}"))
    }
}

/// Each draft joins the contents, in memory alone, so that the next one differs from it too.
impl Contents {
    fn around(&self, date: Date) -> impl Iterator<Item = &Daily> {
        let span = MEMORY_DAYS.days();
        self.between(date.saturating_sub(span)..=date.saturating_add(span))
    }

    /// Tallies the endings and tricks of the days that are of one sort with a date.
    fn variety(&self, recipe: Recipe, date: Date) -> Variety {
        let is_alike =
            |daily: &&Daily| Recipe::on(daily.date, daily.game(), &self.settings) == recipe;
        self.around(date)
            .filter(is_alike)
            .map(|daily| features_of(&daily.line, recipe.rules))
            .collect()
    }

    fn admits(&self, new: &Daily) -> bool {
        let nearby = self.around(new.date).map(|daily| &daily.start);
        !self.has_class_of(&new.start) && !new.start.resembles_any(nearby)
    }

    /// Makes a puzzle for each date in turn. It fails with a [`Shortage`] if the recipe runs dry.
    pub(crate) fn draft(
        &mut self,
        recipe: Recipe,
        dates: &[Date],
        generate: Generator,
    ) -> Result<Vec<Daily>, Error> {
        let mut drafts = Vec::new();
        let (mut refused, mut spare_sets) = (0, 0);
        let mut left: Vec<(_, GeneratedPuzzle)> = Vec::new();
        while let Some(&next) = dates.get(drafts.len()) {
            if refused >= MOST_REFUSED {
                return Err(Shortage { wanted: recipe, date: next }.into());
            }
            spare_sets += u32::from(!left.is_empty());
            let attempt = refused + MOST_REFUSED * spare_sets;
            let seed = self.derive(&format!("{recipe} {next} {attempt} {}", self.classes.len()));
            let missing = (dates.len() - drafts.len()) as u32;
            let count =
                if left.is_empty() { missing.max(refused).min(MOST_PER_SET) } else { A_FEW };
            let puzzles = generate(&recipe.request(count, seed)).map_err(Error::Generator)?.puzzles;
            // Those that the generator could not find are as good as refused.
            refused += if puzzles.is_empty() && left.is_empty() {
                MOST_REFUSED
            } else {
                count.saturating_sub(puzzles.len() as u32)
            };
            let mut variety = self.variety(recipe, next);
            left.extend(puzzles.into_iter().map(|new| (features_of(&new.line, recipe.rules), new)));
            let made = left.len();
            while let Some(&date) = dates.get(drafts.len()) {
                let excesses = left.iter().map(|&(features, _)| variety.excess(features));
                let Some((excess, best)) = excesses.zip(0..).min() else { break };
                if excess > 0 && spare_sets < SPARE_SETS && dates.len() < SMALLEST_SET as usize {
                    break;
                }
                // Deals with few tricks are the likeliest to be near copies, so a set may lose its balance.
                if excess > 0 && 2 * left.len() < made && dates.len() >= SMALLEST_SET as usize {
                    left.clear();
                    break;
                }
                let (features, GeneratedPuzzle { start, score, line, .. }) = left.remove(best);
                let draft = Daily { date, start, grade: recipe.grade, score, line };
                refused += 1;
                if draft.game() == recipe.game && self.admits(&draft) {
                    variety.add(features);
                    self.classes.insert(draft.start.class());
                    let place = self.dailies.partition_point(|daily| daily.date <= date);
                    self.dailies.insert(place, draft.clone());
                    drafts.push(draft);
                    refused = 0;
                }
            }
        }
        Ok(drafts)
    }
}
