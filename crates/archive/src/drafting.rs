//! Making puzzles that are new to the archive. Nothing here writes to it.

use std::fmt;

use hiptrix_play::{
    GameKind, GenerateOptions, GenerateRequest, GeneratedPuzzle, Grade, PuzzleSet, RuleSet, Size,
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
    fn admits(&self, new: &Daily) -> bool {
        let dates = new.date.saturating_sub(MEMORY_DAYS.days())
            ..=new.date.saturating_add(MEMORY_DAYS.days());
        let nearby = self.between(dates).map(|daily| &daily.start);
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
        let mut refused = 0;
        while let Some(&next) = dates.get(drafts.len()) {
            if refused >= MOST_REFUSED {
                return Err(Shortage { wanted: recipe, date: next }.into());
            }
            let seed = self.derive(&format!("{recipe} {next} {refused} {}", self.classes.len()));
            let missing = (dates.len() - drafts.len()) as u32;
            let count = missing.max(refused).min(MOST_PER_SET);
            let puzzles = generate(&recipe.request(count, seed)).map_err(Error::Generator)?.puzzles;
            // Those that the generator could not find are as good as refused.
            refused += if puzzles.is_empty() {
                MOST_REFUSED
            } else {
                count.saturating_sub(puzzles.len() as u32)
            };
            for GeneratedPuzzle { start, score, line, .. } in puzzles {
                let Some(&date) = dates.get(drafts.len()) else { break };
                let draft = Daily { date, start, grade: recipe.grade, score, line };
                refused += 1;
                if draft.game() == recipe.game && self.admits(&draft) {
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
