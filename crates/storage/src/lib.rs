//! Stores that outlast a process, or that several share: a directory, or S3 through `object_store`.
//!
//! Internal to Hiptrix, with no promise of stability: use the `hiptrix` crate.

mod directory;
mod folder;
mod location;
mod lock;
mod s3;

pub use directory::{Durability, PRIVATE_FILE, PRIVATE_FOLDER};
pub use folder::Folder;
pub use location::Location;
pub use lock::{LOCK, lock};
