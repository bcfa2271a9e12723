//! The layered count and its shortcuts. They know no particular game.
//!
//! Internal to Hiptrix, with no promise of stability: use the `hiptrix` crate.

pub mod count;
mod error;
mod runs;

pub use error::CountError;
