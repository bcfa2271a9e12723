//! What all the games share: boards, symmetry, vector kernels, the solver, the scale of grades, and
//! the traits that a game implements. This crate knows no particular game, and does no I/O.
//!
//! Internal to Hiptrix, with no promise of stability: use the `hiptrix` crate.

mod ahead;
mod bits;
mod board;
mod breed;
mod dice;
mod game;
pub mod grade;
mod index;
mod kernel;
mod keys;
pub mod lanes;
mod playable;
pub mod score;
pub mod solver;
mod squeeze;
pub mod steps;
mod successors;
mod symmetry;

pub use ahead::in_fours;
pub use bits::{deposit, list_ones, ones, subsets};
pub use board::{Board, BoardError, displacement};
pub use breed::{Breed, breed};
pub use dice::Dice;
pub use game::{Game, Key, Reversible};
pub use index::{ClassIndex, choose, classes_by_burnside};
pub use kernel::{Kernel, simd};
pub use keys::Keys;
pub use playable::{Effect, Narration, Playable, Ply};
pub use successors::Successors;
pub use symmetry::{images, transpose};
