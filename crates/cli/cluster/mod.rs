//! The command line's side of a cluster.

pub mod access;
mod errors;
pub mod follow;
pub mod launcher;
pub mod status;
mod summary;
