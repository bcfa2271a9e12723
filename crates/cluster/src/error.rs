use tonic::{Code, Status};

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Clone, Debug, thiserror::Error)]
pub enum Error {
    /// The request or the settings must change.
    #[error("{0}")]
    Refused(String),
    #[error("{0}")]
    Failed(String),
}

impl From<hiptrix_search::Error> for Error {
    fn from(error: hiptrix_search::Error) -> Self {
        if error.is_bad_input() {
            Self::Refused(error.to_string())
        } else {
            Self::Failed(error.to_string())
        }
    }
}

impl From<rusqlite::Error> for Error {
    fn from(error: rusqlite::Error) -> Self {
        Self::Failed(format!("the ledger failed: {error}"))
    }
}

impl From<Status> for Error {
    fn from(status: Status) -> Self {
        match status.code() {
            _ if is_passing(&status) => {
                Self::Failed(format!("cannot reach the coordinator: {}", root_cause(&status)))
            }
            Code::ResourceExhausted | Code::DataLoss => Self::Failed(status.message().to_owned()),
            _ => Self::Refused(status.message().to_owned()),
        }
    }
}

/// Whether the same call may well succeed later. A broken connection shows up as any of these.
pub(crate) fn is_passing(status: &Status) -> bool {
    matches!(
        status.code(),
        Code::Unavailable
            | Code::Unknown
            | Code::Cancelled
            | Code::DeadlineExceeded
            | Code::Internal
            | Code::Aborted
    )
}

pub(crate) fn root_cause(status: &Status) -> String {
    let sources = std::iter::successors(std::error::Error::source(status), |cause| cause.source());
    sources.last().map_or_else(|| status.message().to_owned(), ToString::to_string)
}
