use std::ops::Range;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use hiptrix_exec::Result;
use hiptrix_exec::store::{Request, Sending, Store, Upload};

/// A store that counts the bytes written to it.
pub(super) struct Metered<'a> {
    store: &'a dyn Store,
    written: AtomicU64,
}

impl<'a> Metered<'a> {
    pub fn new(store: &'a dyn Store) -> Self {
        Self { store, written: AtomicU64::new(0) }
    }

    pub fn bytes_written(&self) -> u64 {
        self.written.load(Relaxed)
    }
}

impl Store for Metered<'_> {
    fn create(&self, name: &str) -> Result<Box<dyn Upload + '_>> {
        Ok(Box::new(MeteredUpload(self.store.create(name)?, &self.written)))
    }

    fn read(&self, name: &str, offset: u64, buffer: &mut [u8]) -> Result<()> {
        self.store.read(name, offset, buffer)
    }

    fn request<'a>(&'a self, name: &'a str, range: Range<u64>) -> Request<'a> {
        self.store.request(name, range)
    }

    fn list(&self) -> Result<Vec<String>> {
        self.store.list()
    }

    fn delete(&self, name: &str) -> Result<()> {
        self.store.delete(name)
    }

    fn efficient_read(&self) -> usize {
        self.store.efficient_read()
    }
}

struct MeteredUpload<'a>(Box<dyn Upload + 'a>, &'a AtomicU64);

impl Upload for MeteredUpload<'_> {
    fn write(&mut self, bytes: &[u8]) -> Result<()> {
        self.1.fetch_add(bytes.len() as u64, Relaxed);
        self.0.write(bytes)
    }

    fn send(self: Box<Self>) -> Result<Sending> {
        self.0.send()
    }
}
