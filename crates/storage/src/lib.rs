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

pub use directory::{Durability, PRIVATE_FILE, PRIVATE_FOLDER};
pub use folder::{EFFICIENT_S3_READ, Folder, Listing};
pub use location::Location;
pub use lock::{LOCK, lock};
