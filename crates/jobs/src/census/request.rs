//! A census as a user asks for it, and its result.

use std::fmt;
use std::ops::Not;
use std::str::FromStr;

use hiptrix_notation::Size;
use hiptrix_play::{AsOptionalText, AsText, Error, GameKind, RuleSet, bad_input};
use serde::{Deserialize, Serialize};

use super::{HipCensus, MathrixCensus, hip, mathrix};
use crate::{Engine, Prepared, Request};

/// The games that have a census.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CensusGame {
    Hip,
    Mathrix,
}

impl CensusGame {
    pub const ALL: &[Self] = &[Self::Hip, Self::Mathrix];

    pub fn kind(self) -> GameKind {
        match self {
            Self::Hip => GameKind::Hip,
            Self::Mathrix => GameKind::Mathrix,
        }
    }
}

impl fmt::Display for CensusGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.kind().fmt(f)
    }
}

impl FromStr for CensusGame {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let kind: GameKind = name.parse()?;
        let found = Self::ALL.iter().copied().find(|game| game.kind() == kind);
        found.ok_or_else(|| {
            bad_input(format!("there is a census of hip and of mathrix, but not of {kind}"))
        })
    }
}

/// Everything that decides a census's result. An option that the game does not have is an error.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct CensusRequest {
    #[serde(with = "AsText")]
    pub game: CensusGame,
    #[serde(with = "AsText")]
    pub board: Size,
    #[serde(default, with = "AsOptionalText")]
    pub rules: Option<RuleSet>,
    pub sample: Option<u64>,
    pub seed: Option<u64>,
    pub max_pieces: Option<u8>,
    /// Only the number of solvable deals is wanted, which is far quicker.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub solvable_only: bool,
    /// The result is to carry the solved table.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub table: bool,
}

/// The result of a [`CensusRequest`].
#[derive(Serialize, Deserialize)]
#[serde(tag = "game", rename_all = "lowercase")]
pub enum CensusResult {
    Hip(HipCensus),
    Mathrix(MathrixCensus),
}

impl CensusRequest {
    /// Asks for the whole census of a board.
    pub fn new(game: CensusGame, board: Size) -> Self {
        Self {
            game,
            board,
            rules: None,
            sample: None,
            seed: None,
            max_pieces: None,
            solvable_only: false,
            table: false,
        }
    }

    /// Gives each default one spelling, so that the same census always has the same spec.
    pub fn normalised(self) -> Self {
        let seed = self.seed.or(self.sample.map(|_| 0));
        match self.game {
            CensusGame::Hip => {
                let max_pieces =
                    self.max_pieces.filter(|&most| usize::from(most) != self.board.cells());
                Self { seed, max_pieces, ..self }
            }
            CensusGame::Mathrix => {
                Self { seed, rules: Some(self.rules.unwrap_or_default()), ..self }
            }
        }
    }

    /// Refuses an option of the other game, if it was given.
    fn refuse(&self, name: &str, value: Option<impl Sized>) -> Result<(), Error> {
        match value {
            Some(_) => Err(bad_input(format!("a {} census has no --{name}", self.game))),
            None => Ok(()),
        }
    }
}

impl Request for CensusRequest {
    const KIND: &'static str = "census";

    type Result = CensusResult;

    fn prepare(&self, engine: &Engine) -> Result<Prepared<CensusResult>, Error> {
        match self.game {
            CensusGame::Hip => {
                self.refuse("rules", self.rules)?;
                self.refuse("sample", self.sample)?;
                self.refuse("seed", self.seed)?;
                self.refuse("solvable-only", self.solvable_only.then_some(()))?;
                hip::prepare(self, engine)
            }
            CensusGame::Mathrix => {
                self.refuse("max-pieces", self.max_pieces)?;
                if self.table {
                    return Err(bad_input("only a Hip census makes a table"));
                }
                mathrix::prepare(self, engine)
            }
        }
    }

    fn parse_result(&self, json: &str) -> serde_json::Result<CensusResult> {
        serde_json::from_str(json)
    }
}
