//! Keeps jobs open between their tasks, as a job may hold data that all of them read.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use hiptrix_exec::{AnyJob, Catalog, Spec};
use parking_lot::Mutex;

/// A worker is never told that a job has ended, so it closes those that fall silent.
const IDLE: Duration = Duration::from_secs(30);

pub(super) struct OpenJobs<'a> {
    catalog: &'a dyn Catalog,
    by_id: Mutex<HashMap<String, Open>>,
}

struct Open {
    job: Arc<dyn AnyJob>,
    used: Instant,
}

impl<'a> OpenJobs<'a> {
    pub fn new(catalog: &'a dyn Catalog) -> Self {
        Self { catalog, by_id: Mutex::default() }
    }

    pub fn get(&self, id: &str, spec: &Spec) -> Result<Arc<dyn AnyJob>, String> {
        let mut by_id = self.by_id.lock();
        let job = match by_id.remove(id) {
            Some(open) => open.job,
            None => self.catalog.open(spec)?.into(),
        };
        by_id.insert(id.to_owned(), Open { job: Arc::clone(&job), used: Instant::now() });
        Ok(job)
    }

    pub fn close_idle(&self) {
        let is_busy = |open: &Open| Arc::strong_count(&open.job) > 1 || open.used.elapsed() < IDLE;
        self.by_id.lock().retain(|_, open| is_busy(open));
    }
}
