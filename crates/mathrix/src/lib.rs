//! The Mathrix, by Clark D. Rodeffer: when a string of coins makes an equation, remove one of them.
//! The rules are in `rules.rs`, and the `equation` crate says which strings are equations. This
//! crate does no I/O, and starts no thread.
//!
//! Internal to Hiptrix, with no promise of stability: use the `hiptrix` crate.

mod census;
mod deal;
mod fewest;
pub mod grading;
mod illegal;
mod likeness;
mod lines;
mod plan;
mod playable;
mod regrowth;
mod rules;
mod solve;
mod strings;

pub use census::{Deals, Measure, MergedDeals, Row, Tally, shuffled};
pub use deal::{Deal, FULL_BOARD, MAX_SIDE, SAMPLE_DEAL, SetupError, VALUES};
pub use illegal::IllegalRemoval;
pub use likeness::resembles_any;
pub use plan::Plan;
pub use regrowth::Regrowth;
pub use rules::{Mathrix, Take};
pub use strings::CoinString;
