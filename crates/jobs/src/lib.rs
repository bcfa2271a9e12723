//! The questions that need threads, memory or a store: counts, censuses, searches, generation, and
//! solving on all cores.
//!
//! - Each question has one type of options, such as [`count::CountOptions`]. The command, the library
//!   and a cluster's spec all use that type.
//! - A [`Request`] is those options with what they are asked about. It prepares a job, which runs in
//!   this process, or goes as a spec to a cluster, whose processes open it through [`Jobs`].
//! - [`RunOptions`] holds what a job runs with: threads, memory, a store that the caller has opened,
//!   and a [`Monitor`].
//! - An [`Error`] says why there is no answer.
//!
//! Internal to Hiptrix, with no promise of stability: use the `hiptrix` crate.

mod catalog;
pub mod census;
pub mod count;
mod error;
mod estimate;
pub mod find;
mod generate;
pub mod grade;
mod identity;
mod request;
mod run_options;
pub mod solve;
mod stages;

pub use catalog::Jobs;
pub use error::{Error, ErrorKind};
pub use estimate::{Estimate, duration};
pub use hiptrix_exec::{Monitor, Progress};
pub use request::Request;
pub use run_options::{RunOptions, all_cores};
