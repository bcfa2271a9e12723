//! A count as a user asks for it, and its result.

use std::ops::Not;

use hiptrix_play::{
    AsOptionalText, AsText, Error, GameKind, GameOptions, Header, Puzzle, RuleSet, bad_input,
};
use serde::{Deserialize, Serialize};

use super::totals::gathered;
use super::{Count, EndingList, Extras, Question, method};
use crate::{Engine, Prepared, Request};

/// Everything that decides a count's result.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct CountRequest {
    #[serde(with = "AsText")]
    game: GameKind,
    position: Option<String>,
    goal: Option<u8>,
    #[serde(default, with = "AsOptionalText")]
    rules: Option<RuleSet>,
    finish: Option<String>,
    marked: Option<String>,
    #[serde(default, skip_serializing_if = "Not::not")]
    winning: bool,
    #[serde(default, skip_serializing_if = "Not::not")]
    by_move: bool,
    #[serde(default, skip_serializing_if = "Not::not")]
    by_length: bool,
    #[serde(default, skip_serializing_if = "Not::not")]
    endings: bool,
    #[serde(default, skip_serializing_if = "Not::not")]
    solutions_only: bool,
}

/// The result of a [`CountRequest`].
#[derive(Clone, Serialize)]
pub struct CountResult {
    #[serde(flatten)]
    pub header: Header,
    #[serde(flatten)]
    pub totals: Totals,
    /// The endings are here, and not among the totals, so that they need not be in memory.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub endings: Option<EndingList>,
}

impl CountResult {
    /// Gives the totals of a full count, with any endings gathered in them.
    pub fn into_count(self) -> Result<Count, Error> {
        let count = self.totals.full().expect("a full count was asked for").clone();
        Ok(Count { endings: self.endings.map(|list| gathered(list.walk())).transpose()?, ..count })
    }
}

/// The answer to each [`Question`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
pub enum Totals {
    SolutionsOnly(SolutionsOnly),
    Full(Count),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SolutionsOnly {
    #[serde(with = "AsText")]
    pub solutions: u128,
}

impl Totals {
    pub fn solutions(&self) -> u128 {
        match self {
            Self::SolutionsOnly(only) => only.solutions,
            Self::Full(count) => count.solutions,
        }
    }

    /// The whole count, unless only the solutions were asked for.
    pub fn full(&self) -> Option<&Count> {
        match self {
            Self::SolutionsOnly(_) => None,
            Self::Full(count) => Some(count),
        }
    }
}

impl CountRequest {
    /// `options` are those that the user gave. A ledger knows its job by them, so they are not tidied.
    pub fn new(puzzle: &Puzzle, options: GameOptions, question: Question) -> Self {
        let Extras { winning, by_move, by_length, endings } = match question {
            Question::SolutionsOnly => Extras::default(),
            Question::Full(extras) => extras,
        };
        let request = Self {
            game: puzzle.kind(),
            position: Some(puzzle.start()),
            goal: options.goal,
            rules: options.rules,
            finish: options.finish.clone(),
            marked: options.marked.clone(),
            winning,
            by_move,
            by_length,
            endings,
            solutions_only: question == Question::SolutionsOnly,
        };
        // Another crate cannot destructure the options, so the compiler would miss a new one.
        assert_eq!(request.options(), options, "a request carries every option");
        request
    }

    fn options(&self) -> GameOptions {
        let mut options = GameOptions::default();
        options.goal = self.goal;
        options.rules = self.rules;
        options.finish = self.finish.clone();
        options.marked = self.marked.clone();
        options
    }

    pub fn puzzle(&self) -> Result<Puzzle, Error> {
        Puzzle::new(self.game, self.position.as_deref(), &self.options())
    }

    pub fn question(&self) -> Result<Question, Error> {
        let Self { winning, by_move, by_length, endings, .. } = *self;
        let extras = Extras { winning, by_move, by_length, endings };
        match self.solutions_only {
            false => Ok(Question::Full(extras)),
            true if extras == Extras::default() => Ok(Question::SolutionsOnly),
            true => Err(bad_input(
                "solutions-only cannot be used with winning, by-move, by-length or endings",
            )),
        }
    }
}

impl Request for CountRequest {
    const KIND: &'static str = "count";

    type Result = CountResult;

    fn prepare(&self, engine: &Engine) -> Result<Prepared<CountResult>, Error> {
        let question = self.question()?;
        Ok(method::prepare(&self.puzzle()?, question, engine))
    }

    fn parse_result(&self, json: &str) -> serde_json::Result<CountResult> {
        let (totals, endings) = if self.solutions_only {
            (Totals::SolutionsOnly(serde_json::from_str(json)?), None)
        } else {
            let mut count: Count = serde_json::from_str(json)?;
            let endings = count.endings.take().map(EndingList::from);
            (Totals::Full(count), endings)
        };
        Ok(CountResult { header: serde_json::from_str(json)?, totals, endings })
    }
}
