//! What all the games share. This crate knows no particular game, and does no I/O.
//!
//! - A game implements [`Game`] for its rules, and [`Playable`] for its text. The counts and the
//!   [`solver::Solver`] need nothing else.
//! - A [`Board`] gives each cell a bit of a word, so that a position is a *bitboard*. [`Keys`] reduces
//!   one to the [`Key`] of its symmetry class, and a [`ClassIndex`] numbers those classes.
//! - A game's fast path fills [`Successors`] for 256 positions at once, with the vector instructions
//!   of a [`Kernel`].
//! - [`grade`], [`score`] and [`Breed`] serve the games whose puzzles are graded and generated.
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
mod short_sort;
pub mod solver;
mod squeeze;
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
pub use playable::{Effect, Playable, Ply};
pub use short_sort::sort_short;
pub use successors::Successors;
pub use symmetry::{images, transpose};
