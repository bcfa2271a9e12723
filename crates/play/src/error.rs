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
    /// The caller cancelled the work. With a store, the same call resumes it.
    Cancelled,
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

/// Makes an error that the request is to blame for.
pub fn bad_input(message: impl fmt::Display) -> Error {
    Error::new(ErrorKind::BadInput, message)
}

/// Makes an error that the circumstances are to blame for.
pub fn failure(message: impl fmt::Display) -> Error {
    Error::new(ErrorKind::Failure, message)
}
