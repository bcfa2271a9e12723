//! Runs blocking work off the server's threads, a few jobs at a time.

use std::sync::Arc;
use std::time::Duration;

use axum::http::StatusCode;
use tokio::sync::Semaphore;

use crate::reply::{HttpError, Reply};

const LONGEST_WAIT: Duration = Duration::from_secs(3);

pub(crate) struct Pool(Arc<Semaphore>);

impl Pool {
    pub fn new(jobs: usize) -> Self {
        Self(Arc::new(Semaphore::new(jobs)))
    }

    pub async fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> Reply<T> + Send + 'static,
    ) -> Reply<T> {
        let Ok(Ok(permit)) =
            tokio::time::timeout(LONGEST_WAIT, self.0.clone().acquire_owned()).await
        else {
            return Err(HttpError::new(
                StatusCode::SERVICE_UNAVAILABLE,
                "the server is busy: try again in a moment",
            ));
        };
        // The permit goes with the work, so hanging up does not make room for more.
        let done = tokio::task::spawn_blocking(move || (work(), permit).0).await;
        done.map_err(HttpError::internal)?
    }
}
