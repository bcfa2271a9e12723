//! Knows for how long a worker has had nothing to do.

use std::time::Duration;

use tokio::sync::watch;

/// Counts the tasks that are running.
#[derive(Default)]
pub(super) struct Activity(watch::Sender<usize>);

impl Activity {
    /// `task` must not panic.
    pub fn during<T>(&self, task: impl FnOnce() -> T) -> T {
        self.0.send_modify(|running| *running += 1);
        let outcome = task();
        self.0.send_modify(|running| *running -= 1);
        outcome
    }

    /// Gives true once no task has run for `limit`, and false if the worker ends first.
    pub fn idle_for(&self, limit: Duration) -> impl Future<Output = bool> + use<> {
        let mut running = self.0.subscribe();
        async move {
            while running.wait_for(|&running| running == 0).await.is_ok() {
                match tokio::time::timeout(limit, running.changed()).await {
                    Ok(Ok(())) => {}
                    Ok(Err(_)) => break,
                    Err(_) => return true,
                }
            }
            false
        }
    }
}
