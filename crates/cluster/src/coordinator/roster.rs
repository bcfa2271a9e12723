//! The workers heard from lately, by which stages are divided.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use hiptrix_exec::Capacity;
use hiptrix_wire::Worker;
use parking_lot::Mutex;

/// Workers that join in the middle of a stage should find something to do.
const LEAST_PARALLEL: usize = 2;
const TASK_BYTES: std::ops::RangeInclusive<u64> = 1 << 20..=64 << 20;

pub(super) struct Roster {
    memory: Duration,
    workers: Mutex<HashMap<String, (Instant, Worker)>>,
}

impl Roster {
    pub fn new(lease: Duration) -> Self {
        Self { memory: 2 * lease.max(Duration::from_secs(5)), workers: Mutex::default() }
    }

    pub fn note(&self, worker: &Worker) {
        self.workers.lock().insert(worker.name.clone(), (Instant::now(), worker.clone()));
    }

    /// Forgets the silent workers, and returns how many remain.
    pub fn refresh(&self) -> usize {
        let mut workers = self.workers.lock();
        workers.retain(|_, (heard, _)| heard.elapsed() < self.memory);
        workers.len()
    }

    pub fn capacity(&self) -> Capacity {
        let workers = self.workers.lock();
        let threads: usize = workers.values().map(|(_, worker)| worker.threads as usize).sum();
        let smallest =
            workers.values().map(|(_, worker)| worker.task_bytes).min().unwrap_or(8 << 20);
        Capacity {
            parallel_tasks: threads.max(LEAST_PARALLEL),
            task_bytes: smallest.clamp(*TASK_BYTES.start(), *TASK_BYTES.end()),
        }
    }
}
