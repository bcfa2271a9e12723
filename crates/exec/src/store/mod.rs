//! Where tasks leave data for one another.

mod directory;
mod scratch;

use std::ops::Range;

pub use directory::Directory;
pub use scratch::Scratch;

use crate::Result;

/// Named objects that are written once and then read in ranges. Every call blocks.
pub trait Store: Sync {
    /// Starts an object, which can be read once it is finished.
    fn create(&self, name: &str) -> Result<Box<dyn Upload + '_>>;

    /// Fills `buffer` from `offset`. A missing or short object is [`crate::Error::Damaged`].
    fn read(&self, name: &str, offset: u64, buffer: &mut [u8]) -> Result<()>;

    fn list(&self) -> Result<Vec<String>>;

    /// Succeeds if the object is already gone.
    fn delete(&self, name: &str) -> Result<()>;

    /// The free bytes on the disk that the store is filling, if it is filling one.
    fn disk_space(&self) -> Option<u64> {
        None
    }

    /// Reads shorter than this are dominated by their fixed cost.
    fn efficient_read(&self) -> usize;

    /// Says that these bytes are needed again only if a task is repeated.
    fn release(&self, _name: &str, _range: Range<u64>) {}
}

/// The free bytes on the disk that holds `path`, or would if it were created.
pub fn free_space(path: &std::path::Path) -> Option<u64> {
    std::path::absolute(path).ok()?.ancestors().find_map(|folder| fs4::available_space(folder).ok())
}

pub trait Upload {
    fn write(&mut self, bytes: &[u8]) -> Result<()>;

    fn finish(self: Box<Self>) -> Result<()>;
}
