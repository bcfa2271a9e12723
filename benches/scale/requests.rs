//! Counts the requests that a cluster would make of S3, by running its very tasks on a directory.

use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use hiptrix_exec::local::Resources;
use hiptrix_exec::store::{Origin, Request, Store, Upload};
use hiptrix_exec::{AnyJob, Capacity, Context, Result, Room, Share, Workspace};
use hiptrix_storage::{Durability, EFFICIENT_S3_READ, Folder, Location};
use rayon::prelude::*;

const WORKERS: usize = 32;

pub struct Asked {
    pub tasks: u64,
    pub gets: u64,
    pub puts: u64,
    pub bytes_read: u64,
}

struct Counting {
    store: Folder,
    gets: AtomicU64,
    puts: AtomicU64,
    bytes_read: AtomicU64,
}

impl Store for Counting {
    fn create(&self, name: &str) -> Result<Box<dyn Upload + '_>> {
        self.puts.fetch_add(1, Relaxed);
        self.store.create(name)
    }

    fn request<'a>(&'a self, name: &'a str, range: Range<u64>) -> Request<'a> {
        self.gets.fetch_add(1, Relaxed);
        self.bytes_read.fetch_add(range.end - range.start, Relaxed);
        self.store.request(name, range)
    }

    fn list(&self) -> Result<Vec<String>> {
        self.store.list()
    }

    fn delete(&self, names: &[String]) -> Result<()> {
        self.store.delete(names)
    }

    fn efficient_read(&self) -> usize {
        EFFICIENT_S3_READ
    }
}

/// Each worker has one thread and the default memory. Two threads do all their tasks.
pub fn of_32_workers(job: &dyn AnyJob) -> Asked {
    let folder = tempfile::tempdir().unwrap();
    let store = Folder::open(&Location::new(&folder).unwrap(), Durability::Temporary).unwrap();
    let (gets, puts, bytes_read) = Default::default();
    let store = &Counting { store, gets, puts, bytes_read };
    let Resources { workspace_bytes, task_bytes, .. } =
        Resources::for_shared_store(1 << 30, 1).unwrap();
    let efficient_read = EFFICIENT_S3_READ as u64;
    let capacity =
        Capacity { parallel_tasks: WORKERS, task_bytes, efficient_read, room: Room::UNLIMITED };
    let threads = rayon::ThreadPoolBuilder::new().num_threads(2).build().unwrap();
    let workspaces = [(); 2].map(|()| Mutex::new(Workspace::new(workspace_bytes).unwrap()));
    let (mut plan, mut all_tasks) = (job.begin().unwrap(), 0);
    for number in 0.. {
        plan = job.fit(&plan, capacity).unwrap().0;
        let Some(offer) = job.stage(&plan, capacity).unwrap() else { break };
        let tasks = offer.stage.tasks;
        let run = |index| {
            let workspace = &mut workspaces[rayon::current_thread_index().unwrap()].lock().unwrap();
            let (prefix, stop) = (&Origin::prefix(number, index, 0), &AtomicBool::new(false));
            let context = &mut Context { store, workspace, prefix, stop };
            job.execute(&plan, Share { index, of: tasks }, context).unwrap()
        };
        let reports: Vec<_> = threads.install(|| (0..tasks).into_par_iter().map(run).collect());
        plan = job.advance(&plan, &reports).unwrap();
        all_tasks += tasks as u64;
        let (needed, mut spent) = (job.needed_objects(&plan).unwrap(), store.list().unwrap());
        spent.retain(|name| !needed.contains(name));
        store.delete(&spent).unwrap();
    }
    Asked {
        tasks: all_tasks,
        // A worker also gets the stage's plan for each task.
        gets: store.gets.load(Relaxed) + all_tasks,
        puts: store.puts.load(Relaxed),
        bytes_read: store.bytes_read.load(Relaxed),
    }
}
