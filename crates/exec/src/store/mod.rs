//! Where tasks leave data for one another.

mod origin;
mod scratch;
mod shelf;
mod spill;

use std::ops::Range;
use std::path::Path;

pub use origin::{DRAFT_MARK, Origin};
pub use scratch::Scratch;
pub use shelf::{Shelf, ShelvedObject, ShelvedPart};

use crate::{Checkpoints, Monitor, Result};

/// A read that has been asked for. A call waits for the bytes, and fills a buffer from so far into
/// them. They stay in memory until this is dropped.
pub type Request<'a> = Box<dyn FnMut(usize, &mut [u8]) -> Result<()> + 'a>;

/// Named objects that are written once and then read in ranges.
pub trait Store: Sync {
    /// Starts an object, which can be read once it is finished.
    fn create(&self, name: &str) -> Result<Box<dyn Upload + '_>>;

    /// Announces a read, which may begin at once, beside any others. A missing or short object is
    /// [`crate::Error::Damaged`].
    fn request<'a>(&'a self, name: &'a str, range: Range<u64>) -> Request<'a>;

    /// Fills `buffer` from `offset`, a part at a time, so that no second copy of it is held.
    fn read(&self, name: &str, mut offset: u64, buffer: &mut [u8]) -> Result<()> {
        buffer.chunks_mut(self.efficient_read()).try_for_each(|part| {
            let start = offset;
            offset += part.len() as u64;
            self.request(name, start..offset)(0, part)
        })
    }

    fn list(&self) -> Result<Vec<String>>;

    /// Succeeds if an object is already gone. A distant store deletes them all in one request.
    fn delete(&self, names: &[String]) -> Result<()>;

    /// Only a store that never leaves this process has one. `list` and `delete` cover it too.
    fn shelf(&self) -> Option<&Shelf> {
        None
    }

    /// The free bytes on the disk that the store is filling, if it is filling one.
    fn disk_space(&self) -> Option<u64> {
        None
    }

    /// Reads shorter than this are dominated by their fixed cost.
    fn efficient_read(&self) -> usize;

    /// Says that these bytes are needed again only if a task is repeated.
    fn release(&self, _name: &str, _range: Range<u64>) {}
}

/// A store that outlasts a process, so that a job can resume from it.
pub trait LastingStore: Store + Send {
    /// Keeps other runs out of the store until the result is dropped, or refuses one that is in use.
    fn hold(&self, monitor: &Monitor) -> Result<Box<dyn Checkpoints>>;

    /// Gives `None` if the store is reached over the network.
    fn directory(&self) -> Option<&Path>;
}

/// The free bytes on the disk that holds `path`, or would if it were created.
pub fn free_space(path: &Path) -> Option<u64> {
    std::path::absolute(path).ok()?.ancestors().find_map(|folder| fs4::available_space(folder).ok())
}

pub trait Upload {
    fn write(&mut self, bytes: &[u8]) -> Result<()>;

    /// Ends the object. It may be read only after the result has been waited for.
    fn send(self: Box<Self>) -> Result<Sending>;

    fn finish(self: Box<Self>) -> Result<()> {
        self.send()?()
    }
}

/// An object that may still be on its way to its store. Calling this waits until it is there.
pub type Sending = Box<dyn FnOnce() -> Result<()>>;
