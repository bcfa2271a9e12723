//! What a job is, where it keeps its data, and how one machine runs it. This crate knows no game and
//! no counting.
//!
//! - A [`Job`] is a computation in stages of independent tasks, which pass data through a
//!   [`store::Store`]. Each thread does its tasks in a [`Workspace`] of reusable [`Page`]s.
//! - [`local::run`] runs a job on this machine's cores, and tells a [`Monitor`] how it is going.
//!   Given a lasting store, it saves a [`Checkpoint`] there, and resumes from it.
//! - [`disk`] moves bulk data to and from files in the background, for the stores that use them.
//! - [`prepare`] hides a job's types. The result can run here, as a [`Prepared`], or on a cluster, as
//!   an [`AnyJob`]. A [`Catalog`] gives a cluster such a job for each [`Spec`].
//!
//! Internal to Hiptrix, with no promise of stability: use the `hiptrix` crate.

mod capacity;
mod catalog;
mod checkpoint;
pub mod disk;
mod error;
mod job;
pub mod local;
mod monitor;
mod outlook;
mod pages;
mod prepared;
pub mod store;
mod workspace;

pub use capacity::{Capacity, Needs, Room};
pub use catalog::{AnyJob, Catalog, Spec, StageOffer};
pub use checkpoint::{CHECKPOINT, Checkpoint, Checkpoints, Record};
pub use error::{Error, Result};
pub use job::{Context, Fallback, Job, REWINDS_PER_JOB, Share, Stage, rewind};
pub use monitor::{Event, Monitor, Progress};
pub use outlook::Outlook;
pub use pages::{Page, Pool, prefetch, return_freed_memory};
pub use prepared::{Prepared, prepare};
pub use workspace::{Workspace, huge_pages};
