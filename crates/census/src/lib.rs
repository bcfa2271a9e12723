//! The censuses of Hip and The Mathrix, as jobs that any scheduler can run, and Hip's solved table.
//!
//! Internal to Hiptrix, with no promise of stability: use the `hiptrix` crate.

pub mod hip;
pub mod mathrix;
