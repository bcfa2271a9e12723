//! What a count asks of a distant store.

use std::ops::Range;

use hiptrix_core::Kernel;
use hiptrix_exec::Result;
use hiptrix_exec::local::{self, Resources};
use hiptrix_exec::store::{LastingStore, Request, Store, Upload};
use hiptrix_hip::Hip;
use hiptrix_search::count::{LayeredCount, Wanted};
use hiptrix_storage::{Durability, Folder, Location};

/// Notes each range as it is requested, which is when S3 would begin to send it.
struct Recording {
    store: Folder,
    requested: std::sync::Mutex<Vec<(String, Range<u64>)>>,
}

impl Store for Recording {
    fn create(&self, name: &str) -> Result<Box<dyn Upload + '_>> {
        self.store.create(name)
    }

    fn read(&self, _: &str, _: u64, _: &mut [u8]) -> Result<()> {
        panic!("a count announces every read")
    }

    fn request<'a>(&'a self, name: &'a str, range: Range<u64>) -> Request<'a> {
        self.requested.lock().unwrap().push((name.to_owned(), range.clone()));
        self.store.request(name, range)
    }

    fn list(&self) -> Result<Vec<String>> {
        self.store.list()
    }

    fn delete(&self, names: &[String]) -> Result<()> {
        self.store.delete(names)
    }

    fn efficient_read(&self) -> usize {
        8 << 20
    }
}

/// Many of this count's runs are sparse, and so are first needed out of their order.
#[test]
fn no_byte_is_requested_twice_and_a_shard_of_a_run_takes_two_requests() {
    let game = Hip::read(Some("xxxxx/x..x./...../xxxx./....x"), None, None).unwrap();
    let folder = tempfile::tempdir().unwrap();
    let folder = Folder::open(&Location::new(&folder).unwrap(), Durability::Temporary).unwrap();
    let checkpoints = folder.hold(&Default::default()).unwrap();
    let store = Recording { store: folder, requested: Vec::new().into() };
    let job = LayeredCount::new(&game, "test".into(), Wanted::default(), Kernel::fastest());
    let resources = Resources::for_shared_store(1 << 30, 1).unwrap();
    assert_eq!(
        local::run(&job, resources, Some((&store, &*checkpoints)), &Default::default())
            .unwrap()
            .solutions,
        45_227
    );

    let mut requested = store.requested.into_inner().unwrap();
    requested.sort_by_key(|(name, range)| (name.clone(), range.start));
    for of_one_run in requested.chunk_by(|a, b| a.0 == b.0) {
        assert!(of_one_run.is_sorted_by(|a, b| a.1.end <= b.1.start), "{of_one_run:?}");
        // One thread has at most four tasks in so small a stage.
        assert!(of_one_run.len() <= 2 * 4, "{of_one_run:?}");
    }
}
