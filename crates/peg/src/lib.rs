//! Peg solitaire: jump a peg over a neighbour into a hole, and remove the neighbour. The rules are
//! in `rules.rs`. This crate does no I/O, and starts no thread.
//!
//! Internal to Hiptrix, with no promise of stability: use the `hiptrix` crate.

mod batch;
mod marked;
mod parity;
mod playable;
mod rules;
mod setup;

pub use rules::{Goal, IllegalJump, Peg, Position};
pub use setup::{ENGLISH, FRENCH, SetupError};
