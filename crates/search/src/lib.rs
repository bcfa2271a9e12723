//! The layered count, its shortcuts, and the listing of solutions. They know no particular game.
//!
//! Internal to Hiptrix, with no promise of stability: use the `hiptrix` crate.

pub mod count;
mod error;
pub mod lines;
mod runs;

pub use error::CountError;
pub use runs::STORE_FORMAT;
