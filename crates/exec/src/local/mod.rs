//! Runs a job on this machine's cores.

mod memory;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::time::Instant;

use parking_lot::Mutex;
use rayon::ThreadPool;

use crate::prepared::{read, write};
use crate::store::{Origin, Scratch, Store};
use crate::{
    Capacity, Checkpoint, Checkpoints, Context, Error, Event, Job, Monitor, Page, Pool,
    REWINDS_PER_JOB, Record, Result, Share, Stage, Workspace, rewind,
};
pub use memory::{LEAST_MEMORY, OVERHEAD, Resources, check_cap, check_memory};

/// A store that outlasts this process, and the hold on it through which checkpoints are saved.
pub type Lasting<'a> = (&'a dyn Store, &'a dyn Checkpoints);

/// Runs `job` to its end. Given a lasting store, it resumes from there, and saves its progress there.
pub fn run<J: Job>(
    job: &J,
    resources: Resources,
    lasting: Option<Lasting>,
    monitor: &Monitor,
) -> Result<J::Output> {
    let store_pages =
        if lasting.is_some() { 0 } else { resources.store_bytes as usize / Page::SIZE };
    let workspace_pages = resources.threads * Workspace::pages_in(resources.workspace_bytes);
    let pages = Arc::new(Pool::new(workspace_pages + store_pages)?);
    let scratch = Scratch::new(pages.clone(), store_pages, monitor);
    let (store, checkpoints) = lasting.unzip();
    let record = Record { job: job.identity(), store: store.unwrap_or(&scratch), checkpoints };
    let checkpoint = record.load(monitor)?.unwrap_or_else(|| Checkpoint::new(job.begin()));
    let workspace = |_| Mutex::new(Workspace::in_pool(pages.clone(), resources.workspace_bytes));
    let runner = Runner {
        job,
        resources,
        record,
        monitor,
        attempt: checkpoints.map_or(0, |_| fastrand::u32(..).into()),
        pool: thread_pool(resources.threads)?,
        workspaces: (0..resources.threads).map(workspace).collect(),
    };
    runner.run(checkpoint)
}

pub fn thread_pool(threads: usize) -> Result<ThreadPool> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
    pool.map_err(|cause| {
        Error::io(format!("start {threads} threads"), std::io::Error::other(cause))
    })
}

type Saved<J> = Checkpoint<<J as Job>::State, <J as Job>::Report>;

struct Runner<'a, J> {
    job: &'a J,
    resources: Resources,
    record: Record<'a>,
    monitor: &'a Monitor,
    /// Goes into the names of objects, so that a process that has lost the store cannot overwrite
    /// those of its successor.
    attempt: u64,
    pool: ThreadPool,
    workspaces: Vec<Mutex<Workspace>>,
}

impl<J: Job> Runner<'_, J> {
    fn run(&self, mut checkpoint: Saved<J>) -> Result<J::Output> {
        tracing::info!(job = self.record.job, resources = ?self.resources, "starting");
        let rewinds = if self.record.checkpoints.is_some() { REWINDS_PER_JOB } else { 0 };
        for _ in 0..rewinds {
            match self.run_until_a_fault(&mut checkpoint) {
                Err(Error::Damaged { object, fault }) => {
                    checkpoint = self.before_the_loss_of(&object, checkpoint)?;
                    self.record.save(&checkpoint)?;
                    let loss = Error::Damaged { object, fault };
                    self.monitor
                        .tell(Event::Notice(format!("going back to make lost data again: {loss}")));
                }
                outcome => return outcome,
            }
        }
        self.run_until_a_fault(&mut checkpoint)
    }

    fn before_the_loss_of(&self, object: &str, lossy: Saved<J>) -> Result<Saved<J>> {
        let needs_it =
            |state: &_| Ok(self.job.needed_objects(state).iter().any(|name| name == object));
        let (state, fallback) = rewind(lossy.state, lossy.fallback, needs_it)?
            .unwrap_or_else(|| (self.job.begin(), None));
        Ok(Checkpoint { stage_number: lossy.stage_number + 1, fallback, ..Checkpoint::new(state) })
    }

    fn run_until_a_fault(&self, checkpoint: &mut Saved<J>) -> Result<J::Output> {
        let Resources { threads, task_bytes, .. } = self.resources;
        let capacity = Capacity { parallel_tasks: threads, task_bytes };
        while let Some(mut stage) = self.job.stage(&checkpoint.state, capacity) {
            self.commit(checkpoint)?;
            // A stage that was under way keeps its shards, whatever the resources are now.
            if checkpoint.reports.is_empty() {
                checkpoint.reports.resize_with(stage.tasks, || None);
            }
            stage.tasks = checkpoint.reports.len();
            let began = Instant::now();
            self.run_stage(&stage, checkpoint)?;
            tracing::info!(stage.label, stage.tasks, stage.work, elapsed = ?began.elapsed(), "stage done");
            if self.record.checkpoints.is_some() {
                // A state need not be `Clone`, so it is copied through its JSON.
                checkpoint.fallback = Some(read(&write(&checkpoint.state)?)?);
            }
            self.job
                .advance(&mut checkpoint.state, checkpoint.reports.drain(..).flatten().collect())?;
            checkpoint.stage_number += 1;
        }
        checkpoint.fallback = None;
        self.commit(checkpoint)?;
        let workspace = &mut self.workspaces[0].lock();
        let stop = &AtomicBool::new(false);
        let mut context = Context { store: self.record.store, workspace, prefix: "finish", stop };
        self.job.finish(&checkpoint.state, &mut context)
    }

    fn commit(&self, checkpoint: &Saved<J>) -> Result<()> {
        let needed = checkpoint.states().flat_map(|state| self.job.needed_objects(state));
        self.record.commit(checkpoint, &needed.collect(), None)
    }

    fn run_stage(&self, stage: &Stage, checkpoint: &mut Saved<J>) -> Result<()> {
        let Checkpoint { stage_number, ref state, ref fallback, ref mut reports } = *checkpoint;
        let Record { store, checkpoints, .. } = self.record;
        let waiting: Vec<usize> =
            (0..stage.tasks).filter(|&index| reports[index].is_none()).collect();
        self.monitor.tell(stage.progress(stage.tasks - waiting.len()));
        let next = AtomicUsize::new(0);
        let stop = &AtomicBool::new(false);
        let shared = Mutex::new((reports, Instant::now()));
        // Threads take tasks in order, so that the inputs are released from one end.
        let work = |workspace: &mut Workspace| {
            while let Some(&index) = waiting.get(next.fetch_add(1, Ordering::Relaxed)) {
                if self.monitor.is_cancelled() {
                    return Err(Error::Stopped);
                }
                let _span = tracing::debug_span!("task", stage = stage.label, index).entered();
                let share = Share { index, of: stage.tasks };
                let prefix = &Origin::prefix(stage_number, index, self.attempt);
                let context = &mut Context { store, workspace, prefix, stop };
                let report = self.job.execute(state, share, context)?;
                tracing::debug!("task done");
                if let Some(bytes) = store.disk_space() {
                    self.monitor.tell(Event::DiskSpace(bytes));
                }
                let (reports, saved) = &mut *shared.lock();
                reports[index] = Some(report);
                self.monitor.tell(stage.progress(reports.iter().flatten().count()));
                if checkpoints.is_some_and(|place| saved.elapsed() >= place.interval()) {
                    let reports = reports.iter().map(Option::as_ref).collect();
                    let fallback = fallback.as_ref();
                    self.record.save(&Checkpoint { stage_number, state, fallback, reports })?;
                    *saved = Instant::now();
                }
            }
            Ok(())
        };
        let results = self.pool.broadcast(|thread| {
            work(&mut self.workspaces[thread.index()].lock())
                .inspect_err(|_| stop.store(true, Ordering::Relaxed))
        });
        // The fault of one thread stops the others, so that fault is the one to report.
        let errors = results.into_iter().filter_map(Result::err);
        errors.min_by_key(|error| matches!(error, Error::Stopped)).map_or(Ok(()), Err)
    }
}
