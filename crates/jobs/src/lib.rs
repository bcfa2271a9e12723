//! The work that needs threads, memory or a store: counts, censuses, searches and generation. Each is a typed
//! [`Request`] with a typed result, and runs in this process or on a cluster.
//!
//! Internal to Hiptrix, with no promise of stability: use the `hiptrix` crate.

mod catalog;
pub mod census;
pub mod count;
mod engine;
mod estimate;
pub mod find;
mod generate;
pub mod grade;
pub mod identity;
mod monitor;
mod prepared;
mod request;
pub mod solve;
mod stages;

pub use catalog::{AnyRequest, Jobs};
pub use engine::{Engine, all_cores, from_exec};
pub use estimate::{duration, long_job_note};
pub use monitor::{Monitor, Monitored, Progress};
pub use prepared::Prepared;
pub use request::Request;
