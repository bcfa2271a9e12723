use serde::{Deserialize, Serialize};

use crate::{GameKind, Puzzle, RuleSet};

/// The fields that open every JSON report on a puzzle.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Header {
    pub game: GameKind,
    pub start: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rules: Option<RuleSet>,
}

impl From<&Puzzle> for Header {
    fn from(puzzle: &Puzzle) -> Self {
        Self { game: puzzle.kind(), start: puzzle.start(), rules: puzzle.options().rules }
    }
}
