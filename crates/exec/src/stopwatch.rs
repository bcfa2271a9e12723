use std::marker::PhantomData;
use std::time::Duration;

use rustix::time::{ClockId, clock_gettime};

/// Measures one thread's processor time, which other work on the machine hardly changes.
pub struct Stopwatch {
    began: Duration,
    /// Another thread would read another clock.
    _stays_on_its_thread: PhantomData<*const ()>,
}

impl Stopwatch {
    pub fn start() -> Self {
        Self { began: thread_time(), _stays_on_its_thread: PhantomData }
    }

    pub fn elapsed(&self) -> Duration {
        thread_time().saturating_sub(self.began)
    }
}

fn thread_time() -> Duration {
    clock_gettime(ClockId::ThreadCPUTime).try_into().unwrap_or_default()
}
