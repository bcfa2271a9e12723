use serde::{Deserialize, Serialize};

use crate::{AsOptionalText, AsText, GameKind, Puzzle, RuleSet};

/// The fields that open every JSON report on a puzzle.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Header {
    #[serde(with = "AsText")]
    pub game: GameKind,
    pub start: String,
    #[serde(default, with = "AsOptionalText", skip_serializing_if = "Option::is_none")]
    pub rules: Option<RuleSet>,
}

impl From<&Puzzle> for Header {
    fn from(puzzle: &Puzzle) -> Self {
        Self { game: puzzle.kind(), start: puzzle.start(), rules: puzzle.options().rules }
    }
}
