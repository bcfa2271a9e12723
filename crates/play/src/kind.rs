use strum::{Display, EnumString, VariantArray};

use crate::Error;

/// One of the games. Its name in lower case is its text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, EnumString, VariantArray)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
#[strum(parse_err_ty = Error, parse_err_fn = unknown_game)]
pub enum GameKind {
    /// Hip Solitaire.
    Hip,
    /// The Mathrix.
    Mathrix,
    /// Peg solitaire.
    Peg,
}

hiptrix_notation::serde_as_text!(GameKind);

impl GameKind {
    /// Every game can be counted, solved and checked.
    pub const ALL: &[Self] = Self::VARIANTS;
    /// The puzzles of these games also have ids and grades, and are generated and published.
    pub const DAILY: &[Self] = &[Self::Hip, Self::Mathrix];
}

fn unknown_game(_: &str) -> Error {
    Error::UnknownGame
}
