//! Runs requests in the background, and again when they fail.

use std::io;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use backon::{ExponentialBuilder, Retryable};
use futures_util::future::BoxFuture;
use object_store::{Error, Result};
use tokio::runtime::{Builder, Runtime};
use tokio::sync::Semaphore;
use tokio_util::task::AbortOnDropHandle;

use super::refusal::refusal;

/// Each request under way holds a connection, and some systems allow a process only 256 files.
static REQUESTS: Semaphore = Semaphore::const_new(128);

pub(super) type Try<T> = BoxFuture<'static, Result<T>>;
/// An operation under way. Calling this waits for it, and dropping this calls it off.
pub(super) type Begun<T> = Box<dyn FnOnce() -> Result<T>>;

/// Gives this process's own. A forked child inherits its parent's, but not the thread that drives it.
fn runtime() -> &'static io::Result<Runtime> {
    static RUNTIME: Mutex<Option<(u32, &io::Result<Runtime>)>> = Mutex::new(None);
    let process = std::process::id();
    let mut latest = RUNTIME.lock().expect("not poisoned");
    latest.take_if(|(owner, _)| *owner != process);
    let build = || Builder::new_multi_thread().worker_threads(1).enable_all().build();
    latest.get_or_insert_with(|| (process, Box::leak(Box::new(build())))).1
}

/// Begins an operation, which makes one try each time that it is called.
pub(super) fn begin<T: Send + 'static>(
    patience: Duration,
    operation: impl FnMut() -> Try<T> + Send + 'static,
) -> Begun<T> {
    let begun = runtime().as_ref().map(|runtime| {
        let task = runtime.spawn(async move {
            let _turn = REQUESTS.acquire().await;
            persist(patience, operation).await
        });
        (runtime, AbortOnDropHandle::new(task))
    });
    Box::new(move || {
        let (runtime, task) = begun.map_err(passing)?;
        runtime.block_on(task)?
    })
}

/// `patience` counts from the first failure, as a request may stall for longer than all of it.
async fn persist<T>(patience: Duration, operation: impl FnMut() -> Try<T>) -> Result<T> {
    let delays = ExponentialBuilder::new()
        .with_min_delay(Duration::from_millis(100))
        .with_max_delay(Duration::from_secs(2));
    let mut first_failure = None::<Instant>;
    operation
        .retry(delays.with_jitter().without_max_times())
        .when(move |cause| {
            let has_time = first_failure.get_or_insert_with(Instant::now).elapsed() < patience;
            has_time && matches!(cause, Error::Generic { .. }) && refusal(cause).is_none()
        })
        .notify(|cause, delay| {
            tracing::warn!(?delay, "the store failed, and will be tried again: {cause}")
        })
        .await
}

/// Makes an error of the kind that is worth another try.
pub(super) fn passing(cause: impl ToString) -> Error {
    Error::Generic { store: "S3", source: cause.to_string().into() }
}

#[cfg(test)]
mod tests {
    use futures_util::FutureExt;

    use super::*;

    #[tokio::test]
    async fn an_operation_that_stalls_past_all_patience_is_still_tried_again() {
        let patience = Duration::from_millis(10);
        let mut tries = 0;
        let stalling_once = || {
            tries += 1;
            let is_first = tries == 1;
            async move {
                if is_first {
                    tokio::time::sleep(5 * patience).await;
                    return Err(passing("timed out"));
                }
                Ok(())
            }
            .boxed()
        };
        persist(patience, stalling_once).await.unwrap();
        let failing = || async { Err::<(), _>(passing("away")) }.boxed();
        assert!(persist(patience, failing).await.is_err());
    }
}
