//! Errors as the command reports them: in words that name its flags, with an exit code.

use std::fmt::Display;

use bytesize::ByteSize;
use hiptrix_jobs::census::TableError;
use hiptrix_jobs::{self as jobs, ErrorKind};
use hiptrix_notation::Cause;
use hiptrix_play::{self as play, OptionError};

use crate::output::Exit;

#[derive(Debug, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    pub exit: Exit,
    message: String,
}

/// Makes an error that the user's input is to blame for.
pub fn bad_input(message: impl Display) -> Error {
    Error { exit: Exit::BadInput, message: message.to_string() }
}

pub fn interrupted(message: impl Display) -> Error {
    Error { exit: Exit::Interrupted, message: message.to_string() }
}

/// Makes an error that the circumstances are to blame for.
pub fn failure(message: impl Display) -> Error {
    Error { exit: Exit::Failure, message: message.to_string() }
}

/// Takes the cause alone, on one line, without the usage that follows it.
impl From<clap::Error> for Error {
    fn from(usage: clap::Error) -> Self {
        let text = usage.to_string();
        let cause = text.trim_start_matches("error: ").split("\n\n").next().unwrap_or_default();
        bad_input(Vec::from_iter(cause.split_whitespace()).join(" "))
    }
}

impl From<OptionError> for Error {
    fn from(error: OptionError) -> Self {
        bad_input(error.worded(|name| format!("--{}", name.replace('_', "-"))))
    }
}

impl From<play::Error> for Error {
    fn from(mut error: play::Error) -> Self {
        if let Some(unreadable) = error.unreadable_mut() {
            unreadable.cause = with_flags(&unreadable.cause).into();
        }
        match error {
            play::Error::Option(error) => error.into(),
            _ => bad_input(error),
        }
    }
}

/// Words why a text could not be read, with any flag or command that would mend it.
fn with_flags(cause: &Cause) -> String {
    match cause {
        Cause::UnnamedMarks(_) => format!("{cause} in --marks"),
        Cause::EitherMarkIsThePeg { heavy, light, usual, opposite } => format!(
            "the marks have two readings: {usual} with --marks '{heavy},{light}', or {opposite} with --marks '{light},{heavy}'; add the one that you mean"
        ),
        Cause::HashMayBeThePeg { other, hashes, plain } => format!(
            "the marks have two readings: {hashes} with --marks '#,{other}', or {plain} as it stands; name the marks with --marks"
        ),
        Cause::BoardAmongMoves => format!("{cause}, as `hiptrix solve --csv` writes them"),
        // Only some commands have --marks, so `PuzzleArgs` offers it for unknown marks.
        Cause::UnknownMarks(_) | Cause::Other(_) => cause.to_string(),
    }
}

impl From<jobs::Error> for Error {
    fn from(error: jobs::Error) -> Self {
        with_advice(error, None)
    }
}

/// Words the error of a job. `how_to_need_less` is added if the job was refused as too large.
pub fn with_advice(error: jobs::Error, how_to_need_less: Option<&str>) -> Error {
    let less = how_to_need_less.map_or_else(String::new, |advice| format!("; {advice}"));
    let message = match error {
        jobs::Error::Input(error) => return error.into(),
        jobs::Error::NeedsMemory { needed, cap } => format!(
            "this job needs about {} of memory, but --memory allows {}{less} (--no-estimate tries anyway)",
            ByteSize(needed),
            ByteSize(cap)
        ),
        jobs::Error::NeedsDisk { .. } => format!("{error}{less} (--no-estimate tries anyway)"),
        jobs::Error::NeedsMoreThanDiskCap { needed, cap } => format!(
            "this job needs about {} of disk, but --disk allows {}{less} (--no-estimate tries anyway)",
            ByteSize(needed),
            ByteSize(cap)
        ),
        jobs::Error::Run(hiptrix_exec::Error::OutOfRoom { .. }) => {
            format!(
                "{error}; raise --disk or --memory, or point TMPDIR or --store at a larger disk"
            )
        }
        jobs::Error::TooManyDeals { .. } => format!("{error}: use --sample N"),
        jobs::Error::TooManyToHold { .. } => {
            format!("{error}: raise --memory, or use --list without --json")
        }
        jobs::Error::TooManyLines { .. } => format!("{error}: lower --limit, or raise --memory"),
        jobs::Error::Table { cause: TableError::NotATable, .. } => {
            format!("{error}: `hiptrix census hip --out PATH` makes one")
        }
        jobs::Error::StoreFailed(hiptrix_exec::Error::OutOfRoom { .. }) => {
            format!("{error}; free some space or raise --disk, and the same command resumes")
        }
        jobs::Error::StoreFailed(_) => {
            format!("{error}; once that is mended, the same command resumes")
        }
        jobs::Error::Run(hiptrix_exec::Error::Spill { .. }) => {
            format!("{error}; raise --memory, or point TMPDIR or --store at a larger disk")
        }
        _ => error.to_string(),
    };
    if error.kind() == ErrorKind::BadInput { bad_input(message) } else { failure(message) }
}

impl From<hiptrix_exec::Error> for Error {
    fn from(error: hiptrix_exec::Error) -> Self {
        jobs::Error::from(error).into()
    }
}
