//! Stores that outlast a process, or that several share: a directory, or S3 through `object_store`.
//!
//! A [`Location`] says where a store is, and opens as a [`Folder`]. That is a
//! [`Store`](hiptrix_exec::store::Store) of named objects, and may have further folders inside it.
//! Its `hold` keeps other runs out, with a file lock in a directory and a lease on S3, and gives
//! access to the store's checkpoint. [`Durability`] says whether a directory's files are synced.
//!
//! Internal to Hiptrix, with no promise of stability: use the `hiptrix` crate.

mod directory;
mod folder;
mod location;
mod lock;
mod s3;

pub use directory::Durability;
pub use folder::{EFFICIENT_S3_READ, Folder, Listing};
pub use location::Location;
pub use lock::{LOCK, lock};

/// Opens a directory, or a URL of the form `s3://BUCKET/PREFIX`, as a store that outlasts a power cut.
pub fn open_store(
    place: impl AsRef<std::path::Path>,
) -> hiptrix_exec::Result<std::sync::Arc<dyn hiptrix_exec::store::LastingStore>> {
    Ok(std::sync::Arc::new(Folder::open(&Location::new(place)?, Durability::Lasting)?))
}
