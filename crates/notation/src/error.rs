//! Why a text was refused, and where in it.

use crate::{Grid, Mark};

const MOST_QUOTED: usize = 40;

/// Why input was refused. `Display` gives the whole message for a user.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{place}{cause}")]
pub struct Error {
    pub place: Place,
    pub cause: Cause,
    pub flaw: Flaw,
}

/// The commonest faults in a board, for a caller that has words of its own for them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Flaw {
    Empty,
    TooLarge,
    StrayMark,
    Ragged,
    /// This stands for every other fault.
    Unclear,
}

/// The part of a text that is to blame. Lines and rows are counted from 1 at the top.
#[derive(Clone, Debug, PartialEq, Eq, strum::Display)]
pub enum Place {
    #[strum(to_string = "")]
    Whole,
    #[strum(to_string = "line {number} ({quoted}): ")]
    Line { number: usize, quoted: String },
    #[strum(to_string = "row {number} ({quoted}): ")]
    Row { number: usize, quoted: String },
}

/// What is wrong. A cause has a variant of its own if the caller may know a remedy, such as its way
/// to name the marks.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Cause {
    /// The text is what is amiss, up to where the advice begins.
    #[error("{0}write x for a piece, . for an empty cell and # for a cell off the board")]
    UnknownMarks(String),
    /// The same, where the marks were named and the board does not keep to them.
    #[error("{0}every mark must be named")]
    UnnamedMarks(String),
    #[error(
        "the marks have two readings: {usual} if `{heavy}` is the peg, or {opposite} if `{light}` is; write x for a peg and . for a hole"
    )]
    EitherMarkIsThePeg {
        heavy: char,
        light: char,
        usual: Box<Grid<Mark>>,
        opposite: Box<Grid<Mark>>,
    },
    #[error(
        "the marks have two readings: {hashes} if `#` is the peg, or {plain} as it stands; write x for a peg and . for a hole"
    )]
    HashMayBeThePeg { other: char, hashes: Box<Grid<Mark>>, plain: Box<Grid<Mark>> },
    #[error("the list holds a drawn board; give the moves alone")]
    BoardAmongMoves,
    #[error("{0}")]
    Other(String),
}

impl<T: Into<String>> From<T> for Cause {
    fn from(words: T) -> Self {
        Self::Other(words.into())
    }
}

impl Error {
    /// Blames the text as a whole.
    pub(crate) fn new(cause: impl Into<Cause>) -> Self {
        Self { place: Place::Whole, cause: cause.into(), flaw: Flaw::Unclear }
    }

    pub(crate) fn being(self, flaw: Flaw) -> Self {
        Self { flaw, ..self }
    }
}

/// Makes a piece of input short and safe to print on a terminal.
pub(crate) fn quoted(text: &str) -> String {
    let mut chars = text.trim_matches([' ', '\u{FEFF}']).chars();
    let escaped =
        |c: char| if "\"'\\".contains(c) { c.to_string() } else { c.escape_debug().to_string() };
    let shown: String = chars.by_ref().take(MOST_QUOTED).map(escaped).collect();
    format!("`{shown}{}`", chars.next().map_or("", |_| "…"))
}
