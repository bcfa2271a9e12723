use std::io;
use std::path::PathBuf;

use bytesize::ByteSize;

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("cannot {action}: {cause}")]
    Io { action: String, cause: io::Error },
    #[error("cannot spill to {}: {cause}", .directory.display())]
    Spill { directory: PathBuf, cause: io::Error },
    #[error("the stored file {object} is damaged: {fault}")]
    Damaged { object: String, fault: String },
    /// The job cannot give a result that can be trusted, for a reason of its own.
    #[error(transparent)]
    Untrustworthy(Box<dyn std::error::Error + Send + Sync>),
    /// The job has found that it was asked for more than it can give.
    #[error("{0}")]
    PastALimit(String),
    #[error("the task was stopped")]
    Stopped,
    #[error("{} of memory is too little: give at least {}", ByteSize(*.given), ByteSize(*.least))]
    TooLittleMemory { given: u64, least: u64 },
    #[error("the job needs about {} of disk, and may use only {}", ByteSize(*.needed), ByteSize(*.room))]
    OutOfRoom { needed: u64, room: u64 },
    #[error("the store {} {reason}", .path.display())]
    StoreRefused { path: PathBuf, reason: String },
    #[error("another run has taken over the store {place}, and carries on from there")]
    TakenOver { place: String },
}

impl Error {
    pub fn io(action: impl Into<String>, cause: io::Error) -> Self {
        Self::Io { action: action.into(), cause }
    }

    pub fn damaged(object: &str, fault: impl Into<String>) -> Self {
        Self::Damaged { object: object.to_owned(), fault: fault.into() }
    }

    /// Whether the request was at fault, rather than the run.
    pub fn is_bad_input(&self) -> bool {
        matches!(
            self,
            Self::TooLittleMemory { .. } | Self::StoreRefused { .. } | Self::PastALimit(_)
        )
    }
}
