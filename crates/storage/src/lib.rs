//! Stores that several processes share: a directory, or S3 through `object_store`.
//!
//! Internal to Hiptrix, with no promise of stability: use the `hiptrix` crate.

mod directory;
mod folder;
mod location;
mod s3;

pub use directory::Durability;
pub use folder::Folder;
pub use location::Location;
