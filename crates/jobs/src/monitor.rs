//! How a caller follows long work, and stops it.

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
pub struct Monitor {
    watcher: Arc<dyn Watcher + Send>,
    is_cancelled: Arc<AtomicBool>,
}

impl Monitor {
    /// `listener` is called from the threads that do the work, so it should return quickly.
    pub fn new(listener: impl Fn(&Progress) + Send + Sync + 'static) -> Self {
        Self::watching(Listener(listener))
    }

    /// Makes a monitor that also hears notices, such as that the disk is now in use.
    pub fn watching(watcher: impl Watcher + Send + 'static) -> Self {
        Self { watcher: Arc::new(watcher), is_cancelled: Arc::default() }
    }

    /// Ends all work that has this monitor, now and later, with an error of the kind `Cancelled`.
    /// The tasks in hand finish first, which takes up to a few seconds.
    pub fn cancel(&self) {
        self.is_cancelled.store(true, Ordering::Relaxed);
    }
}

impl Watcher for Monitor {
    fn progress(&self, stage: &Stage, tasks_done: usize) {
        self.watcher.progress(stage, tasks_done);
    }

    fn disk_space(&self, bytes: u64) {
        self.watcher.disk_space(bytes);
    }

    fn notice(&self, text: &str) {
        self.watcher.notice(text);
    }

    fn is_cancelled(&self) -> bool {
        self.is_cancelled.load(Ordering::Relaxed)
    }
}

struct Listener<F>(F);

impl<F: Fn(&Progress) + Sync> Watcher for Listener<F> {
    fn progress(&self, stage: &Stage, tasks_done: usize) {
        self.0(&Progress {
            stage: stage.label.clone(),
            done: stage.work_in(tasks_done),
            total: stage.work,
            unit: stage.unit.clone(),
        });
    }
}
