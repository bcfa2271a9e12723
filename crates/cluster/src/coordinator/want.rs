//! What keeps a job from going on.

use bytesize::ByteSize;
use hiptrix_exec::local::LEAST_MEMORY;

use super::Shared;
use crate::ledger::Standing;
use crate::limits::shorten;

/// Adds what the ledger cannot know: whether a job waits for the store, a worker or its turn.
pub(super) fn explain_wait(mut standing: Standing, shared: &Shared) -> Standing {
    let job = &standing.job;
    if job.has_ended() || job.paused || standing.leases > 0 {
        return standing;
    }
    let store_fault = shared.being_planned.lock().get(&job.id).cloned().flatten();
    let mebibytes = job.worker_memory.div_ceil(1 << 20);
    let larger = format!("a worker with --memory {mebibytes}MiB, or more for later stages");
    let waiting_for = match (store_fault, shared.roster.most_memory()) {
        (Some(fault), _) => format!("the store: {}", shorten(&fault)),
        (None, Some(most)) if most < job.worker_memory => {
            standing.lacks_memory = true;
            format!("{larger}; the largest has {}", ByteSize(most))
        }
        (None, Some(_)) if standing.is_served() => return standing,
        (None, Some(_)) => "its turn".to_owned(),
        (None, None) if job.worker_memory > LEAST_MEMORY => larger,
        (None, None) => match &*shared.roster.store_fault.lock() {
            Some(fault) => format!("a worker; the last could not use the store: {fault}"),
            None => "a worker".to_owned(),
        },
    };
    // A job that waits has no rate.
    let job = &mut standing.job;
    (job.eta_seconds, job.progress_per_second, job.cores) = (None, 0.0, 0.0);
    job.waiting_for = waiting_for;
    standing
}
