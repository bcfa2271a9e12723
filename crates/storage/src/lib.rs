//! Stores that several processes share: a directory or S3, through `object_store`.
//!
//! Internal to Hiptrix, with no promise of stability: use the `hiptrix` crate.

mod backend;
mod folder;
mod location;
mod upload;

pub use folder::Folder;
pub use location::Location;
