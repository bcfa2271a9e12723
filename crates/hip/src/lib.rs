//! Hip Solitaire, by Mark Thompson: step a piece to complete a square, and capture the piece at the
//! opposite corner. This crate does no I/O, and starts no thread.
//!
//! [`Hip`] is a start and a goal, with the squares of their board. Its rules are in `rules.rs`, and a
//! step that breaks them gives an [`IllegalStep`]. `batch.rs` finds the same moves for many positions
//! at once, and `probe.rs` one at a time. [`grading`] scores a position, and breeds new ones.
//!
//! Internal to Hiptrix, with no promise of stability: use the `hiptrix` crate.

mod batch;
pub mod grading;
mod illegal;
mod likeness;
mod par;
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
