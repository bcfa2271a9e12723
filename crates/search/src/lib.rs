//! The layered counting engine and the depth-first solver. Neither knows any particular game.
//!
//! Internal to Hiptrix, with no promise of stability: use the `hiptrix` crate.

mod catalog;
pub mod count;
mod error;
mod job;
pub mod local;
mod runs;
pub mod solve;
pub mod store;
mod workspace;

pub use catalog::{AnyJob, Catalog, Spec, erase};
pub use error::{Error, Result};
pub use job::{Capacity, Context, Job, Needs, Share, Stage, Watcher};
pub use workspace::{Workspace, huge_pages};

/// The version of everything in a store: keys, their hash, runs and checkpoints.
pub const STORE_FORMAT: u32 = 1;
