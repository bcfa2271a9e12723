//! The workers heard from lately, by which stages are divided.

use std::collections::BTreeMap;
use std::time::Duration;

use hiptrix_exec::Capacity;
use hiptrix_wire::{Worker, WorkerStatus};
use parking_lot::Mutex;

use super::owner::Clock;
use crate::ledger::Time;

/// Workers that join in the middle of a stage should find something to do.
const LEAST_PARALLEL: usize = 2;
const TASK_BYTES: std::ops::RangeInclusive<u64> = 1 << 20..=64 << 20;

pub(super) struct Roster {
    clock: Clock,
    /// A worker that is silent for so many milliseconds is forgotten.
    longest_silence: Time,
    by_name: Mutex<BTreeMap<String, Entry>>,
    /// Why a worker left, if that was the store and no task has been done since.
    store_fault: Mutex<Option<String>>,
}

struct Entry {
    worker: Worker,
    last_seen: Time,
    tasks_done: u64,
}

impl Roster {
    pub fn new(lease: Duration, clock: Clock) -> Self {
        let longest_silence = 2 * lease.max(Duration::from_secs(5)).as_millis() as Time;
        Self { clock, longest_silence, by_name: Mutex::default(), store_fault: Mutex::default() }
    }

    pub fn note(&self, worker: &Worker) {
        let mut by_name = self.by_name.lock();
        let entry = by_name.entry(worker.name.clone());
        let entry =
            entry.or_insert_with(|| Entry { worker: worker.clone(), last_seen: 0, tasks_done: 0 });
        entry.last_seen = self.clock.now();
    }

    /// Notes a sign of life from a worker in the middle of its tasks.
    pub fn hear_from(&self, name: &str, tasks_done: u64) {
        if let Some(entry) = self.by_name.lock().get_mut(name) {
            entry.last_seen = self.clock.now();
            entry.tasks_done += tasks_done;
        }
        self.store_fault.lock().take_if(|_| tasks_done > 0);
    }

    pub fn note_store_fault(&self, fault: &str) {
        *self.store_fault.lock() = Some(fault.to_owned());
    }

    pub fn store_fault(&self) -> Option<String> {
        self.store_fault.lock().clone()
    }

    pub fn forget(&self, name: &str) {
        self.by_name.lock().remove(name);
    }

    pub fn forget_the_silent(&self) {
        let now = self.clock.now();
        self.by_name.lock().retain(|_, entry| now - entry.last_seen < self.longest_silence);
    }

    pub fn statuses(&self) -> Vec<WorkerStatus> {
        let status = |Entry { worker, last_seen, tasks_done }: &Entry| WorkerStatus {
            name: worker.name.clone(),
            threads: worker.threads,
            memory: worker.memory,
            version: worker.version.clone(),
            last_seen: *last_seen as u64,
            tasks_done: *tasks_done,
        };
        self.by_name.lock().values().map(status).collect()
    }

    /// The largest worker's cap, if there is a worker.
    pub fn most_memory(&self) -> Option<u64> {
        self.by_name.lock().values().map(|entry| entry.worker.memory).max()
    }

    pub fn capacity(&self) -> Capacity {
        let by_name = self.by_name.lock();
        let workers = || by_name.values().map(|entry| &entry.worker);
        let threads: usize = workers().map(|worker| worker.threads as usize).sum();
        let smallest = workers().map(|worker| worker.task_bytes).min().unwrap_or(8 << 20);
        Capacity {
            parallel_tasks: threads.max(LEAST_PARALLEL),
            task_bytes: smallest.clamp(*TASK_BYTES.start(), *TASK_BYTES.end()),
        }
    }
}
