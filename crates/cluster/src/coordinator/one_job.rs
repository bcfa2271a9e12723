//! A coordinator for the one job that a store belongs to.
//!
//! Its ledger is only in memory. The store's checkpoint is the record, just as when one process runs
//! the job, so either can carry on from the other.

use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;
use std::time::Instant;

use hiptrix_exec::{
    self as exec, AnyJob, Capacity, Catalog, Checkpoint, Checkpoints, Record, Spec, Watcher,
};
use hiptrix_storage::Folder;

use super::Shared;
use crate::ledger::{Ledger, OpaqueCheckpoint, Policy, Submission, Submitted, raw};
use crate::{Error, Result, names};

/// Only the stage's label and size are of use, as a checkpoint says how many tasks it has.
const ANY_CAPACITY: Capacity = Capacity { parallel_tasks: 1, task_bytes: 1 << 20 };
const POLICY: Policy =
    Policy { lease_milliseconds: 10_000, stage_bytes: u64::MAX, retention_milliseconds: None };

/// A job that is ready to carry on from its store.
pub struct OneJob {
    pub(super) catalog: Arc<dyn Catalog>,
    pub(super) ledger: Ledger,
    pub(super) keeper: Keeper,
}

/// Copies the job's progress from the ledger to the checkpoint, and deletes what that leaves unneeded.
pub(super) struct Keeper {
    id: String,
    job: Box<dyn AnyJob>,
    pub store: Folder,
    checkpoints: Box<dyn Checkpoints>,
}

impl OneJob {
    /// `checkpoints` are those of `store`. Blocks, so do not call it from async code.
    pub fn open(
        spec: Spec,
        catalog: Arc<dyn Catalog>,
        store: Folder,
        checkpoints: Box<dyn Checkpoints>,
        watcher: &dyn Watcher,
    ) -> Result<Self> {
        let job = catalog.open(&spec).map_err(Error::Refused)?;
        let now = super::owner::Clock::start().now();
        let ledger = Ledger::open(Path::new(":memory:"), POLICY, now)?;
        let Submitted::As(id) =
            ledger.submit(&Submission { spec, ..Submission::default() }, now)?
        else {
            unreachable!("an empty ledger takes any job")
        };
        let keeper = Keeper { id, job, store, checkpoints };
        let mut checkpoint = match keeper.record().load(watcher)? {
            Some(checkpoint) => checkpoint,
            None => between_stages(0, keeper.job.begin()?),
        };
        // A ledger counts stages from 1.
        checkpoint.stage_number = checkpoint.stage_number.max(1);
        keeper.commit(&checkpoint, None)?;
        let plan = checkpoint.state.get();
        if !checkpoint.reports.is_empty() {
            keeper.store.put(&names::plan(checkpoint.stage_number), plan.as_bytes())?;
        }
        let offer = keeper.job.stage(plan, ANY_CAPACITY)?.unwrap_or_default();
        ledger.adopt(&keeper.id, &checkpoint, offer, now)?;
        Ok(Self { catalog, ledger, keeper })
    }

    pub fn id(&self) -> &str {
        &self.keeper.id
    }
}

pub(super) fn between_stages(stage_number: u64, plan: String) -> OpaqueCheckpoint {
    Checkpoint { stage_number, ..Checkpoint::new(raw(plan).expect("a job's state is JSON")) }
}

impl Keeper {
    fn record(&self) -> Record<'_> {
        Record {
            job: self.job.identity(),
            store: &self.store,
            checkpoints: Some(&*self.checkpoints),
        }
    }

    fn commit(
        &self,
        checkpoint: &OpaqueCheckpoint,
        running_stage: Option<u64>,
    ) -> exec::Result<()> {
        let mut needed = HashSet::new();
        for state in checkpoint.states() {
            needed.extend(self.job.needed_objects(state.get())?);
        }
        self.record().commit(checkpoint, &needed, running_stage)
    }

    /// Returns once the coordinator is stopping, or the progress cannot be saved.
    pub fn run(self, shared: &Shared) -> exec::Result<()> {
        let (mut saved_stage, mut saved_reports) = (0, 0);
        loop {
            shared.sweeper.next_chores(Instant::now() + self.checkpoints.interval());
            let is_last = shared.stopping.is_cancelled();
            let id = self.id.clone();
            let under_way = shared.ledger.blocking_call(move |ledger, _| ledger.checkpoint(&id));
            let under_way = under_way.ok().flatten();
            if let Some(checkpoint) = shared.ending.get().or(under_way.as_ref()) {
                let stage = checkpoint.stage_number;
                let reports = checkpoint.reports.iter().flatten().count();
                if is_last || stage != saved_stage {
                    self.commit(checkpoint, (!is_last).then_some(stage))?;
                } else if reports != saved_reports {
                    self.record().save(checkpoint)?;
                }
                (saved_stage, saved_reports) = (stage, reports);
            }
            if is_last {
                return Ok(());
            }
        }
    }
}
