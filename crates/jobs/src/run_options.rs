//! Runs any job in this process, once it is known to fit.

use std::path::PathBuf;
use std::sync::Arc;

use hiptrix_core::Kernel;
use hiptrix_core::solver::DEFAULT_MEMORY;
use hiptrix_exec::local::{self, Lasting, Resources};
use hiptrix_exec::store::{LastingStore, free_space};
use hiptrix_exec::{self as exec, CHECKPOINT, Event, Needs, Prepared, Room};
use hiptrix_search::count::{LayeredCount, Outcome};

use crate::{Error, Estimate, Monitor};

/// What a job runs with. None of it changes an exact result.
#[derive(Clone)]
pub struct RunOptions {
    /// The default is one per core.
    pub threads: usize,
    /// The cap on memory in bytes, past which data goes to disk. The default is 1 GiB.
    pub memory: u64,
    /// The cap on the bytes that are spilled or stored at once. With or without it, a job leaves a
    /// tenth of the disk's free space alone.
    pub disk: Option<u64>,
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
            disk: None,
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

    /// The bytes of a job's data that can stay in memory.
    pub(crate) fn memory_for_the_store(&self, needs: Needs) -> u64 {
        let resources = Resources::within(self.memory, self.threads).ok();
        let resources = resources.filter(|_| self.store.is_none());
        resources.map_or(0, |resources| resources.suited_to(needs).store_bytes)
    }

    /// The directory that a job fills. There is none if its store is reached over the network.
    fn directory(&self) -> Option<PathBuf> {
        let Some(store) = &self.store else { return Some(std::env::temp_dir()) };
        store.directory().map(PathBuf::from)
    }

    /// The bytes that a job which begins now may spill or store at once.
    pub fn disk_room(&self) -> u64 {
        let free = self.directory().and_then(|directory| free_space(&directory));
        Room::lasting(self.disk.unwrap_or(u64::MAX), free).for_job_holding(0)
    }

    /// Refuses a job that cannot fit in the memory cap and on the disk.
    pub(crate) fn check_room(&self, needs: Needs) -> Result<(), Error> {
        if needs.memory > self.memory {
            return Err(Error::NeedsMemory { needed: needs.memory, cap: self.memory });
        }
        let (in_memory, room) = (self.memory_for_the_store(needs), self.disk_room());
        if !needs.exceeds(room.saturating_add(in_memory)) {
            return Ok(());
        }
        let needed = needs.least_stored() - in_memory;
        match self.directory() {
            // A store that is being resumed may be past its widest, and holds part of what it needs.
            Some(directory) if directory.join(CHECKPOINT).exists() => Ok(()),
            Some(directory) if self.disk != Some(room) => {
                let free = free_space(&directory).unwrap_or(room);
                Err(Error::NeedsDisk { needed, directory, free })
            }
            _ => Err(Error::NeedsMoreThanDiskCap { needed, cap: room }),
        }
    }

    /// Refuses a job that seems too large, and tells the monitor what a long one will take.
    pub fn foresee(&self, needs: Needs) -> Result<(), Error> {
        if !self.no_estimate {
            self.check_room(needs)?;
            let estimate = Estimate::here(needs, self);
            if estimate.is_long() {
                self.monitor().tell(Event::Notice(estimate.to_string()));
            }
        }
        Ok(())
    }

    pub(crate) fn run_prepared<T>(
        &self,
        job: Box<dyn Prepared<T>>,
        needs: Needs,
    ) -> Result<T, Error> {
        self.with_store(needs, |resources, lasting| job.run(resources, lasting, &self.monitor()))
    }

    /// Runs a count that borrows its game, and so can never go to a cluster.
    pub(crate) fn run_borrowing(&self, count: &LayeredCount) -> Result<Outcome, Error> {
        let run = |resources, lasting: Option<Lasting>| {
            local::run(count, resources, lasting, &self.monitor())
        };
        self.with_store(count.needs(), run)
    }

    /// Divides the memory, and holds the store, if there is one, while `run` runs.
    fn with_store<T>(
        &self,
        needs: Needs,
        run: impl FnOnce(Resources, Option<Lasting>) -> exec::Result<T>,
    ) -> Result<T, Error> {
        let resources = match self.directory() {
            Some(_) => Resources::within(self.memory, self.threads)?.suited_to(needs),
            None => Resources::for_shared_store(self.memory, self.threads)?,
        };
        let resources = Resources { disk: self.disk.unwrap_or(u64::MAX), ..resources };
        let Some(store) = self.store.as_deref() else { return Ok(run(resources, None)?) };
        let explain = |cause| match cause {
            exec::Error::Io { .. } | exec::Error::OutOfRoom { .. } => Error::StoreFailed(cause),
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
