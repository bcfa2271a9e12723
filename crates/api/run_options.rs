use std::path::PathBuf;

use hiptrix_core::Kernel;
use hiptrix_jobs::{Engine, Monitored, Prepared, Request};

use crate::{Error, Monitor};

/// What a long job runs with. None of it changes a result.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RunOptions {
    /// The default is one per core.
    pub threads: usize,
    /// The cap on memory in bytes. The default is 1 GiB.
    pub memory: u64,
    /// A directory, or a URL of the form `s3://BUCKET/PREFIX`, in which to keep progress, so that the same job can resume.
    pub store: Option<PathBuf>,
    /// Use no optional vector instructions.
    pub portable: bool,
    /// Hears of progress, and can cancel.
    pub monitor: Option<Monitor>,
}

impl Default for RunOptions {
    fn default() -> Self {
        let Engine { threads, memory, store, .. } = Engine::default();
        Self { threads, memory, store, portable: false, monitor: None }
    }
}

impl RunOptions {
    pub(crate) fn engine(&self) -> Engine {
        let Self { threads, memory, store, portable, .. } = self.clone();
        let kernel = if portable { Kernel::Portable } else { Kernel::fastest() };
        Engine { threads, memory, store, kernel, table: None }
    }

    pub(crate) fn answer<R: Request>(&self, request: &R) -> Result<R::Result, Error> {
        self.run(request.prepare(&self.engine())?)
    }

    /// Refuses a job that cannot fit, and runs any other.
    pub(crate) fn run<T>(&self, job: Prepared<T>) -> Result<T, Error> {
        self.engine().check_room(job.needs())?;
        job.run(&Monitored(&self.monitor))
    }
}
