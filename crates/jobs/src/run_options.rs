//! Runs any job in this process, once it is known to fit.

use std::path::PathBuf;
use std::sync::Arc;

use hiptrix_core::Kernel;
use hiptrix_core::solver::DEFAULT_MEMORY;
use hiptrix_exec::local::{self, Lasting, Resources};
use hiptrix_exec::store::{LastingStore, free_space};
use hiptrix_exec::{self as exec, CHECKPOINT, Event, Job, Needs};

use crate::{Error, Monitor, long_job_note};

/// What a job runs with. None of it changes an exact result.
#[derive(Clone)]
pub struct RunOptions {
    /// The default is one per core.
    pub threads: usize,
    /// The cap on memory in bytes, past which data goes to disk. The default is 1 GiB.
    pub memory: u64,
    /// Where to keep progress, so that the same job can resume.
    pub store: Option<Arc<dyn LastingStore>>,
    /// The vector instructions to use. The default is the fastest that this processor has.
    pub kernel: Kernel,
    /// A solved Hip table from a census, which spares solving and finding some of their work.
    pub table: Option<PathBuf>,
    /// Start at once, even if the job seems too large to fit.
    pub no_estimate: bool,
    /// Hears of progress, and can cancel.
    pub monitor: Option<Monitor>,
}

impl Default for RunOptions {
    fn default() -> Self {
        Self {
            threads: all_cores(),
            memory: DEFAULT_MEMORY,
            store: None,
            kernel: Kernel::fastest(),
            table: None,
            no_estimate: false,
            monitor: None,
        }
    }
}

impl RunOptions {
    pub(crate) fn monitor(&self) -> Monitor {
        self.monitor.clone().unwrap_or_default()
    }

    /// The part of `needs.stored` that does not fit in memory.
    pub(crate) fn disk_needed(&self, needs: Needs) -> u64 {
        let spare = self.memory.saturating_sub(needs.memory);
        needs.stored.saturating_sub(if self.store.is_some() { 0 } else { spare })
    }

    /// Refuses a job that cannot fit in the memory cap and on the disk.
    pub(crate) fn check_room(&self, needs: Needs) -> Result<(), Error> {
        if needs.memory > self.memory {
            return Err(Error::NeedsMemory { needed: needs.memory, cap: self.memory });
        }
        let directory = match self.store.as_ref().map(|store| store.directory()) {
            None => std::env::temp_dir(),
            Some(Some(directory)) => directory.to_owned(),
            Some(None) => return Ok(()),
        };
        let needed = self.disk_needed(needs);
        let free = free_space(&directory).unwrap_or(u64::MAX);
        // A store that is being resumed already holds part of what it needs.
        if needed <= free || directory.join(CHECKPOINT).exists() {
            return Ok(());
        }
        Err(Error::NeedsDisk { needed, directory, free })
    }

    /// Refuses a job that seems too large, and tells the monitor what a long one will take.
    pub fn foresee(&self, needs: impl FnOnce() -> Needs) -> Result<(), Error> {
        if !self.no_estimate {
            let needs = needs();
            self.check_room(needs)?;
            if let Some(note) = long_job_note(needs, self, false) {
                self.monitor().tell(Event::Notice(note));
            }
        }
        Ok(())
    }

    /// Runs a job that borrows its game, and so can never go to a cluster.
    pub(crate) fn run_borrowing<J: Job>(&self, mut job: J) -> Result<J::Output, Error> {
        if self.store.is_none() {
            job.runs_unstored();
        }
        self.with_store(|resources, lasting| local::run(&job, resources, lasting, &self.monitor()))
    }

    /// Divides the memory, and holds the store, if there is one, while `run` runs.
    pub(crate) fn with_store<T>(
        &self,
        run: impl FnOnce(Resources, Option<Lasting>) -> exec::Result<T>,
    ) -> Result<T, Error> {
        let within_cap = Resources::within(self.memory, self.threads)?;
        let Some(store) = self.store.as_deref() else { return Ok(run(within_cap, None)?) };
        let resources = match store.directory() {
            Some(_) => within_cap,
            None => Resources::for_shared_store(self.memory, self.threads)?,
        };
        let explain = |cause| match cause {
            exec::Error::Io { .. } => Error::StoreFailed(cause),
            _ => cause.into(),
        };
        let checkpoints = store.hold(&self.monitor()).map_err(explain)?;
        run(resources, Some((store, &*checkpoints))).map_err(|cause| match cause {
            exec::Error::Damaged { .. } => {
                Error::StoreDamaged { place: checkpoints.place(), cause }
            }
            _ => explain(cause),
        })
    }
}

pub fn all_cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}
