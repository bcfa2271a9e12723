//! The threads that wait for the disk. They start when they are needed, and end when they are idle.
//!
//! The usual pools spin for a while before they sleep, and that takes time from the busy cores.

use std::collections::VecDeque;
use std::io;
use std::sync::mpsc::sync_channel;
use std::time::Duration;

use parking_lot::{Condvar, Mutex, MutexGuard};

/// A solid-state disk reaches its full speed with about so many transfers under way.
const MOST_THREADS: usize = 8;
const LONGEST_IDLE: Duration = Duration::from_secs(2);

/// A transfer that may still be under way. Calling this waits for it.
pub(super) type Transfer<T> = Box<dyn FnOnce() -> io::Result<T>>;

pub(super) enum Urgency {
    First,
    InTurn,
}

struct Queue {
    waiting: VecDeque<Box<dyn FnOnce() + Send>>,
    threads: usize,
}

static QUEUE: Mutex<Queue> = Mutex::new(Queue { waiting: VecDeque::new(), threads: 0 });
static HAS_WORK: Condvar = Condvar::new();

pub(super) fn begin<T: Send + 'static>(
    urgency: Urgency,
    transfer: impl FnOnce() -> io::Result<T> + Send + 'static,
) -> Transfer<T> {
    let mut queue = QUEUE.lock();
    if !HAS_WORK.notify_one() && queue.threads < MOST_THREADS {
        match std::thread::Builder::new().name("disk".to_owned()).spawn(serve) {
            Ok(_) => queue.threads += 1,
            Err(cause) if queue.threads == 0 => return Box::new(|| Err(cause)),
            Err(_) => {}
        }
    }
    let (sender, receiver) = sync_channel(1);
    // The sending fails if the result is no longer wanted.
    let work = Box::new(move || drop(sender.send(transfer())));
    match urgency {
        Urgency::First => queue.waiting.push_front(work),
        Urgency::InTurn => queue.waiting.push_back(work),
    }
    Box::new(move || receiver.recv().map_err(io::Error::other)?)
}

fn serve() {
    let mut queue = QUEUE.lock();
    loop {
        if let Some(work) = queue.waiting.pop_front() {
            MutexGuard::unlocked(&mut queue, work);
        } else if HAS_WORK.wait_for(&mut queue, LONGEST_IDLE).timed_out()
            && queue.waiting.is_empty()
        {
            break;
        }
    }
    queue.threads -= 1;
    if queue.threads == 0 {
        super::buffers::free_the_spare();
    }
}
