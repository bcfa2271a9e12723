use strum::{Display, VariantArray};

/// One of the games. Its name in lower case is its text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum GameKind {
    /// Hip Solitaire.
    Hip,
    /// The Mathrix.
    Mathrix,
    /// Peg solitaire.
    Peg,
}

hiptrix_notation::read_by_name!(GameKind, "games");

impl GameKind {
    /// Every game can be counted, solved and checked.
    pub const ALL: &[Self] = Self::VARIANTS;
    /// The puzzles of these games also have ids and grades, and are generated and published.
    pub const DAILY: &[Self] = &[Self::Hip, Self::Mathrix];
}
