//! How a user of the library follows long work, and stops it.

use std::fmt;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use hiptrix_exec::{Stage, Watcher};

/// How far the work has come. It goes in stages, whose number is not known in advance.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// The stage under way, in words, such as "layer 10".
    pub stage: String,
    /// The part of `total` that is done.
    pub done: u64,
    /// The size of the stage.
    pub total: u64,
    /// What those two count, such as "moves".
    pub unit: String,
}

/// Hears of progress, and can cancel. Its clones are the same monitor, so keep one to cancel with.
#[derive(Clone)]
pub struct Monitor(Arc<Shared>);

type Listener = Box<dyn Fn(&Progress) + Send + Sync>;

struct Shared {
    listener: AssertUnwindSafe<Listener>,
    is_cancelled: AtomicBool,
}

impl Monitor {
    /// `listener` is called from the threads that do the work, so it should return quickly.
    pub fn new(listener: impl Fn(&Progress) + Send + Sync + 'static) -> Self {
        let listener = AssertUnwindSafe(Box::new(listener) as Listener);
        Self(Arc::new(Shared { listener, is_cancelled: AtomicBool::new(false) }))
    }

    /// Ends all work that has this monitor, now and later, with an error of the kind `Cancelled`.
    /// The tasks in hand finish first, which takes up to a few seconds.
    pub fn cancel(&self) {
        self.0.is_cancelled.store(true, Ordering::Relaxed);
    }
}

/// Passes a job's progress on to a monitor, if there is one.
pub struct Monitored<'a>(pub &'a Option<Monitor>);

impl Watcher for Monitored<'_> {
    fn progress(&self, stage: &Stage, tasks_done: usize) {
        let Some(Monitor(shared)) = self.0 else { return };
        (shared.listener.0)(&Progress {
            stage: stage.label.clone(),
            done: stage.work_in(tasks_done),
            total: stage.work,
            unit: stage.unit.clone(),
        });
    }

    fn is_cancelled(&self) -> bool {
        self.0.as_ref().is_some_and(|Monitor(shared)| shared.is_cancelled.load(Ordering::Relaxed))
    }
}

impl PartialEq for Monitor {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for Monitor {}

impl fmt::Debug for Monitor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Monitor")
            .field("is_cancelled", &self.0.is_cancelled)
            .finish_non_exhaustive()
    }
}
