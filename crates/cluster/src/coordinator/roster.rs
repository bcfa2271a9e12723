//! The workers heard from lately, by which stages are divided.

use std::collections::BTreeMap;

use hiptrix_exec::store::Store;
use hiptrix_exec::{Capacity, Room};
use hiptrix_wire::{Worker, WorkerStatus};
use parking_lot::Mutex;

use crate::ledger::{Time, now};

/// Workers that join in the middle of a stage should find something to do.
const LEAST_PARALLEL: usize = 2;

#[derive(Default)]
pub(super) struct Roster {
    /// Each worker, and the bytes of input that it wants in a task.
    by_name: Mutex<BTreeMap<String, (WorkerStatus, u64)>>,
    /// Why a worker left, if that was the store and no task has been done since.
    pub store_fault: Mutex<Option<String>>,
}

impl Roster {
    pub fn note(&self, &Worker { ref name, threads, memory, task_bytes, .. }: &Worker) {
        // A worker of another version would have been turned away.
        let (name, version) = (name.clone(), env!("CARGO_PKG_VERSION").to_owned());
        let new = WorkerStatus { name, threads, memory, version, ..Default::default() };
        let mut by_name = self.by_name.lock();
        let (status, _) = by_name.entry(new.name.clone()).or_insert((new, task_bytes));
        status.last_seen = now() as u64;
    }

    /// Notes a sign of life from a worker in the middle of its tasks.
    pub fn hear_from(&self, name: &str, tasks_done: u64) {
        if let Some((status, _)) = self.by_name.lock().get_mut(name) {
            status.last_seen = now() as u64;
            status.tasks_done += tasks_done;
        }
        self.store_fault.lock().take_if(|_| tasks_done > 0);
    }

    pub fn forget(&self, name: &str) {
        self.by_name.lock().remove(name);
    }

    /// Forgets the workers that have been silent for two leases, and at least ten seconds.
    pub fn forget_the_silent(&self, lease: Time) {
        let since = now() - 2 * lease.max(5000);
        self.by_name.lock().retain(|_, (status, _)| status.last_seen as Time > since);
    }

    pub fn statuses(&self) -> Vec<WorkerStatus> {
        self.by_name.lock().values().map(|(status, _)| status.clone()).collect()
    }

    /// The largest worker's cap, if there is a worker.
    pub fn most_memory(&self) -> Option<u64> {
        self.by_name.lock().values().map(|(status, _)| status.memory).max()
    }

    pub fn capacity(&self, store: &dyn Store, disk: u64) -> Capacity {
        let room = Room::lasting(disk, store.disk_space());
        let by_name = self.by_name.lock();
        let threads: usize = by_name.values().map(|(status, _)| status.threads as usize).sum();
        let smallest = by_name.values().map(|&(_, task_bytes)| task_bytes).min();
        Capacity {
            parallel_tasks: threads.max(LEAST_PARALLEL),
            task_bytes: smallest.unwrap_or(32 << 20).clamp(1 << 20, 128 << 20),
            efficient_read: store.efficient_read() as u64,
            room,
        }
    }
}
