//! Hip Solitaire, by Mark Thompson: step a piece to complete a square, and capture the piece at the
//! opposite corner. The rules are in `rules.rs`. This crate does no I/O, and starts no thread.
//!
//! Internal to Hiptrix, with no promise of stability: use the `hiptrix` crate.

mod batch;
pub mod grading;
mod illegal;
mod likeness;
mod playable;
mod probe;
mod rules;
mod setup;
mod squares;
mod steps;

pub use illegal::IllegalStep;
pub use likeness::resembles_any;
pub use probe::KillerMove;
pub use rules::{FEWEST_PIECES, Hip};
pub use setup::{STANDARD_START, SetupError};
