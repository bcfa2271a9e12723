//! The thread that owns the ledger.
//!
//! It runs all waiting calls in one transaction and answers once that is on disk, so a busy
//! coordinator pays for one sync per batch and not per call.

use std::sync::Arc;
use std::time::{Instant, SystemTime, UNIX_EPOCH};

use parking_lot::Mutex;
use tokio::sync::{mpsc, oneshot};
use tokio_util::sync::CancellationToken;
use tonic::Status;

use crate::ledger::{Ledger, Time, is_damage};

const BATCH: usize = 1024;

type Answer = Box<dyn FnOnce()>;
type Call = Box<dyn FnOnce(&Ledger, Time) -> rusqlite::Result<Answer> + Send>;

/// Wall time that does not jump when the system's clock is set.
#[derive(Clone, Copy)]
pub(super) struct Clock(Time, Instant);

impl Clock {
    pub fn start() -> Self {
        Self(
            SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_millis() as Time,
            Instant::now(),
        )
    }

    pub fn now(self) -> Time {
        self.0 + self.1.elapsed().as_millis() as Time
    }
}

pub(super) struct Owner {
    calls: mpsc::Sender<Call>,
    failure: Arc<Mutex<Option<Failure>>>,
    closing: CancellationToken,
}

/// The latest one. Damage stays the latest, as the thread ends with it.
#[derive(Clone)]
struct Failure {
    cause: String,
    is_damage: bool,
}

impl Owner {
    /// Cancels `stopping` if the ledger proves to be damaged.
    pub fn start(ledger: Ledger, clock: Clock, stopping: CancellationToken) -> Self {
        let (sender, mut calls) = mpsc::channel::<Call>(BATCH);
        let owner =
            Self { calls: sender, failure: Arc::default(), closing: CancellationToken::new() };
        let closing = owner.closing.clone();
        let failure = owner.failure.clone();
        std::thread::spawn(move || {
            let _stop_on_exit = stopping.drop_guard();
            let mut batch = Vec::new();
            while !closing.is_cancelled() && calls.blocking_recv_many(&mut batch, BATCH) > 0 {
                let run_all = || {
                    batch
                        .drain(..)
                        .map(|call| call(&ledger, clock.now()))
                        .collect::<rusqlite::Result<Vec<_>>>()
                };
                match ledger.atomically(run_all) {
                    Ok(answers) => answers.into_iter().for_each(|answer| answer()),
                    // Nothing was kept, and every caller hears that it should try again.
                    Err(cause) => {
                        tracing::error!("the ledger failed: {cause}");
                        let is_damage = is_damage(&cause);
                        *failure.lock() = Some(Failure { cause: cause.to_string(), is_damage });
                        if is_damage {
                            break;
                        }
                    }
                }
                batch.clear();
            }
            // `close` waits for `calls` to go, so the ledger must go first.
            drop(ledger);
        });
        owner
    }

    /// Closes the ledger, which moves its log into its one file.
    pub async fn close(&self) {
        self.closing.cancel();
        // The call only wakes the thread, which may have ended already.
        let _ = self.call(|_, _| Ok(())).await;
        self.calls.closed().await;
    }

    /// Says what is wrong with the ledger, if it has proved to be damaged.
    pub fn damage(&self) -> Option<String> {
        self.failure.lock().clone().filter(|failure| failure.is_damage).map(|failure| failure.cause)
    }

    pub async fn call<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Ledger, Time) -> rusqlite::Result<T> + Send + 'static,
    ) -> Result<T, Status> {
        let (reply, answer) = oneshot::channel();
        let call: Call = Box::new(move |ledger, now| {
            let result = work(ledger, now)?;
            Ok(Box::new(move || drop(reply.send(result))))
        });
        // If the owner is gone, so is `reply`, which is reported below.
        let _ = self.calls.send(call).await;
        answer.await.map_err(|_| {
            let failure = self.failure.lock().clone();
            let cause = failure.map_or_else(String::new, |failure| format!(": {}", failure.cause));
            Status::unavailable(format!("the coordinator cannot use its ledger{cause}"))
        })
    }

    pub fn blocking_call<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Ledger, Time) -> rusqlite::Result<T> + Send + 'static,
    ) -> Result<T, Status> {
        futures::executor::block_on(self.call(work))
    }
}
