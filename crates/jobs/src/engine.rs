//! Runs any job in this process, once it is known to fit.

use std::path::PathBuf;

use bytesize::ByteSize;
use hiptrix_core::Kernel;
use hiptrix_core::solver::DEFAULT_MEMORY;
use hiptrix_exec::local::{self, Resources};
use hiptrix_exec::store::free_space;
use hiptrix_exec::{self as exec, CHECKPOINT, Job, Needs, Watcher};
use hiptrix_play::{Error, ErrorKind, bad_input, failure};
use hiptrix_storage::{Durability, Folder, Location};

/// What a job runs with. None of it changes a result.
#[derive(Clone, Debug)]
pub struct Engine {
    pub threads: usize,
    pub memory: u64,
    pub store: Option<PathBuf>,
    pub kernel: Kernel,
    /// A solved Hip table, for the jobs that ask for one.
    pub table: Option<PathBuf>,
}

impl Default for Engine {
    fn default() -> Self {
        Self {
            threads: all_cores(),
            memory: DEFAULT_MEMORY,
            store: None,
            kernel: Kernel::fastest(),
            table: None,
        }
    }
}

impl Engine {
    /// Gives the engine a store if it has none, so that a job is sized as a cluster would run it.
    pub fn on_disk(self) -> Self {
        Self { store: self.store.or_else(|| Some(std::env::temp_dir())), ..self }
    }

    /// The part of `needs.stored` that does not fit in memory.
    pub fn disk_needed(&self, needs: Needs) -> u64 {
        let spare = self.memory.saturating_sub(needs.memory);
        needs.stored.saturating_sub(if self.store.is_some() { 0 } else { spare })
    }

    /// Refuses a job that cannot fit in the memory cap and on the disk.
    pub fn check_room(&self, needs: Needs) -> Result<(), Error> {
        if needs.memory > self.memory {
            let needed = ByteSize(needs.memory);
            let cap = ByteSize(self.memory);
            return Err(bad_input(format!(
                "this job needs about {needed} of memory, but --memory allows {cap}"
            )));
        }
        let store = self.store.clone().unwrap_or_else(std::env::temp_dir);
        let Location::Directory(directory) = Location::new(store).map_err(from_exec)? else {
            return Ok(());
        };
        let needed = self.disk_needed(needs);
        let free = free_space(&directory).unwrap_or(u64::MAX);
        // A store that is being resumed already holds part of what it needs.
        if needed <= free || directory.join(CHECKPOINT).exists() {
            return Ok(());
        }
        Err(bad_input(format!(
            "this job needs about {} of disk, but {} has {} free",
            ByteSize(needed),
            directory.display(),
            ByteSize(free),
        )))
    }

    pub(crate) fn run<J: Job>(
        &self,
        mut job: J,
        watcher: &dyn Watcher,
    ) -> Result<J::Output, Error> {
        if self.store.is_none() {
            job.runs_unstored();
        }
        let job = &job;
        let Self { memory, threads, .. } = *self;
        let run = || {
            let location = self.store.as_ref().map(Location::new).transpose()?;
            let resources = match location {
                Some(Location::S3 { .. }) => Resources::for_shared_store(memory, threads)?,
                Some(Location::Directory(_)) | None => Resources::within(memory, threads)?,
            };
            let Some(location) = location else { return local::run(job, resources, None, watcher) };
            let store = Folder::open(&location, Durability::Lasting)?;
            local::run(job, resources, Some((&store, &*store.hold(watcher)?)), watcher)
        };
        run().map_err(|error| {
            let advice = match (&error, &self.store) {
                (exec::Error::Io { .. }, Some(_)) => {
                    "once that is mended, the same command resumes".to_owned()
                }
                (exec::Error::Damaged { .. }, Some(store)) => format!(
                    "restore the files in {} from a copy, or start again with a new directory",
                    store.display()
                ),
                _ => return from_exec(error),
            };
            failure(format!("{error}; {advice}"))
        })
    }
}

pub fn all_cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

/// Says whether the request or the circumstances are to blame for an error of the runner.
pub fn from_exec(error: impl Into<exec::Error>) -> Error {
    match error.into() {
        exec::Error::Stopped => Error::new(ErrorKind::Cancelled, "the work was cancelled"),
        error if error.is_bad_input() => bad_input(error),
        error => failure(error),
    }
}
