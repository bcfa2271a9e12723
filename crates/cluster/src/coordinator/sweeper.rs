//! Deletes what no job will read again, in a thread of its own. A failure only delays that.

use std::collections::HashSet;
use std::sync::mpsc::Receiver;
use std::time::{Duration, Instant};

use hiptrix_exec::Result;
use hiptrix_exec::store::{Origin, Store};
use hiptrix_storage::Listing;

use super::Shared;
use super::metrics::Witness;
use crate::cluster_store::PROBE;
use crate::names;

/// What fenced and killed workers leave is deleted this often.
const SWEEP_INTERVAL: Duration = Duration::from_secs(5);

/// Of what a job wrote before `stage`, it needs only these objects.
pub(super) struct Needed {
    pub stage: u64,
    pub objects: HashSet<String>,
}

/// Returns once the coordinator is stopping, with the outcome of a last sweep.
pub(super) fn run(shared: &Shared, wakes: &Receiver<()>) -> Result<()> {
    let mut sweep_at = Instant::now();
    while !shared.stopping.is_cancelled() {
        let by_job = std::mem::take(&mut *shared.needed.lock());
        let mut outcomes: Vec<_> =
            by_job.iter().map(|(job, needed)| keep_only(shared, job, needed)).collect();
        // A new stage is no reason for a whole sweep.
        if by_job.is_empty() || Instant::now() >= sweep_at {
            outcomes.push(sweep(shared));
            sweep_at = Instant::now() + SWEEP_INTERVAL;
        }
        for cause in outcomes.into_iter().filter_map(Result::err) {
            shared.metrics.count_store_failure(Witness::Coordinator);
            tracing::warn!("cannot tidy the store for now: {cause}");
        }
        let _ = wakes.recv_timeout(sweep_at.saturating_duration_since(Instant::now()));
    }
    sweep(shared)
}

/// Deletes the inputs that a job has used up, and what its failed attempts wrote.
fn keep_only(shared: &Shared, job: &str, needed: &Needed) -> Result<()> {
    let folder = shared.store.job_folder(job)?.impatient();
    let mut names = folder.list()?;
    names.retain(|name| Origin::of(name).is_some_and(|origin| origin.stage < needed.stage));
    names.retain(|name| !needed.objects.contains(name));
    folder.delete(&names)
}

/// Deletes the folders of ended jobs, and the probes that killed workers could not delete.
fn sweep(shared: &Shared) -> Result<()> {
    let cluster = shared.store.folder.impatient();
    let Listing { mut objects, folders } = cluster.listing()?;
    // A live worker that loses its probe at worst tries again.
    objects.retain(|name| name.starts_with(PROBE));
    let mut outcome = cluster.delete(&objects);
    for id in folders.iter().filter(|name| names::is_id(name)) {
        if let Ok(false) = shared.ledger.transact(|ledger, _| ledger.is_unfinished(id)) {
            outcome = outcome.and(cluster.folder(id)?.remove());
        }
    }
    outcome
}
