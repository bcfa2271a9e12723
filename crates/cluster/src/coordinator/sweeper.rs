//! Deletes what no job will read again, in a thread of its own. A failure only delays that.

use std::collections::{HashMap, HashSet};
use std::time::{Duration, Instant};

use hiptrix_exec::Result;
use hiptrix_exec::store::{Origin, Store};
use hiptrix_storage::Folder;
use parking_lot::{Condvar, Mutex};

use super::Shared;
use super::metrics::Witness;
use crate::names;

/// What fenced and killed workers leave is deleted this often.
const SWEEP_INTERVAL: Duration = Duration::from_secs(5);

/// Of what a job wrote before `stage`, it needs only these.
pub(super) struct Needed {
    pub stage: u64,
    pub objects: HashSet<String>,
}

#[derive(Default)]
pub(super) struct Chores {
    by_job: HashMap<String, Needed>,
    is_sweep_due: bool,
}

#[derive(Default)]
pub(super) struct Sweeper {
    chores: Mutex<Chores>,
    changed: Condvar,
}

impl Sweeper {
    /// A job's later list replaces one that is still waiting.
    pub fn keep_only(&self, job: String, needed: Needed) {
        self.chores.lock().by_job.insert(job, needed);
        self.changed.notify_one();
    }

    pub fn sweep_soon(&self) {
        self.chores.lock().is_sweep_due = true;
        self.changed.notify_one();
    }

    pub fn next_chores(&self, sweep_at: Instant) -> Chores {
        let mut chores = self.chores.lock();
        let is_idle = |chores: &mut Chores| chores.by_job.is_empty() && !chores.is_sweep_due;
        self.changed.wait_while_until(&mut chores, is_idle, sweep_at);
        chores.is_sweep_due |= Instant::now() >= sweep_at;
        std::mem::take(&mut chores)
    }
}

/// Returns once the coordinator is stopping, with the outcome of a last sweep.
pub(super) fn run(shared: &Shared) -> Result<()> {
    let log = |result: Result<()>| {
        if let Err(cause) = result {
            shared.metrics.count_store_failure(Witness::Coordinator);
            tracing::warn!("cannot tidy the store for now: {cause}");
        }
    };
    let mut sweep_at = Instant::now();
    loop {
        let Chores { by_job, is_sweep_due } = shared.sweeper.next_chores(sweep_at);
        if shared.stopping.is_cancelled() {
            return sweep(shared);
        }
        for (job, needed) in by_job {
            log(remove_unneeded(shared, &job, &needed));
        }
        if is_sweep_due {
            log(sweep(shared));
            sweep_at = Instant::now() + SWEEP_INTERVAL;
        }
    }
}

/// That also drops failed attempts' output.
fn remove_unneeded(shared: &Shared, job: &str, needed: &Needed) -> Result<()> {
    remove_where(&shared.folder.folder(job)?, |name| {
        Origin::of(name).is_some_and(|origin| origin.stage < needed.stage)
            && !needed.objects.contains(name)
    })
}

fn sweep(shared: &Shared) -> Result<()> {
    let cluster = shared.folder.impatient();
    let mut outcome = Ok(());
    for id in cluster.folders()?.into_iter().filter(|name| names::is_id(name)) {
        let job = cluster.folder(&id)?;
        let is_unfinished = shared.ledger.blocking_call(move |ledger, _| ledger.is_unfinished(&id));
        if is_unfinished.is_ok_and(|is_unfinished| !is_unfinished) {
            outcome = outcome.and(job.remove());
        }
    }
    // A killed worker cannot delete its probe. A live one that loses it at worst tries again.
    outcome.and(remove_where(&cluster, |name| name.starts_with(names::PROBE)))
}

fn remove_where(folder: &Folder, is_spent: impl Fn(&str) -> bool) -> Result<()> {
    let folder = folder.impatient();
    let mut names = folder.list()?;
    names.retain(|name| is_spent(name));
    folder.delete_all(&names)
}
