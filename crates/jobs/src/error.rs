use std::io;
use std::path::PathBuf;

use bytesize::ByteSize;
use hiptrix_exec as exec;
use hiptrix_notation::{Size, counted, grouped};
use hiptrix_play::OptionError;

use crate::census::TableError;

/// Why a question was not answered. Its text is meant for the user.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The position, the moves or an option cannot be used.
    #[error(transparent)]
    Input(#[from] hiptrix_play::Error),
    #[error("the kind of job must be count or census or find or generate, not {0:?}")]
    UnknownJob(String),
    #[error("in the parameters of a {kind} job, {cause}")]
    UnsoundSpec { kind: String, cause: String },
    #[error("solutions-only cannot be used with winning, by-move, by-length, endings or chance")]
    OnlySolutionsAndMore,
    #[error("a start must fit in the game's bits, with at most 64 of them and 64 pieces")]
    OwnGameTooLarge,
    #[error("a sample needs at least one deal")]
    EmptySample,
    #[error("{board} has {}, and cannot hold {pieces} pieces", counted(.board.cells() as u64, "cell"))]
    TooManyPieces { board: Size, pieces: u8 },
    #[error("{board} has {} positions of {pieces} pieces, and a search looks at up to {}",
        grouped(*.classes), grouped(*.most))]
    TooManyPositions { board: Size, pieces: u8, classes: u64, most: u64 },
    #[error("{board} has {} deals, and an exact census takes fewer than 2^64", grouped(*.deals))]
    TooManyDeals { board: Size, deals: u128 },
    #[error("there are more than {} solutions, and {} of memory holds no more",
        grouped(*.room), ByteSize(*.cap))]
    TooManyLines { room: u64, cap: u64 },
    #[error("more than {} positions match, and {} of memory holds no more",
        grouped(*.room), ByteSize(*.cap))]
    TooManyToHold { room: u64, cap: u64 },
    #[error("only Hip has solved tables")]
    OnlyHipHasTables,
    #[error("the table {} {cause}", .path.display())]
    Table { path: PathBuf, cause: TableError },
    #[error("this job needs about {} of memory, but the cap is {}", ByteSize(*.needed), ByteSize(*.cap))]
    NeedsMemory { needed: u64, cap: u64 },
    #[error("this job needs about {} of disk, but {} has {} free",
        ByteSize(*.needed), .directory.display(), ByteSize(*.free))]
    NeedsDisk { needed: u64, directory: PathBuf, free: u64 },
    #[error("this job needs about {} of disk, but the cap is {}", ByteSize(*.needed), ByteSize(*.cap))]
    NeedsMoreThanDiskCap { needed: u64, cap: u64 },
    #[error("the work was cancelled")]
    Cancelled,
    /// The store could not be read or written. Once that is mended, the same request resumes.
    #[error(transparent)]
    StoreFailed(exec::Error),
    #[error(
        "{cause}; restore the files in {place} from a copy, or start again with a new directory"
    )]
    StoreDamaged { place: String, cause: exec::Error },
    #[error("cannot read the endings back: {0}")]
    EndingsLost(io::Error),
    #[error("the coordinator sent an unreadable result: {0}")]
    UnreadableAnswer(serde_json::Error),
    #[error(transparent)]
    Run(exec::Error),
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
    /// Which kind of error this is.
    pub fn kind(&self) -> ErrorKind {
        match self {
            Self::Cancelled => ErrorKind::Cancelled,
            Self::Run(cause) if !cause.is_bad_input() => ErrorKind::Failure,
            Self::Table { cause: TableError::Damaged(_), .. }
            | Self::StoreFailed(_)
            | Self::StoreDamaged { .. }
            | Self::EndingsLost(_)
            | Self::UnreadableAnswer(_) => ErrorKind::Failure,
            _ => ErrorKind::BadInput,
        }
    }
}

impl From<exec::Error> for Error {
    fn from(error: exec::Error) -> Self {
        match error {
            exec::Error::Stopped => Self::Cancelled,
            error => Self::Run(error),
        }
    }
}

impl From<OptionError> for Error {
    fn from(error: OptionError) -> Self {
        Self::Input(error.into())
    }
}
