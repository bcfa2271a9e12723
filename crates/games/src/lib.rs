//! Boards, symmetry and the rules of each game.
//!
//! Internal to Hiptrix, with no promise of stability: use the `hiptrix` crate.

mod ahead;
mod bits;
mod board;
mod dice;
mod game;
pub mod hip;
mod index;
mod kernel;
mod keys;
mod lanes;
pub mod mathrix;
pub mod peg;
mod successors;
mod symmetry;

pub use ahead::in_fours;
pub use bits::ones;
pub use board::{Board, SetupError};
pub use dice::Dice;
pub use game::{Game, Key, Reversible};
pub use index::{ClassIndex, choose, classes_by_burnside};
pub use kernel::{Kernel, prefetch};
pub use successors::Successors;
