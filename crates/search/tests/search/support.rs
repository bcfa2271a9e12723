use std::collections::HashMap;
use std::ops::Range;
use std::sync::{Arc, Mutex};

use hiptrix_core::{Game, Kernel};
use hiptrix_exec::local::{self, Resources};
use hiptrix_exec::store::{LastingStore, Request, Sending, Store, Upload};
use hiptrix_exec::{Checkpoints, Error, Job, Monitor, Result};
use hiptrix_search::count::{LayeredCount, Outcome, Wanted};
use hiptrix_storage::{Durability, Folder, Location};
use proptest::prelude::*;
use tempfile::TempDir;

/// Runs the forward and the backward sweep of the layered count.
pub fn count(game: &impl Game, resources: Resources, kernel: Kernel) -> Result<Outcome, Error> {
    let job = LayeredCount::new(
        game,
        "test".into(),
        Wanted { backward_sweep: true, length_sweep: false, endings: true, chance: false },
        kernel,
    );
    local::run(&job, resources, None, &Default::default())
}

/// From so little that every table splits and every run spills, with one shard or one per bucket.
pub fn resources() -> impl Strategy<Value = Resources> {
    (1..=3usize, 0..22u32, 0..24u32, 0..16u32).prop_map(|(threads, workspace, store, task)| {
        Resources {
            threads,
            workspace_bytes: 1 << workspace,
            store_bytes: 1 << store,
            task_bytes: 16 << task,
            disk: u64::MAX,
        }
    })
}

/// Any that this processor can run.
pub fn kernels() -> impl Strategy<Value = Kernel> {
    proptest::sample::select(Kernel::available())
}

/// Gives a monitor, and the label of each stage that it hears of.
pub fn hearing_stages() -> (Monitor, Arc<Mutex<Vec<String>>>) {
    let labels = Arc::<Mutex<Vec<String>>>::default();
    let heard = labels.clone();
    let monitor = Monitor::new(move |now| {
        heard.lock().unwrap().extend((now.done == 0).then(|| now.stage.clone()))
    });
    (monitor, labels)
}

/// A lasting store that notes what a count holds in it, and what it asks of it.
pub struct Watched {
    store: Folder,
    checkpoints: Box<dyn Checkpoints>,
    efficient_read: usize,
    sizes: Mutex<HashMap<String, u64>>,
    /// The most bytes that it has held at once.
    pub peak: Mutex<u64>,
    /// Each range as it was requested, which is when S3 would begin to send it.
    pub requested: Mutex<Vec<(String, Range<u64>)>>,
    _folder: TempDir,
}

impl Watched {
    pub fn new(efficient_read: usize) -> Self {
        let _folder = tempfile::tempdir().unwrap();
        let store = Folder::open(&Location::new(&_folder).unwrap(), Durability::Temporary).unwrap();
        let checkpoints = store.hold(&Monitor::default()).unwrap();
        let (sizes, peak, requested) = Default::default();
        Self { store, checkpoints, efficient_read, sizes, peak, requested, _folder }
    }

    pub fn run<J: Job>(
        &self,
        job: &J,
        resources: Resources,
        monitor: &Monitor,
    ) -> Result<J::Output> {
        local::run(job, resources, Some((self, self)), monitor)
    }
}

/// It saves after every task.
impl Checkpoints for Watched {
    fn place(&self) -> String {
        self.checkpoints.place()
    }

    fn read(&self) -> Result<Option<Vec<u8>>> {
        self.checkpoints.read()
    }

    fn replace(&self, bytes: &[u8]) -> Result<()> {
        self.checkpoints.replace(bytes)
    }

    fn interval(&self) -> std::time::Duration {
        std::time::Duration::ZERO
    }
}

struct WatchedUpload<'a>(Box<dyn Upload + 'a>, &'a Watched, String);

impl Upload for WatchedUpload<'_> {
    fn write(&mut self, bytes: &[u8]) -> Result<()> {
        let mut sizes = self.1.sizes.lock().unwrap();
        *sizes.entry(self.2.clone()).or_default() += bytes.len() as u64;
        let mut peak = self.1.peak.lock().unwrap();
        *peak = sizes.values().sum::<u64>().max(*peak);
        self.0.write(bytes)
    }

    fn send(self: Box<Self>) -> Result<Sending> {
        self.0.send()
    }
}

impl Store for Watched {
    fn create(&self, name: &str) -> Result<Box<dyn Upload + '_>> {
        Ok(Box::new(WatchedUpload(self.store.create(name)?, self, name.to_owned())))
    }

    fn request<'a>(&'a self, name: &'a str, range: Range<u64>) -> Request<'a> {
        self.requested.lock().unwrap().push((name.to_owned(), range.clone()));
        self.store.request(name, range)
    }

    fn list(&self) -> Result<Vec<String>> {
        self.store.list()
    }

    fn delete(&self, names: &[String]) -> Result<()> {
        self.sizes.lock().unwrap().retain(|name, _| !names.contains(name));
        self.store.delete(names)
    }

    fn efficient_read(&self) -> usize {
        self.efficient_read
    }
}
