//! Where a task leaves its pages as they are, for a later task of the same process.
//!
//! Nothing on a shelf is copied or checksummed: that is for data that leaves the process.

use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use parking_lot::{Mutex, RwLock};
use rustc_hash::FxHashMap;

use crate::{Page, Pool};

/// An object on a shelf: its pages, in parts that are read and released one by one.
pub type ShelvedObject = Arc<[ShelvedPart]>;
pub type ShelvedPart = Mutex<Vec<Page>>;

pub struct Shelf {
    pool: Arc<Pool>,
    /// The pages of the pool that the store may still keep.
    room: AtomicUsize,
    objects: RwLock<FxHashMap<String, ShelvedObject>>,
}

impl Shelf {
    pub(super) fn new(pool: Arc<Pool>, pages: usize) -> Self {
        Self { pool, room: pages.into(), objects: RwLock::default() }
    }

    /// The pages that could be reserved now.
    pub fn room(&self) -> usize {
        self.room.load(Relaxed)
    }

    /// Sets room aside for so many pages, if there is any.
    pub fn reserve(&self, pages: usize) -> bool {
        self.room.fetch_update(Relaxed, Relaxed, |room| room.checked_sub(pages)).is_ok()
    }

    /// Keeps pages for which room has been reserved.
    pub fn put(&self, name: &str, parts: impl Iterator<Item = Vec<Page>>) {
        self.delete(name);
        let object = parts.map(Mutex::new).collect();
        self.objects.write().insert(name.to_owned(), object);
    }

    pub fn get(&self, name: &str) -> Option<ShelvedObject> {
        self.objects.read().get(name).cloned()
    }

    /// Returns pages to the pool, and their room to the shelf.
    pub fn release(&self, pages: Vec<Page>) {
        let count = pages.len();
        self.pool.take_back(pages);
        self.room.fetch_add(count, Relaxed);
    }

    /// Gives so many empty pages, if there is room to keep them.
    pub(super) fn allocate(&self, count: usize) -> Option<Vec<Page>> {
        self.reserve(count).then(|| {
            let mut pages = Vec::with_capacity(count);
            self.pool.lend(count, &mut pages);
            pages
        })
    }

    pub(super) fn names(&self) -> Vec<String> {
        self.objects.read().keys().cloned().collect()
    }

    pub(super) fn delete(&self, name: &str) {
        if let Some(object) = self.objects.write().remove(name) {
            object.iter().for_each(|part| self.release(std::mem::take(&mut part.lock())));
        }
    }
}
