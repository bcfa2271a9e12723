//! Keeps jobs open between their tasks or stages, as a job may hold data that all of them read.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use hiptrix_exec::{AnyJob, Catalog, Result, Spec};
use parking_lot::Mutex;

use crate::error::job_fault;

/// A worker is not told when a job ends, so a job that has not been used for this long is closed.
const IDLE: Duration = Duration::from_secs(30);

pub(crate) struct OpenJobs {
    pub catalog: Arc<dyn Catalog>,
    /// The bytes that the open jobs may hold together.
    cap: u64,
    by_id: Mutex<HashMap<String, Open>>,
}

struct Open {
    job: Arc<dyn AnyJob>,
    used: Instant,
    memory: u64,
}

impl Open {
    fn is_in_use(&self) -> bool {
        Arc::strong_count(&self.job) > 1
    }
}

impl OpenJobs {
    pub fn new(catalog: Arc<dyn Catalog>, cap: u64) -> Self {
        Self { catalog, cap, by_id: Mutex::default() }
    }

    /// Closes the unused jobs if that is needed for this one to hold `memory` bytes.
    pub fn get(&self, id: &str, spec: &Spec, memory: u64) -> Result<Arc<dyn AnyJob>> {
        let mut by_id = self.by_id.lock();
        let job = match by_id.remove(id) {
            Some(open) => open.job,
            None => self.catalog.open(spec).map_err(job_fault)?.into(),
        };
        if by_id.values().map(|open| open.memory).fold(memory, u64::saturating_add) > self.cap {
            by_id.retain(|_, open| open.is_in_use());
        }
        by_id.insert(id.to_owned(), Open { job: Arc::clone(&job), used: Instant::now(), memory });
        Ok(job)
    }

    pub fn close_idle(&self) {
        self.by_id.lock().retain(|_, open| open.is_in_use() || open.used.elapsed() < IDLE);
    }
}
