//! Runs a job on this machine's cores.

mod checkpoint;
mod memory;

use std::collections::HashSet;
use std::path::Path;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use rayon::ThreadPool;

use crate::store::{Directory, Scratch, Store};
use crate::workspace::huge_pages;
use crate::{Context, Error, Job, Result, Share, Watcher, Workspace};
pub use checkpoint::holds_a_job;
use checkpoint::{Checkpoint, CheckpointFile};
pub use memory::{Resources, check_cap};

/// Saving is slow beside a small task, so within a stage it happens at most this often.
const CHECKPOINT_INTERVAL: Duration = Duration::from_secs(1);

/// Runs `job` to its end. Given a `directory`, it resumes from there, and saves its progress there.
pub fn run<J: Job>(
    job: &J,
    resources: Resources,
    directory: Option<&Path>,
    watcher: &dyn Watcher,
) -> Result<J::Output> {
    let Some(directory) = directory else {
        let mut memory = huge_pages(resources.store_bytes.max(1) as usize)?;
        return run_on(job, resources, &Scratch::new(&mut memory, watcher), watcher);
    };
    let file = CheckpointFile::open(directory, job.identity())?;
    let store = Directory::new(directory);
    let checkpoint = match file.load()? {
        Some(checkpoint) => {
            watcher.notice(&format!("resuming from {}", directory.display()));
            checkpoint
        }
        None => Checkpoint::new(job.begin()),
    };
    Runner::new(job, resources, &store, Some(&file), watcher)?.run(checkpoint)
}

/// Runs `job` from its beginning, on a store that holds nothing else.
pub fn run_on<J: Job>(
    job: &J,
    resources: Resources,
    store: &dyn Store,
    watcher: &dyn Watcher,
) -> Result<J::Output> {
    Runner::new(job, resources, store, None, watcher)?.run(Checkpoint::new(job.begin()))
}

pub(crate) fn thread_pool(threads: usize) -> Result<ThreadPool> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
    pool.map_err(|cause| {
        Error::io(format!("start {threads} threads"), std::io::Error::other(cause))
    })
}

struct Runner<'a, J> {
    job: &'a J,
    resources: Resources,
    store: &'a dyn Store,
    file: Option<&'a CheckpointFile>,
    watcher: &'a dyn Watcher,
    pool: ThreadPool,
    workspaces: Vec<Mutex<Workspace>>,
}

impl<'a, J: Job> Runner<'a, J> {
    fn new(
        job: &'a J,
        resources: Resources,
        store: &'a dyn Store,
        file: Option<&'a CheckpointFile>,
        watcher: &'a dyn Watcher,
    ) -> Result<Self> {
        let workspace = |_| Workspace::new(resources.workspace_bytes).map(Mutex::new);
        let workspaces = (0..resources.threads).map(workspace).collect::<Result<_>>()?;
        Ok(Self {
            job,
            resources,
            store,
            file,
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
        let (next, stop) = (AtomicUsize::new(0), &AtomicBool::new(false));
        let shared = Mutex::new((reports, Instant::now()));
        // Threads take tasks in order, so that the inputs are released from one end.
        let work = |workspace: &mut Workspace| {
            while let Some(&index) = waiting.get(next.fetch_add(1, Ordering::Relaxed)) {
                let _span = tracing::debug_span!("task", stage = stage.label, index).entered();
                let task = self.job.task(state, Share { index, of: stage.tasks });
                let prefix = &prefix(stage_number, index);
                let report = self
                    .job
                    .execute(&task, &mut Context { store: self.store, workspace, prefix, stop })?;
                tracing::debug!("task done");
                self.store
                    .disk_space()
                    .into_iter()
                    .for_each(|bytes| self.watcher.disk_space(bytes));
                let (reports, saved) = &mut *shared.lock();
                reports[index] = Some(report);
                self.watcher.progress(stage, reports.iter().flatten().count());
                if saved.elapsed() > CHECKPOINT_INTERVAL {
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
        self.file.map_or(Ok(()), |file| file.save(stage_number, state, reports))
    }

    /// Deletes what earlier stages used up, and what interrupted tasks left half written.
    fn delete_unneeded(&self, checkpoint: &Checkpoint<J::State, J::Report>) -> Result<()> {
        let needed: HashSet<String> =
            self.job.needed_objects(&checkpoint.state).into_iter().collect();
        let done = checkpoint.reports.iter().enumerate().filter(|(_, report)| report.is_some());
        let done: HashSet<String> =
            done.map(|(index, _)| prefix(checkpoint.stage_number, index)).collect();
        for name in self.store.list()? {
            let of_done_task =
                name.split_once('-').is_some_and(|(prefix, _)| done.contains(prefix));
            if !needed.contains(&name) && !of_done_task {
                self.store.delete(&name)?;
            }
        }
        Ok(())
    }
}

fn prefix(stage_number: u64, task: usize) -> String {
    format!("s{stage_number}t{task}")
}
