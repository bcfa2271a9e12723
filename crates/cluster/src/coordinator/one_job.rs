//! A coordinator for the one job that a store belongs to.
//!
//! Its ledger is only in memory. The store's checkpoint is the record, just as when one process runs
//! the job, so either can carry on from the other.

use std::collections::HashSet;
use std::net::Ipv4Addr;
use std::path::Path;
use std::sync::Arc;
use std::sync::mpsc::Receiver;

use hiptrix_exec::store::{LastingStore, Store};
use hiptrix_exec::{
    self as exec, AnyJob, Capacity, Catalog, Checkpoints, Monitor, Record, Room, Spec,
};
use hiptrix_storage::Folder;
use hiptrix_wire::SubmitRequest;
use tokio::task::block_in_place;

use super::{Coordinator, Security, Server, Shared};
use crate::client::wire_spec;
use crate::cluster_store::ClusterStore;
use crate::ledger::{Ledger, OpaqueCheckpoint, Policy, Submitted, between_stages, now};
use crate::{Error, Result, names};

/// Copies the job's progress from the ledger to the checkpoint, and deletes what that leaves unneeded.
pub(super) struct Keeper {
    id: String,
    job: Box<dyn AnyJob>,
    store: Folder,
    checkpoints: Box<dyn Checkpoints>,
}

impl Coordinator {
    /// Takes hold of `folder`, listens on a free port of loopback, and also gives the job's id. Stop
    /// the workers before the coordinator, as its last checkpoint deletes what they have not reported.
    pub async fn for_one_job(
        spec: Spec,
        catalog: Arc<dyn Catalog>,
        folder: Folder,
        disk: u64,
        monitor: &Monitor,
    ) -> Result<(Self, String)> {
        let job = catalog.open(&spec).map_err(Error::BadSpec)?;
        let ledger =
            Ledger::open(Path::new(":memory:"), Policy { disk, ..Policy::default() }, now())?;
        let submission = SubmitRequest { spec: wire_spec(spec), ..SubmitRequest::default() };
        let Submitted::As(id) = ledger.submit(&submission, now())? else {
            unreachable!("an empty ledger takes any job")
        };
        let checkpoints = block_in_place(|| folder.hold(monitor))?;
        let keeper = Keeper { id: id.clone(), job, store: folder.clone(), checkpoints };
        block_in_place(|| keeper.resume(&ledger, disk, monitor))?;
        let server = Server::bind((Ipv4Addr::LOCALHOST, 0).into(), None, Security::Plain).await?;
        let store = ClusterStore { location: folder.location(), cluster: None, folder };
        Ok((Self { keeper: Some(keeper), ..Self::new(server, ledger, catalog, store) }, id))
    }
}

impl Keeper {
    fn record(&self) -> Record<'_> {
        let checkpoints = Some(&*self.checkpoints);
        Record { job: self.job.identity(), store: &self.store, checkpoints }
    }

    /// Puts the job in the ledger where the store's checkpoint has it.
    fn resume(&self, ledger: &Ledger, disk: u64, monitor: &Monitor) -> Result<()> {
        let mut checkpoint = match self.record().load(monitor)? {
            Some(checkpoint) => checkpoint,
            None => between_stages(0, self.job.begin()?),
        };
        // A ledger counts stages from 1.
        checkpoint.stage_number = checkpoint.stage_number.max(1);
        let capacity =
            Capacity { room: Room::lasting(disk, self.store.disk_space()), ..Capacity::ANY };
        if capacity.cramps(|capacity| self.job.fit(checkpoint.state.get(), capacity)) {
            checkpoint.reports.clear();
        }
        self.commit(&checkpoint, None)?;
        let plan = checkpoint.state.get();
        if !checkpoint.reports.is_empty() {
            self.store.put(&names::plan(checkpoint.stage_number), plan.as_bytes())?;
        }
        // Only its label and size are of use, as a checkpoint says how many tasks the stage has.
        let offer = self.job.stage(plan, Capacity::ANY)?.unwrap_or_default();
        Ok(ledger.adopt(&self.id, &checkpoint, offer, now())?)
    }

    fn commit(&self, checkpoint: &OpaqueCheckpoint, running: Option<u64>) -> exec::Result<()> {
        let mut needed = HashSet::new();
        for state in checkpoint.states() {
            needed.extend(self.job.needed_objects(state.get())?);
        }
        self.record().commit(checkpoint, &needed, running)
    }

    /// Returns once the coordinator is stopping, or the progress cannot be saved.
    pub fn run(self, shared: &Shared, wakes: &Receiver<()>) -> exec::Result<()> {
        let (mut saved_stage, mut saved_reports) = (0, 0);
        loop {
            let _ = wakes.recv_timeout(self.checkpoints.interval());
            let is_last = shared.stopping.is_cancelled();
            let under_way = shared.ledger.transact(|ledger, _| ledger.checkpoint(&self.id));
            if let Some(checkpoint) = shared.ending.get().or(under_way.ok().flatten().as_ref()) {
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
