//! Finds the jobs whose stage is over, and moves each on in a thread of its own. That thread alone
//! waits for the store, so a request that stalls holds up no other job.

use std::collections::HashMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::time::Duration;

use hiptrix_wire::JobState;
use parking_lot::Mutex;
use tokio::sync::Notify;

use super::Shared;
use super::metrics::Witness;
use super::step::{self, Setback};
use crate::error::panic_text;

const IDLE: Duration = Duration::from_millis(500);
const RETRY_DELAY: Duration = Duration::from_millis(500);

#[derive(Default)]
pub(super) struct Planner {
    wake: Notify,
    /// The jobs being moved on, each with the store's fault if that holds it up.
    in_hand: Mutex<HashMap<String, Option<String>>>,
}

impl Planner {
    pub fn wake(&self) {
        self.wake.notify_one();
    }

    pub fn store_fault(&self, id: &str) -> Option<String> {
        self.in_hand.lock().get(id).cloned().flatten()
    }

    /// Gives false if the job is in hand already.
    fn take_up(&self, id: &str) -> bool {
        let mut in_hand = self.in_hand.lock();
        !in_hand.contains_key(id) && in_hand.insert(id.to_owned(), None).is_none()
    }

    fn put_down(&self, id: &str) {
        self.in_hand.lock().remove(id);
        // This job may need more at once, or another may now begin.
        self.wake();
    }
}

/// Returns once the coordinator is stopping.
pub(super) async fn run(shared: &Arc<Shared>) {
    while !shared.stopping.is_cancelled() {
        let most_memory = shared.roster.most_memory().unwrap_or(u64::MAX);
        let waiting = shared.ledger.call(move |ledger, _| ledger.waiting_jobs(most_memory)).await;
        for id in waiting.unwrap_or_default() {
            if shared.planner.take_up(&id) {
                let shared = shared.clone();
                // A runtime would wait for its own blocking threads before it stops.
                std::thread::spawn(move || {
                    move_on(&shared, &id);
                    shared.planner.put_down(&id);
                    shared.tasks_ready.notify_waiters();
                });
            }
        }
        shared.open_jobs.close_idle();
        // Woken or not, there may be something to do.
        let _ = tokio::time::timeout(IDLE, shared.planner.wake.notified()).await;
    }
}

/// Outlasts any absence of the store, as failing would throw the job's progress away.
fn move_on(shared: &Shared, id: &str) {
    let _span = tracing::info_span!("planning", job = id).entered();
    while !shared.stopping.is_cancelled() {
        match try_to_move_on(shared, id) {
            Ok(()) => return,
            Err(Holdup::Ledger) => {}
            Err(Holdup::Store(cause)) => {
                shared.metrics.count_store_failure(Witness::Coordinator);
                let earlier =
                    shared.planner.in_hand.lock().insert(id.to_owned(), Some(cause.clone()));
                if earlier.flatten().is_none() {
                    tracing::warn!("the job waits for the store: {cause}");
                }
            }
        }
        std::thread::sleep(RETRY_DELAY);
    }
}

enum Holdup {
    /// Its owner has logged why.
    Ledger,
    Store(String),
}

fn try_to_move_on(shared: &Shared, id: &str) -> Result<(), Holdup> {
    let asked = id.to_owned();
    let waiting = shared.ledger.blocking_call(move |ledger, now| ledger.waiting(&asked, now));
    let Some(waiting) = waiting.map_err(|_| Holdup::Ledger)? else { return Ok(()) };
    let id = id.to_owned();
    let stage = waiting.stage;
    let outcome =
        catch_unwind(AssertUnwindSafe(|| step::take(shared, waiting))).unwrap_or_else(|panic| {
            Err(Setback::Fatal(format!("planning it panicked: {}", panic_text(&*panic))))
        });
    let recorded = match outcome {
        Ok(()) => Ok(()),
        Err(Setback::Ledger) => return Err(Holdup::Ledger),
        Err(Setback::Store(cause)) => return Err(Holdup::Store(cause)),
        Err(Setback::Damage { object, message }) => {
            shared.ledger.blocking_call(move |ledger, now| {
                ledger.report_damage(&id, stage, &object, &message, now)
            })
        }
        Err(Setback::Fatal(cause)) => shared.ledger.blocking_call(move |ledger, now| {
            ledger.end(&id, JobState::Failed, &cause, now).map(drop)
        }),
    };
    recorded.map_err(|_| Holdup::Ledger)
}
