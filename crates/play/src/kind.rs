//! The names of the games.

use std::fmt;
use std::str::FromStr;

use strum::VariantArray;

use crate::{Error, bad_input};

/// A set of rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, VariantArray)]
#[non_exhaustive]
pub enum GameKind {
    /// Hip Solitaire.
    Hip,
    /// The Mathrix.
    Mathrix,
    /// Peg solitaire.
    Peg,
}

/// Every game that can be counted, solved and checked.
pub const GAMES: &[GameKind] = GameKind::VARIANTS;

impl fmt::Display for GameKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Hip => "hip",
            Self::Mathrix => "mathrix",
            Self::Peg => "peg",
        })
    }
}

impl FromStr for GameKind {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        find_by_name(GAMES, text).map_err(|names| bad_input(format!("the games are {names}")))
    }
}

/// The games whose puzzles have ids and grades, and are generated and published.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, VariantArray)]
pub enum DailyGame {
    Hip,
    Mathrix,
}

impl DailyGame {
    pub const ALL: &[Self] = Self::VARIANTS;
}

impl From<DailyGame> for GameKind {
    fn from(game: DailyGame) -> Self {
        match game {
            DailyGame::Hip => Self::Hip,
            DailyGame::Mathrix => Self::Mathrix,
        }
    }
}

impl TryFrom<GameKind> for DailyGame {
    type Error = Error;

    fn try_from(kind: GameKind) -> Result<Self, Error> {
        let found = Self::ALL.iter().copied().find(|&game| GameKind::from(game) == kind);
        found.ok_or_else(|| bad_input(format!("{kind} has no generated puzzles")))
    }
}

impl fmt::Display for DailyGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        GameKind::from(*self).fmt(f)
    }
}

impl FromStr for DailyGame {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        find_by_name(Self::ALL, text)
            .map_err(|names| bad_input(format!("the games with puzzles are {names}")))
    }
}

/// Finds a game by its name in any case. The error lists the names that there are.
fn find_by_name<T: Copy + ToString>(games: &[T], name: &str) -> Result<T, String> {
    let found = games.iter().copied().find(|game| game.to_string().eq_ignore_ascii_case(name));
    found.ok_or_else(|| games.iter().map(T::to_string).collect::<Vec<_>>().join(", "))
}
