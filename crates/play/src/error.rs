use hiptrix_hip::grading::TooLargeToGrade;

use crate::{GameKind, OptionError, Size};

/// Why a puzzle cannot be set up, graded or made. The input is always to blame.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    #[error(transparent)]
    Option(#[from] OptionError),
    #[error(transparent)]
    Hip(#[from] hiptrix_hip::SetupError),
    #[error(transparent)]
    Mathrix(#[from] hiptrix_mathrix::SetupError),
    #[error(transparent)]
    Peg(#[from] hiptrix_peg::SetupError),
    #[error(transparent)]
    UnreadableMoves(#[from] hiptrix_notation::Error),
    #[error("move {}, {}, is illegal: {}", .0.move_number, .0.notation, .0.reason)]
    IllegalMove(Box<crate::Fault>),
    #[error("this is not a puzzle id")]
    NotAnId,
    #[error("this puzzle id is mistyped or incomplete")]
    MistypedId,
    #[error("this id has version {0}, and this Hiptrix reads 1: upgrade to use it")]
    NewerId(u32),
    #[error("this id is of a {found} puzzle, not of {wanted}")]
    IdOfAnotherGame { found: GameKind, wanted: GameKind },
    #[error("this position is already won")]
    AlreadyWon,
    #[error("this position has no move")]
    NoMove,
    #[error("this position is not a part of the deal")]
    NotPartOfTheDeal,
    #[error("{0} is not a coin: they run from 0 to {max}", max = hiptrix_equation::HIGHEST_COIN)]
    NotACoin(u8),
    #[error("a string has 2 to {max} coins, not {0}", max = hiptrix_equation::MAX_COINS)]
    NotAString(usize),
    /// Only these games have the answer, which is named in the plural.
    #[error("{0} are only for {games}", games = hiptrix_notation::listed(.1, "and"))]
    OnlyFor(&'static str, &'static [GameKind]),
    #[error(transparent)]
    TooLargeToGrade(#[from] TooLargeToGrade),
    #[error(transparent)]
    TooManyWays(#[from] hiptrix_mathrix::TooManyWays),
    #[error("Hip puzzles are made on boards from {least}x{least} to {most}x{most}, not on {0}",
        least = hiptrix_hip::grading::SIDES.start(), most = hiptrix_hip::grading::SIDES.end())]
    NoHipPuzzlesOn(Size),
    #[error("a puzzle is dealt from {coins} coins, with sides of up to {side}, so {0} is too large",
        coins = hiptrix_mathrix::grading::MOST_CELLS, side = hiptrix_mathrix::MAX_SIDE)]
    TooLargeToDeal(Size),
    #[error("a sheet needs at least {0} puzzles, so that every pupil has each grade and each game")]
    UnequalSheets(usize),
    #[error("one coin is no puzzle")]
    OneCoin,
}

impl Error {
    /// Gives the reader's own error, if a position or a list of moves could not be read. A caller can
    /// then correct its line number, or name a remedy of its own.
    pub fn unreadable_mut(&mut self) -> Option<&mut hiptrix_notation::Error> {
        match self {
            Self::Hip(hiptrix_hip::SetupError::Unreadable(error))
            | Self::Mathrix(hiptrix_mathrix::SetupError::Unreadable(error))
            | Self::Peg(hiptrix_peg::SetupError::Unreadable(error))
            | Self::UnreadableMoves(error) => Some(error),
            _ => None,
        }
    }
}
