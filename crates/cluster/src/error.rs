use std::io;
use std::net::SocketAddr;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;

use hiptrix_exec as exec;
use hiptrix_storage::Location;
use tonic::{Code, Status, transport};

use crate::ledger::Fault;

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Exec(#[from] exec::Error),
    #[error("{0}")]
    BadSpec(String),

    #[error("the coordinator's URL must be http://HOST:PORT or https://HOST:PORT, not {0:?}")]
    BadUrl(String),
    #[error("a token must be printable ASCII with no spaces, and not empty")]
    BadToken,
    #[error("a certificate to trust needs an https:// URL")]
    AuthorityWithoutTls,
    #[error("cannot set up TLS: {}", root_cause(.0))]
    BadAuthority(transport::Error),
    #[error("the coordinator's certificate is not trusted ({})", root_cause(.0))]
    UntrustedCertificate(Status),
    #[error("cannot reach the coordinator: {}", explain(.0))]
    Unreachable(Status),
    /// The coordinator answered a call with this.
    #[error("{}", .0.message())]
    Declined(Status),
    #[error("{}", .0.message())]
    WrongToken(Status),

    #[error("{0} is not a loopback address, so it needs a token")]
    NeedsToken(SocketAddr),
    #[error("{0} is not a loopback address, so it needs TLS")]
    NeedsTls(SocketAddr),
    #[error("cannot use the TLS certificate and key: {}", root_cause(.0))]
    BadIdentity(transport::Error),
    #[error("cannot serve: {}", root_cause(.0))]
    CannotServe(transport::Error),
    #[error("cannot keep a token of its own without a home")]
    NoHomeForToken,
    #[error("cannot keep a token of its own in {} ({cause})", .path.display())]
    CannotKeepToken { path: PathBuf, cause: io::Error },
    #[error("the state directory {} {reason}", .path.display())]
    StateRefused { path: PathBuf, reason: String },
    #[error("cannot create the store {store}: {cause}")]
    CannotCreateStore { store: Location, cause: io::Error },
    #[error("the ledger {} {fault}", .path.display())]
    CannotOpenLedger { path: PathBuf, fault: Fault },
    #[error("the ledger {}: {}", if crate::ledger::is_damage(.0) { "is damaged" } else { "failed" }, .0)]
    Ledger(#[from] rusqlite::Error),

    /// The store that a worker sees is not the coordinator's.
    #[error("cannot find the coordinator's marker")]
    NoMarker,
    #[error("this worker cannot use the coordinator's store, {store}: {cause}")]
    WorkerLostStore { store: Location, cause: Box<Error> },
    #[error("the idle time is over, and the coordinator was not reached")]
    IdleAndAlone,
}

impl Error {
    /// Whether the request or the settings must change, as opposed to a failure at run time.
    pub fn is_bad_input(&self) -> bool {
        match self {
            Self::Exec(error) => error.is_bad_input(),
            Self::Declined(status) => {
                !matches!(status.code(), Code::ResourceExhausted | Code::DataLoss)
            }
            Self::CannotOpenLedger { fault, .. } => !matches!(fault, Fault::Unusable(_)),
            Self::Unreachable(_) | Self::CannotServe(_) | Self::Ledger(_) => false,
            Self::NoMarker | Self::WorkerLostStore { .. } | Self::IdleAndAlone => false,
            _ => true,
        }
    }
}

impl From<Status> for Error {
    fn from(status: Status) -> Self {
        match status.code() {
            // tonic passes TLS errors on only as text.
            _ if root_cause(&status).contains("invalid peer certificate") => {
                Self::UntrustedCertificate(status)
            }
            // A broken connection shows up as any of these.
            Code::Unavailable
            | Code::Unknown
            | Code::Cancelled
            | Code::DeadlineExceeded
            | Code::Internal
            | Code::Aborted => Self::Unreachable(status),
            Code::Unauthenticated => Self::WrongToken(status),
            _ => Self::Declined(status),
        }
    }
}

/// Says what broke a connection.
pub(crate) fn explain(status: &Status) -> String {
    let cause = std::error::Error::source(status).map_or(status.message().to_owned(), root_cause);
    // This is how a TLS alert reads to a client that expects plain HTTP/2.
    if cause.contains("frame with invalid size") {
        format!("{cause} (should the URL be https://?)")
    } else {
        cause
    }
}

pub(crate) fn root_cause(error: &(dyn std::error::Error + 'static)) -> String {
    error.source().map_or_else(|| error.to_string(), root_cause)
}

/// Makes the error for a fault of the job itself, which neither a store nor a worker is to blame for.
pub(crate) fn job_fault(cause: String) -> exec::Error {
    exec::Error::Untrustworthy(cause.into())
}

/// Runs a job's code so that a panic fails that job, and not the process that serves other jobs too.
pub(crate) fn catch_panic<T, E: From<exec::Error>>(
    work: impl FnOnce() -> Result<T, E>,
) -> Result<T, E> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|panic| {
        let owned = panic.downcast_ref::<String>().map(String::as_str);
        let text = owned.or(panic.downcast_ref().copied()).unwrap_or_default();
        Err(job_fault(format!("it panicked: {text}")).into())
    })
}
