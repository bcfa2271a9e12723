//! The command line's side of a cluster.

pub mod access;
pub mod follow;
pub mod launcher;
pub mod signals;

use hiptrix::Error;
use tokio::runtime::{Builder, Runtime};

use crate::{bad_input, failure};

pub fn error(error: impl Into<hiptrix_cluster::Error>) -> Error {
    match error.into() {
        hiptrix_cluster::Error::Refused(message) => bad_input(message),
        hiptrix_cluster::Error::Failed(message) => failure(message),
    }
}

pub fn runtime(threads: usize) -> Result<Runtime, Error> {
    let runtime = Builder::new_multi_thread().worker_threads(threads).enable_all().build();
    runtime.map_err(|cause| failure(format!("cannot start a thread: {cause}")))
}
