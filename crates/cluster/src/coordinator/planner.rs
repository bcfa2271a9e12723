//! Finds the jobs whose stage is over, and moves each on in a thread of its own. That thread alone
//! waits for the store, so a request that stalls holds up no other job.

use std::sync::Arc;
use std::time::Duration;

use hiptrix_exec::Error::{Damaged, Io, StoreRefused};

use super::metrics::Witness;
use super::{Shared, step};
use crate::error::catch_panic;
use crate::{Error, Result};

const IDLE: Duration = Duration::from_millis(500);
const RETRY_DELAY: Duration = Duration::from_millis(500);

/// Returns once the coordinator is stopping.
pub(super) async fn run(shared: &Arc<Shared>) {
    while !shared.stopping.is_cancelled() {
        let most_memory = shared.roster.most_memory().unwrap_or(u64::MAX);
        let waiting = shared.ledger.call(move |ledger, _| ledger.waiting_jobs(most_memory)).await;
        for id in waiting.unwrap_or_default() {
            if !shared.being_planned.lock().contains_key(&id) {
                shared.being_planned.lock().insert(id.clone(), None);
                let shared = shared.clone();
                // This is a plain thread, as a runtime would wait for its own before it stops.
                std::thread::spawn(move || move_on(&shared, &id));
            }
        }
        shared.jobs.close_idle();
        // Woken or not, there may be something to do.
        let _ = tokio::time::timeout(IDLE, shared.stage_over.notified()).await;
    }
}

/// Outlasts any absence of the store or the ledger, as failing would throw the job's progress away.
fn move_on(shared: &Shared, id: &str) {
    let _span = tracing::info_span!("planning", job = id).entered();
    while !shared.stopping.is_cancelled() && try_to_move_on(shared, id).is_err() {
        std::thread::sleep(RETRY_DELAY);
    }
    shared.being_planned.lock().remove(id);
    shared.reconsider();
    shared.sweep_soon();
}

/// An error is the store's or the ledger's. Any other fault is recorded against the job.
fn try_to_move_on(shared: &Shared, id: &str) -> Result<()> {
    let Some(waiting) = shared.ledger.transact(|ledger, now| ledger.waiting(id, now))? else {
        return Ok(());
    };
    let stage = waiting.stage;
    match catch_panic(|| step::take(shared, id, waiting)) {
        Err(Error::Exec(cause @ (Io { .. } | StoreRefused { .. }))) => {
            shared.metrics.count_store_failure(Witness::Coordinator);
            let fault = Some(cause.to_string());
            if shared.being_planned.lock().insert(id.to_owned(), fault).flatten().is_none() {
                tracing::warn!("the job waits for the store: {cause}");
            }
            Err(cause.into())
        }
        Err(Error::Exec(cause)) => Ok(shared.ledger.transact(|ledger, now| match &cause {
            Damaged { object, .. } => {
                ledger.report_damage(id, stage, object, &cause.to_string(), now)
            }
            _ => ledger.fail_job(id, &cause.to_string(), now),
        })?),
        outcome => outcome,
    }
}
