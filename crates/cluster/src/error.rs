use std::error::Error as _;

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

impl From<hiptrix_exec::Error> for Error {
    fn from(error: hiptrix_exec::Error) -> Self {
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
            _ if is_bad_certificate(&status) => Self::Refused(format!(
                "the coordinator's certificate is not trusted ({}): check --tls-ca and the host name",
                root_cause(&status)
            )),
            _ if is_passing(&status) => {
                Self::Failed(format!("cannot reach the coordinator: {}", explain(&status)))
            }
            Code::Unauthenticated => Self::Refused(format!(
                "{}: give the coordinator's token with --token-file or HIPTRIX_TOKEN, or none if you started it on this machine without one",
                status.message()
            )),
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
    ) && !is_bad_certificate(status)
}

/// tonic passes TLS errors on only as text.
fn is_bad_certificate(status: &Status) -> bool {
    root_cause(status).contains("invalid peer certificate")
}

/// What broke a connection.
pub(crate) fn explain(status: &Status) -> String {
    let cause =
        if status.source().is_some() { root_cause(status) } else { status.message().to_owned() };
    // This is how a TLS alert reads as HTTP/2.
    if cause.contains("frame with invalid size") {
        format!("{cause} (should the URL be https://?)")
    } else {
        cause
    }
}

pub(crate) fn root_cause(error: &(dyn std::error::Error + 'static)) -> String {
    let chain = std::iter::successors(Some(error), |&cause| cause.source());
    chain.last().map(ToString::to_string).unwrap_or_default()
}

/// The message of a panic.
pub(crate) fn panic_text(panic: &(dyn std::any::Any + Send)) -> &str {
    let owned = panic.downcast_ref::<String>().map(String::as_str);
    owned.or(panic.downcast_ref().copied()).unwrap_or_default()
}
