use std::fmt;

use crate::{UnknownGrade, UnknownRuleSet};

/// Why a request could not be answered. Its text is meant for the user.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    kind: ErrorKind,
    message: String,
}

/// Whether to change the request or the circumstances.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The position, the moves or an option cannot be used.
    BadInput,
    /// The request was sound, but something failed while it ran, such as a disk.
    Failure,
}

impl Error {
    /// An error with this text.
    pub fn new(kind: ErrorKind, message: impl fmt::Display) -> Self {
        Self { kind, message: message.to_string() }
    }

    /// Which kind of error this is.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }
}

impl From<UnknownGrade> for Error {
    fn from(cause: UnknownGrade) -> Self {
        bad_input(cause)
    }
}

impl From<UnknownRuleSet> for Error {
    fn from(cause: UnknownRuleSet) -> Self {
        bad_input(cause)
    }
}

pub(crate) fn bad_input(message: impl fmt::Display) -> Error {
    Error::new(ErrorKind::BadInput, message)
}

pub(crate) fn from_search(error: hiptrix_search::Error) -> Error {
    Error::new(if error.is_bad_input() { ErrorKind::BadInput } else { ErrorKind::Failure }, error)
}
