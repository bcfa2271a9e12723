//! Shares the ledger among the coordinator's parts.
//!
//! A plain thread takes the ledger's lock for a transaction of its own. Async code must not wait for
//! the disk, so it queues its calls instead. One thread runs all queued calls in one transaction and
//! answers once that is on disk, so a busy coordinator pays for one sync per batch and not per call.

use std::sync::Arc;

use parking_lot::Mutex;
use tokio::sync::{mpsc, oneshot};
use tokio_util::sync::CancellationToken;
use tonic::Status;

use crate::ledger::{Ledger, Time, is_damage, now};

const BATCH: usize = 1024;

type Answer = Box<dyn FnOnce()>;
type Call = Box<dyn FnOnce(&Ledger, Time) -> rusqlite::Result<Answer> + Send>;

pub(super) struct Owner {
    /// It is gone once it has been closed, or has proved to be damaged.
    ledger: Mutex<Option<Ledger>>,
    last_failure: Mutex<Option<rusqlite::Error>>,
    calls: mpsc::Sender<Call>,
    stopping: CancellationToken,
}

impl Owner {
    /// Cancels `stopping` if the ledger proves to be damaged.
    pub fn start(ledger: Ledger, stopping: CancellationToken) -> Arc<Self> {
        let (calls, mut queue) = mpsc::channel(BATCH);
        let stop_on_panic = stopping.clone().drop_guard();
        let ledger = Mutex::new(Some(ledger));
        let owner = Arc::new(Self { ledger, last_failure: Mutex::default(), calls, stopping });
        let weak = Arc::downgrade(&owner);
        std::thread::spawn(move || {
            let _guard = stop_on_panic;
            let mut batch = Vec::<Call>::new();
            while queue.blocking_recv_many(&mut batch, BATCH) > 0
                && let Some(owner) = weak.upgrade()
            {
                let calls = std::mem::take(&mut batch).into_iter();
                // After a failure nothing was kept, and every caller hears that it should try again.
                let answers =
                    owner.transact(|ledger, now| calls.map(|call| call(ledger, now)).collect());
                answers.unwrap_or(Vec::new()).into_iter().for_each(|answer| answer());
            }
        });
        owner
    }

    /// Runs `work` in a transaction of its own, and blocks until that is on disk.
    pub fn transact<T>(
        &self,
        work: impl FnOnce(&Ledger, Time) -> rusqlite::Result<T>,
    ) -> Result<T, Status> {
        let mut held = self.ledger.lock();
        let ledger = held.as_ref().ok_or_else(|| self.unavailable())?;
        ledger.atomically(|| work(ledger, now())).map_err(|cause| {
            tracing::error!("the ledger failed: {cause}");
            if is_damage(&cause) {
                *held = None;
                self.stopping.cancel();
            }
            *self.last_failure.lock() = Some(cause);
            self.unavailable()
        })
    }

    /// Runs `work` in the next batch.
    pub async fn call<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Ledger, Time) -> rusqlite::Result<T> + Send + 'static,
    ) -> Result<T, Status> {
        let (reply, answer) = oneshot::channel();
        let call: Call = Box::new(move |ledger, now| {
            let result = work(ledger, now)?;
            Ok(Box::new(move || drop(reply.send(result))))
        });
        // If the thread is gone, so is `reply`, which is reported below.
        let _ = self.calls.send(call).await;
        answer.await.map_err(|_| self.unavailable())
    }

    fn unavailable(&self) -> Status {
        let cause = self.last_failure.lock().as_ref().map(|cause| format!(": {cause}"));
        let cause = cause.unwrap_or_default();
        Status::unavailable(format!("the coordinator cannot use its ledger{cause}"))
    }

    /// Closes the ledger, which moves its log into its one file. Fails if it has proved to be damaged.
    pub fn close(&self) -> rusqlite::Result<()> {
        *self.ledger.lock() = None;
        self.last_failure.lock().take().filter(is_damage).map_or(Ok(()), Err)
    }
}
