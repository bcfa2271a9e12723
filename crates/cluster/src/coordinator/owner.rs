//! The thread that owns the ledger.
//!
//! It runs all waiting calls in one transaction and answers once that is on disk, so a busy
//! coordinator pays for one sync per batch and not per call.

use std::time::{Instant, SystemTime, UNIX_EPOCH};

use tokio::sync::{mpsc, oneshot};
use tonic::Status;

use crate::ledger::{Ledger, Time};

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

pub(super) struct Owner(mpsc::Sender<Call>);

impl Owner {
    pub fn start(ledger: Ledger, clock: Clock) -> Self {
        let (sender, mut calls) = mpsc::channel::<Call>(BATCH);
        std::thread::spawn(move || {
            let mut batch = Vec::new();
            while calls.blocking_recv_many(&mut batch, BATCH) > 0 {
                let run_all = || {
                    batch
                        .drain(..)
                        .map(|call| call(&ledger, clock.now()))
                        .collect::<rusqlite::Result<Vec<_>>>()
                };
                match ledger.atomically(run_all) {
                    Ok(answers) => answers.into_iter().for_each(|answer| answer()),
                    // Nothing was kept, and every caller hears that it should try again.
                    Err(cause) => tracing::error!("the ledger failed: {cause}"),
                }
                batch.clear();
            }
        });
        Self(sender)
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
        let _ = self.0.send(call).await;
        answer.await.map_err(|_| Status::unavailable("the coordinator cannot write its ledger"))
    }

    pub fn blocking_call<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Ledger, Time) -> rusqlite::Result<T> + Send + 'static,
    ) -> Result<T, Status> {
        futures::executor::block_on(self.call(work))
    }
}
