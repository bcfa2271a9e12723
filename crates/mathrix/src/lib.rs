//! The Mathrix, by Clark D. Rodeffer: when a string of coins makes an equation, remove one of them.
//! The `equation` crate says which strings are equations. This crate does no I/O, and starts no thread.
//!
//! - A [`Deal`] is the coins with their rule set and goal. [`Mathrix`] adds the tables of its
//!   [`CoinString`]s, and has the rules, in `rules.rs`.
//! - Played backward, the game only adds coins. [`Regrowth`] is that game, and solving and [`grading`]
//!   rest on it.
//! - [`Deals`] and [`MergedDeals`] decide all the deals of a board in bulk, and give a [`Tally`].
//!
//! Internal to Hiptrix, with no promise of stability: use the `hiptrix` crate.

mod census;
mod deal;
mod fewest;
pub mod grading;
mod illegal;
mod likeness;
mod lines;
mod placing;
mod playable;
mod regrowth;
mod rules;
mod solve;
mod strings;
mod walkthrough;

pub use census::{Deals, Measure, MergedDeals, Row, Tally, shuffled};
pub use deal::{Deal, FULL_BOARD, MAX_SIDE, SAMPLE_DEAL, SetupError, VALUES};
pub use illegal::IllegalRemoval;
pub use likeness::resembles_any;
pub use placing::{Placing, TooManyWays};
pub use regrowth::Regrowth;
pub use rules::{Mathrix, Take};
pub use strings::CoinString;
