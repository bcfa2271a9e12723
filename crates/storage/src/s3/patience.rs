//! Runs requests in the background, and again when they fail.

use std::io;
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use backon::{ExponentialBuilder, Retryable};
use object_store::{Error, Result};
use tokio::runtime::Runtime;
use tokio::sync::Semaphore;
use tokio_util::task::AbortOnDropHandle;

use super::refusal::refusal;

static RUNTIME: LazyLock<io::Result<Runtime>> = LazyLock::new(|| {
    tokio::runtime::Builder::new_multi_thread().worker_threads(1).enable_all().build()
});
/// Each request under way holds a connection, and some systems allow a process only 256 files.
static REQUESTS: Semaphore = Semaphore::const_new(128);

/// For how long after its first failure an operation is tried again.
#[derive(Clone, Copy)]
pub(super) struct Patience(Duration);

impl Patience {
    pub const USUAL: Self = Self(Duration::from_secs(60));
    pub const SHORT: Self = Self(Duration::from_secs(3));

    /// Begins an operation. The result waits for it if it is called, and calls it off if it is dropped.
    pub fn begin<T, F, Attempt>(
        self,
        operation: F,
    ) -> impl FnOnce() -> Result<T> + use<T, F, Attempt>
    where
        T: Send + 'static,
        F: FnMut() -> Attempt + Send + 'static,
        Attempt: Future<Output = Result<T>> + Send + 'static,
    {
        let begun = RUNTIME.as_ref().map(|runtime| {
            let task = runtime.spawn(async move {
                let _turn = REQUESTS.acquire().await;
                self.persist(operation).await
            });
            (runtime, AbortOnDropHandle::new(task))
        });
        move || {
            let (runtime, task) = begun.map_err(passing)?;
            runtime.block_on(task).unwrap_or_else(|source| Err(Error::JoinError { source }))
        }
    }

    /// The time counts from the first failure, as a request may stall for longer than all of it.
    async fn persist<T, Attempt: Future<Output = Result<T>>>(
        self,
        operation: impl FnMut() -> Attempt,
    ) -> Result<T> {
        let delays = ExponentialBuilder::new()
            .with_min_delay(Duration::from_millis(100))
            .with_max_delay(Duration::from_secs(2));
        let mut first_failure = None::<Instant>;
        operation
            .retry(delays.with_jitter().without_max_times())
            .when(move |cause| {
                let has_time = first_failure.is_none_or(|first| first.elapsed() < self.0);
                first_failure.get_or_insert_with(Instant::now);
                has_time && matches!(cause, Error::Generic { .. }) && refusal(cause).is_none()
            })
            .notify(|cause, delay| {
                tracing::warn!(?delay, "the store failed, and will be tried again: {cause}")
            })
            .await
    }
}

/// Makes an error of the kind that is worth another try.
pub(super) fn passing(cause: impl ToString) -> Error {
    Error::Generic { store: "S3", source: cause.to_string().into() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn an_operation_that_stalls_past_all_patience_is_still_tried_again() {
        let patience = Patience(Duration::from_millis(10));
        let mut tries = 0;
        let stalling_once = || {
            tries += 1;
            let is_first = tries == 1;
            async move {
                if is_first {
                    tokio::time::sleep(5 * patience.0).await;
                    return Err(passing("timed out"));
                }
                Ok(())
            }
        };
        patience.persist(stalling_once).await.unwrap();
        let failing = || async { Err::<(), _>(passing("away")) };
        assert!(patience.persist(failing).await.is_err());
    }
}
