//! The JSON API. The comments on its handlers and types are its OpenAPI description.

pub(crate) mod daily;
pub(crate) mod hints;
pub(crate) mod play;
pub(crate) mod puzzles;

use axum::Json;
use axum::extract::rejection::JsonRejection;
use hiptrix_play::{Error, GameKind, GameOptions, Puzzle, RuleSet, Start};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::Entry;

/// With the rejection in hand, a bad body gets a JSON error like any other.
type Body<T> = Result<Json<T>, JsonRejection>;

#[derive(Clone, Copy, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
#[schema(as = Game)]
pub(crate) enum GameName {
    Hip,
    Mathrix,
}

impl From<GameName> for GameKind {
    fn from(game: GameName) -> Self {
        match game {
            GameName::Hip => Self::Hip,
            GameName::Mathrix => Self::Mathrix,
        }
    }
}

impl From<GameKind> for GameName {
    fn from(game: GameKind) -> Self {
        match game {
            GameKind::Hip | GameKind::Peg => Self::Hip,
            GameKind::Mathrix => Self::Mathrix,
        }
    }
}

impl GameName {
    fn kind(self) -> GameKind {
        GameKind::from(self)
    }
}

/// A puzzle, with no solution.
#[derive(Serialize, ToSchema)]
#[schema(as = Puzzle)]
pub(crate) struct Card {
    /// Permanent. It holds the game, the position and the rules.
    id: String,
    /// `YYYY-MM-DD`, for a released daily puzzle.
    date: Option<String>,
    game: GameName,
    /// The rows, top first, joined by `/`.
    position: String,
    /// For The Mathrix: sums, arithmetic, powers, classic or open.
    rules: Option<String>,
    /// For a released daily puzzle: easy, medium, hard or expert.
    grade: Option<String>,
}

impl From<&Start> for Card {
    fn from(start: &Start) -> Self {
        let game = start.game().into();
        let rules = start.rules().map(|rules| rules.to_string());
        Self { id: start.id(), date: None, game, position: start.position(), rules, grade: None }
    }
}

impl From<&Entry> for Card {
    fn from(Entry { date, start, grade }: &Entry) -> Self {
        let date = date.map(|date| date.to_string());
        Self { date, grade: grade.map(|grade| grade.to_string()), ..start.into() }
    }
}

/// A position in play.
#[derive(Deserialize, ToSchema)]
#[schema(as = Board)]
pub(crate) struct PositionRequest {
    game: GameName,
    /// As the command line takes it, or an id.
    position: String,
    /// For The Mathrix. The default is classic.
    rules: Option<String>,
}

impl PositionRequest {
    fn puzzle(&self) -> Result<Puzzle, Error> {
        let options =
            GameOptions { rules: rule_set(self.rules.as_deref())?, ..GameOptions::default() };
        Puzzle::new(self.game.kind(), Some(&self.position), &options)
    }
}

fn rule_set(name: Option<&str>) -> Result<Option<RuleSet>, Error> {
    name.map(str::parse).transpose().map_err(hiptrix_play::bad_input)
}
