//! How a caller follows long work, and stops it.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Weak};
use std::time::Duration;

use parking_lot::Mutex;

/// How far the work has come. It goes in stages, whose number is not known in advance.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Progress {
    /// The stage under way, in words, such as "layer 10".
    pub stage: String,
    /// The part of `total` that is done.
    pub done: u64,
    /// The size of the stage.
    pub total: u64,
    /// What those two count, such as "moves".
    pub unit: String,
    /// A forecast for the whole job, once it has run for long enough to have one.
    pub time_left: Option<Duration>,
}

/// What a [`Monitor`] is told.
pub enum Event {
    /// A stage has begun, or another of its tasks is done.
    Progress(Progress),
    /// So many bytes are free on the disk that the job is filling.
    DiskSpace(u64),
    /// The job is now forecast to take so many bytes of disk at its widest.
    DiskForecast(u64),
    /// The user should know this, such as that the disk is now in use.
    Notice(String),
}

/// Hears how work is getting on, and can cancel it. Its clones are the same monitor, so keep one to
/// cancel with. The default one ignores what it hears.
#[derive(Clone, Default)]
pub struct Monitor {
    listener: Option<Arc<dyn Fn(Event) + Send + Sync>>,
    cancelling: Arc<Mutex<Cancelling>>,
}

#[derive(Default)]
struct Cancelling {
    is_asked_for: bool,
    stops: Vec<Weak<AtomicBool>>,
}

impl Monitor {
    /// `listener` is called from the threads that do the work, so it should return quickly.
    pub fn new(listener: impl Fn(&Progress) + Send + Sync + 'static) -> Self {
        Self::of_all_events(move |event| {
            if let Event::Progress(now) = event {
                listener(&now);
            }
        })
    }

    pub fn of_all_events(listener: impl Fn(Event) + Send + Sync + 'static) -> Self {
        Self { listener: Some(Arc::new(listener)), cancelling: Arc::default() }
    }

    /// Ends all work that has this monitor, now and later, with an error of the kind `Cancelled`.
    pub fn cancel(&self) {
        let Cancelling { is_asked_for, stops } = &mut *self.cancelling.lock();
        *is_asked_for = true;
        stops.iter().filter_map(Weak::upgrade).for_each(|stop| stop.store(true, Ordering::Relaxed));
    }

    /// Gives a flag for stopping some tasks, which cancelling sets too.
    pub(crate) fn new_stop(&self) -> Arc<AtomicBool> {
        let Cancelling { is_asked_for, stops } = &mut *self.cancelling.lock();
        let stop = Arc::new(AtomicBool::new(*is_asked_for));
        stops.retain(|stop| stop.strong_count() > 0);
        stops.push(Arc::downgrade(&stop));
        stop
    }

    /// Gives a monitor that is cancelled with this one, but hears nothing.
    #[doc(hidden)]
    pub fn without_listener(&self) -> Self {
        Self { listener: None, ..self.clone() }
    }

    pub fn is_cancelled(&self) -> bool {
        self.cancelling.lock().is_asked_for
    }

    pub fn tell(&self, event: Event) {
        self.listener.as_ref().inspect(|listener| listener(event));
    }
}
