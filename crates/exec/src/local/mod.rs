//! Runs a job on this machine's cores.

mod checkpoint;
mod directory;
mod memory;

use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::time::Instant;

use parking_lot::Mutex;
use rayon::ThreadPool;

use crate::store::{Directory, Scratch, Store};
use crate::{Context, Error, Job, Page, Pool, Result, Share, Watcher, Workspace};
pub use checkpoint::Checkpoints;
use checkpoint::{Borrowed, Checkpoint};
use directory::CheckpointFile;
pub use directory::{holds_a_job, lock};
pub use memory::{LEAST_MEMORY, Resources, check_cap};

/// Runs `job` to its end. Given a `directory`, it resumes from there, and saves its progress there.
pub fn run<J: Job>(
    job: &J,
    resources: Resources,
    directory: Option<&Path>,
    watcher: &dyn Watcher,
) -> Result<J::Output> {
    let Some(directory) = directory else {
        let store_pages = resources.store_bytes as usize / Page::SIZE;
        let pages = Arc::new(Pool::new(resources.workspace_pages() + store_pages)?);
        let store = Scratch::new(pages.clone(), store_pages, watcher);
        return Runner::new(job, resources, &pages, &store, None, watcher)?
            .run(Checkpoint::new(job.begin()));
    };
    resume(job, resources, &Directory::new(directory), &CheckpointFile::open(directory)?, watcher)
}

/// Runs `job` on a lasting store, from its checkpoint if it has one.
pub fn resume<J: Job>(
    job: &J,
    resources: Resources,
    store: &dyn Store,
    checkpoints: &dyn Checkpoints,
    watcher: &dyn Watcher,
) -> Result<J::Output> {
    let place = checkpoints.place();
    let checkpoint = match checkpoints.read()? {
        Some(bytes) => {
            let checkpoint = Checkpoint::decode(&bytes, &job.identity(), &place)?;
            watcher.notice(&format!("resuming from {place}"));
            checkpoint
        }
        // Data with no checkpoint is some other job's, unless it is all from a first stage.
        None if store
            .list()?
            .iter()
            .all(|name| task_of(name).is_none_or(|task| task.starts_with("s0t"))) =>
        {
            Checkpoint::new(job.begin())
        }
        None => {
            let reason =
                "holds a job's files but not its checkpoint: choose another directory".to_owned();
            return Err(Error::StoreRefused { path: place.into(), reason });
        }
    };
    let pages = Arc::new(Pool::new(resources.workspace_pages())?);
    Runner::new(job, resources, &pages, store, Some(checkpoints), watcher)?.run(checkpoint)
}

pub fn thread_pool(threads: usize) -> Result<ThreadPool> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
    pool.map_err(|cause| {
        Error::io(format!("start {threads} threads"), std::io::Error::other(cause))
    })
}

struct Runner<'a, J> {
    job: &'a J,
    resources: Resources,
    store: &'a dyn Store,
    checkpoints: Option<&'a dyn Checkpoints>,
    watcher: &'a dyn Watcher,
    /// Goes into the names of objects where no lock keeps out a second process, so that the two
    /// can lose each other's files but never mistake them.
    signature: String,
    pool: ThreadPool,
    workspaces: Vec<Mutex<Workspace>>,
}

impl<'a, J: Job> Runner<'a, J> {
    fn new(
        job: &'a J,
        resources: Resources,
        pages: &Arc<Pool>,
        store: &'a dyn Store,
        checkpoints: Option<&'a dyn Checkpoints>,
        watcher: &'a dyn Watcher,
    ) -> Result<Self> {
        let is_shared = checkpoints.is_some_and(|place| !place.is_exclusive());
        let signature = if is_shared { format!("-{}", fastrand::u64(..)) } else { String::new() };
        let workspace =
            |_| Mutex::new(Workspace::in_pool(pages.clone(), resources.workspace_bytes));
        let workspaces = (0..resources.threads).map(workspace).collect();
        Ok(Self {
            job,
            resources,
            store,
            checkpoints,
            signature,
            watcher,
            pool: thread_pool(resources.threads)?,
            workspaces,
        })
    }

    fn run(&self, mut checkpoint: Checkpoint<J::State, J::Report>) -> Result<J::Output> {
        tracing::info!(job = self.job.identity(), resources = ?self.resources, "starting");
        loop {
            self.delete_unneeded(&checkpoint)?;
            let Some(mut stage) = self.job.stage(&checkpoint.state, self.resources.capacity())
            else {
                let workspace = &mut self.workspaces[0].lock();
                let stop = &AtomicBool::new(false);
                let mut context = Context { store: self.store, workspace, prefix: "finish", stop };
                return self.job.finish(&checkpoint.state, &mut context);
            };
            // A stage that was under way keeps its shards, whatever the resources are now.
            if checkpoint.reports.is_empty() {
                checkpoint.reports.resize_with(stage.tasks, || None);
            }
            stage.tasks = checkpoint.reports.len();
            let began = Instant::now();
            self.run_stage(&stage, &mut checkpoint)?;
            tracing::info!(stage.label, stage.tasks, stage.work, elapsed = ?began.elapsed(), "stage done");
            self.job
                .advance(&mut checkpoint.state, checkpoint.reports.drain(..).flatten().collect())?;
            checkpoint.stage_number += 1;
            self.save(checkpoint.stage_number, &checkpoint.state, &[])?;
        }
    }

    fn run_stage(
        &self,
        stage: &crate::Stage,
        checkpoint: &mut Checkpoint<J::State, J::Report>,
    ) -> Result<()> {
        let Checkpoint { stage_number, ref state, ref mut reports } = *checkpoint;
        let waiting: Vec<usize> =
            (0..stage.tasks).filter(|&index| reports[index].is_none()).collect();
        self.watcher.progress(stage, stage.tasks - waiting.len());
        let next = AtomicUsize::new(0);
        let stop = &AtomicBool::new(false);
        let shared = Mutex::new((reports, Instant::now()));
        // Threads take tasks in order, so that the inputs are released from one end.
        let work = |workspace: &mut Workspace| {
            while let Some(&index) = waiting.get(next.fetch_add(1, Ordering::Relaxed)) {
                if self.watcher.is_cancelled() {
                    return Err(Error::Stopped);
                }
                let _span = tracing::debug_span!("task", stage = stage.label, index).entered();
                let task = self.job.task(state, Share { index, of: stage.tasks });
                let prefix = &(prefix(stage_number, index) + &self.signature);
                let report = self
                    .job
                    .execute(&task, &mut Context { store: self.store, workspace, prefix, stop })?;
                tracing::debug!("task done");
                if let Some(bytes) = self.store.disk_space() {
                    self.watcher.disk_space(bytes);
                }
                let (reports, saved) = &mut *shared.lock();
                reports[index] = Some(report);
                self.watcher.progress(stage, reports.iter().flatten().count());
                if self.checkpoints.is_some_and(|place| saved.elapsed() >= place.interval()) {
                    self.save(stage_number, state, reports)?;
                    *saved = Instant::now();
                }
            }
            Ok(())
        };
        let results = self.pool.broadcast(|thread| {
            work(&mut self.workspaces[thread.index()].lock())
                .inspect_err(|_| stop.store(true, Ordering::Relaxed))
        });
        let cause = results
            .into_iter()
            .filter_map(Result::err)
            .min_by_key(|error| matches!(error, Error::Stopped));
        cause.map_or(Ok(()), Err)
    }

    fn save(
        &self,
        stage_number: u64,
        state: &J::State,
        reports: &[Option<J::Report>],
    ) -> Result<()> {
        let checkpoint = Borrowed { stage_number, state, reports };
        self.checkpoints.map_or(Ok(()), |place| {
            place.replace(
                &checkpoint.encode(self.job.checkpoint_format(state), &self.job.identity())?,
            )
        })
    }

    /// Deletes what earlier stages used up, and what interrupted tasks left half written.
    fn delete_unneeded(&self, checkpoint: &Checkpoint<J::State, J::Report>) -> Result<()> {
        let needed: HashSet<String> =
            self.job.needed_objects(&checkpoint.state).into_iter().collect();
        let done = checkpoint.reports.iter().enumerate().filter(|(_, report)| report.is_some());
        let done: HashSet<String> =
            done.map(|(index, _)| prefix(checkpoint.stage_number, index)).collect();
        let mut names = self.store.list()?;
        names.retain(|name| {
            !needed.contains(name) && task_of(name).is_some_and(|task| !done.contains(task))
        });
        self.store.delete_all(&names)
    }
}

/// The prefix of a name such as `s1t2-3`. Any other name is the user's, and is never deleted.
fn task_of(name: &str) -> Option<&str> {
    let (task, rest) = name.split_once('-')?;
    let (stage, index) = task.strip_prefix('s')?.split_once('t')?;
    [stage, index]
        .into_iter()
        .chain(rest.split('-'))
        .all(|number| number.parse::<u64>().is_ok())
        .then_some(task)
}

fn prefix(stage_number: u64, task: usize) -> String {
    format!("s{stage_number}t{task}")
}
