//! The command line's side of a cluster.

pub mod access;
pub mod describe;
mod errors;
pub mod follow;
pub mod launcher;
pub mod status;
mod summary;
