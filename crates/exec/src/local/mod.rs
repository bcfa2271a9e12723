//! Runs a job on this machine's cores.

mod memory;
mod pace;

use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::Instant;

use parking_lot::Mutex;
use rayon::ThreadPool;

use crate::prepared::{fit_written, read, write};
use crate::store::{Origin, Scratch, Store, free_space};
use crate::{
    Capacity, Checkpoint, Checkpoints, Context, Error, Event, Fallback, Job, Monitor, Page, Pool,
    Progress, REWINDS_PER_JOB, Record, Result, Room, Share, Stage, Workspace, rewind,
};
pub use memory::{LEAST_MEMORY, OVERHEAD, Resources, check_cap, check_memory};
use pace::{Pace, share_at};

/// A store that outlasts this process, and the hold on it through which checkpoints are saved.
pub type Lasting<'a> = (&'a dyn Store, &'a dyn Checkpoints);

/// Runs `job` to its end. Given a lasting store, it resumes from there, and saves its progress there.
pub fn run<J: Job>(
    job: &J,
    resources: Resources,
    lasting: Option<Lasting>,
    monitor: &Monitor,
) -> Result<J::Output> {
    let resources = match lasting {
        Some(_) => Resources { store_bytes: 0, ..resources },
        None => {
            let room = Room::lasting(resources.disk, free_space(&std::env::temp_dir()));
            Resources { disk: room.for_job_holding(0), ..resources }
        }
    };
    let store_pages = resources.store_bytes as usize / Page::SIZE;
    let workspace_pages = resources.threads * Workspace::pages_in(resources.workspace_bytes);
    let pages = Arc::new(Pool::new(workspace_pages + store_pages)?);
    let scratch = Scratch::new(pages.clone(), store_pages, resources.disk, monitor);
    let (store, checkpoints) = lasting.unzip();
    let record = Record { job: job.identity(), store: store.unwrap_or(&scratch), checkpoints };
    let checkpoint = record.load(monitor)?.unwrap_or_else(|| Checkpoint::new(job.begin()));
    let workspace = |_| Mutex::new(Workspace::in_pool(pages.clone(), resources.workspace_bytes));
    let runner = Runner {
        job,
        resources,
        record,
        monitor,
        pace: Pace::new(share_done(job, &checkpoint)),
        attempt: checkpoints.map_or(0, |_| fastrand::u32(..).into()),
        pool: thread_pool(resources.threads)?,
        workspaces: (0..resources.threads).map(workspace).collect(),
    };
    runner.run(checkpoint)
}

fn share_done<J: Job>(job: &J, checkpoint: &Saved<J>) -> f64 {
    let Checkpoint { stage_number, state, reports, .. } = checkpoint;
    if *stage_number == 0 || job.stage(state, Capacity::ANY).is_none() {
        return 0.0;
    }
    let part_done = reports.iter().flatten().count() as f64 / reports.len().max(1) as f64;
    share_at(&job.outlook(state).shares(), part_done)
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
    pace: Pace,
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
        while let Some(mut stage) = self.next_stage(checkpoint)? {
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
        let stop = &*self.monitor.new_stop();
        let mut context = Context { store: self.record.store, workspace, prefix: "finish", stop };
        self.job.finish(&checkpoint.state, &mut context)
    }

    fn capacity(&self) -> Capacity {
        let Resources { threads, task_bytes, store_bytes, disk, .. } = self.resources;
        let Record { store, checkpoints, .. } = self.record;
        let room = match checkpoints {
            Some(_) => Room::lasting(disk, store.disk_space()),
            None => {
                Room { cap: disk.saturating_add(store_bytes), free: None, frees_as_it_reads: true }
            }
        };
        let efficient_read = store.efficient_read() as u64;
        Capacity { parallel_tasks: threads, task_bytes, efficient_read, room }
    }

    fn next_stage(&self, checkpoint: &mut Saved<J>) -> Result<Option<Stage>> {
        let fit_a_copy = |capacity| fit_written(self.job, &write(&checkpoint.state)?, capacity);
        if !checkpoint.reports.is_empty() && self.capacity().cramps(fit_a_copy) {
            checkpoint.reports.clear();
            self.commit(checkpoint)?;
        }
        let capacity = self.capacity();
        if checkpoint.reports.is_empty() {
            match self.job.fit(&mut checkpoint.state, capacity) {
                Ok(Fallback::Keep) => {}
                Ok(Fallback::Discard) => checkpoint.fallback = None,
                Err(Error::OutOfRoom { needed, room }) => {
                    self.commit(checkpoint)?;
                    // The job counts the store's memory as room, but the user is told of disk.
                    let [needed, room] =
                        [needed, room].map(|all| all.saturating_sub(self.resources.store_bytes));
                    return Err(Error::OutOfRoom { needed, room });
                }
                Err(other) => return Err(other),
            }
        }
        Ok(self.job.stage(&checkpoint.state, capacity))
    }

    /// Gives the shares of the job at which a stage begins and ends, and tells of the disk it will need.
    fn look_ahead(&self, state: &J::State) -> Range<f64> {
        if let Some(needs) = self.job.revised_needs(state) {
            let stored = needs.stored_in(self.record.checkpoints.is_some());
            let disk = stored.saturating_sub(self.resources.store_bytes).min(self.resources.disk);
            self.monitor.tell(Event::DiskForecast(disk));
        }
        self.job.outlook(state).shares()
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
        let shares = OnceLock::new();
        let tell_progress = |done: usize| {
            let time_left = self.pace.has_evidence().then(|| {
                let shares = shares.get_or_init(|| self.look_ahead(state));
                self.pace.time_left(shares, done as f64 / stage.tasks as f64)
            });
            let progress = Progress { time_left: time_left.flatten(), ..stage.progress(done) };
            self.monitor.tell(Event::Progress(progress));
        };
        tell_progress(stage.tasks - waiting.len());
        let next = AtomicUsize::new(0);
        let stop = &*self.monitor.new_stop();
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
                tell_progress(reports.iter().flatten().count());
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
