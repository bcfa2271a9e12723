//! What a job is, where it keeps its data, and how one machine runs it. This crate knows no game and
//! no counting.
//!
//! Internal to Hiptrix, with no promise of stability: use the `hiptrix` crate.

mod catalog;
mod checkpoint;
mod error;
mod job;
pub mod local;
mod outlook;
mod pages;
mod stopwatch;
pub mod store;
mod workspace;

pub use catalog::{AnyJob, Catalog, Spec, StageOffer, erase};
pub use checkpoint::{CHECKPOINT, Checkpoint, Checkpoints, Record};
pub use error::{Error, Result};
pub use job::{
    Capacity, Context, Job, Needs, REWINDS_PER_JOB, Share, Stage, Watcher, check_stop, rewind,
};
pub use outlook::Outlook;
pub use pages::{Page, Pool, prefetch, return_freed_memory};
pub use stopwatch::Stopwatch;
pub use workspace::{Workspace, huge_pages};

/// The version of the data in a store: keys, their hash and runs.
pub const STORE_FORMAT: u32 = 1;
