use hiptrix_play::Start;

use crate::diagram::code::LONGEST_ADDRESS;

/// Why some puzzles cannot be printed. What was given is always to blame.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("cannot print {words:?}: the font has no {missing:?} (U+{:04X})", u32::from(*missing))]
    MissingCharacter { words: String, missing: char },
    #[error("{0} is too long for a QR code: the limit is {LONGEST_ADDRESS} characters")]
    LinkTooLong(String),
    #[error("cannot draw the answer of {start}: {cause}")]
    BadLine { start: Start, cause: hiptrix_play::Error },
}
