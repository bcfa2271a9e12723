//! Peg solitaire: jump a peg over a neighbour into a hole, and remove the neighbour. This crate
//! does no I/O, and starts no thread.
//!
//! [`Peg`] is a starting [`Position`] and a [`Goal`]. Its rules are in `rules.rs`, and a jump that breaks
//! them gives an [`IllegalJump`]. `batch.rs` finds the same moves for many positions at once, and
//! `parity.rs` rules some goals out with no search.
//!
//! Internal to Hiptrix, with no promise of stability: use the `hiptrix` crate.

mod batch;
mod marked;
mod parity;
mod playable;
mod rules;
mod setup;

pub use rules::{Goal, IllegalJump, Peg, Position};
pub use setup::{ENGLISH, SetupError};
