//! Runs blocking work off the server's threads, a few jobs at a time.

use std::sync::Arc;
use std::time::Duration;

use tokio::sync::Semaphore;
use tokio::task::spawn_blocking;
use tokio::time::timeout;

use crate::reply::{Reply, internal, unavailable};

const LONGEST_WAIT: Duration = Duration::from_secs(3);

pub(crate) struct Pool(Arc<Semaphore>);

impl Pool {
    pub fn new(jobs: usize) -> Self {
        Self(Arc::new(Semaphore::new(jobs)))
    }

    /// The work is boxed, so that the code of a tokio task is compiled once and not for each route.
    pub async fn run(&self, work: impl FnOnce() -> Reply + Send + 'static) -> Reply {
        let Ok(Ok(permit)) = timeout(LONGEST_WAIT, self.0.clone().acquire_owned()).await else {
            return Err(unavailable("the server is busy: try again in a moment"));
        };
        // The work holds the permit, so a client that hangs up does not make room for more work.
        let job: Box<dyn FnOnce() -> Reply + Send> = Box::new(move || (work(), permit).0);
        spawn_blocking(job).await.map_err(internal)?
    }
}
