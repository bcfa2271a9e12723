//! The threads that wait for the disk. They start when they are needed, and end when they are idle.
//!
//! The usual pools spin for a while before they sleep, and that takes time from the busy cores.

use std::collections::VecDeque;
use std::io;
use std::sync::mpsc::sync_channel;
use std::sync::{Condvar, Mutex, MutexGuard};
use std::time::Duration;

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
    idle: usize,
    /// A forked child inherits the queue, but not its threads.
    process: u32,
}

impl Queue {
    const fn of(process: u32) -> Self {
        Self { waiting: VecDeque::new(), threads: 0, idle: 0, process }
    }
}

// Unlike parking_lot's, these keep no list of the threads that wait, which a fork would leave stale.
static QUEUE: Mutex<Queue> = Mutex::new(Queue::of(0));
static HAS_WORK: Condvar = Condvar::new();

fn lock() -> MutexGuard<'static, Queue> {
    QUEUE.lock().expect("no transfer runs under the lock")
}

pub(super) fn begin<T: Send + 'static>(
    urgency: Urgency,
    transfer: impl FnOnce() -> io::Result<T> + Send + 'static,
) -> Transfer<T> {
    let process = std::process::id();
    let mut queue = lock();
    if queue.process != process {
        *queue = Queue::of(process);
    }
    if queue.idle > queue.waiting.len() {
        HAS_WORK.notify_one();
    } else if queue.threads < MOST_THREADS {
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
    let mut queue = lock();
    loop {
        queue.idle += 1;
        let waited = HAS_WORK.wait_timeout_while(queue, LONGEST_IDLE, |it| it.waiting.is_empty());
        queue = waited.expect("no transfer runs under the lock").0;
        queue.idle -= 1;
        let Some(work) = queue.waiting.pop_front() else { break };
        drop(queue);
        work();
        queue = lock();
    }
    queue.threads -= 1;
    if queue.threads == 0 {
        super::buffers::free_the_spare();
    }
}
