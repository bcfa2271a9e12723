//! Boards, symmetry and the rules of each game.
//!
//! Internal to Hiptrix, with no promise of stability: use the `hiptrix` crate.

mod bits;
mod board;
mod game;
pub mod hip;
mod kernel;
mod keys;
pub mod mathrix;
pub mod peg;
mod successors;
mod symmetry;

pub use board::{Board, SetupError};
pub use game::{Game, Key};
pub use kernel::{Kernel, prefetch};
pub use successors::Successors;
