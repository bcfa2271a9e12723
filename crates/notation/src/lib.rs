//! Reads positions and move lists as people type or save them.
//!
//! - [`read_marked_pieces`], [`read_pegs`] and [`read_deal`] turn a drawn board into a [`Grid`], whose
//!   places are [`Cell`]s. A grid's `Display` is its *clean form*, which all of them read back.
//! - [`read_steps`] and [`read_removals`] turn a list of moves into [`Step`]s or [`Removal`]s.
//! - Where input could mean two things, they return an [`Error`], and never a guess.
//!
//! This crate knows no game's rules, and no file or thread. It is internal to Hiptrix, with no promise
//! of stability: use the `hiptrix` crate.

mod as_text;
mod board;
mod cell;
mod characters;
mod deal;
mod error;
mod fields;
mod grid;
mod lines;
mod marks;
mod moves;
mod pieces;
mod size;
mod wording;

pub use as_text::UnknownName;
pub use cell::{Cell, Flip, Step};
pub use characters::{decode, encoding_of, is_binary, plain, spelt_out};
pub use deal::{coin_symbol, read_deal};
pub use error::{Cause, Error, Flaw, Place};
pub use fields::{delimiter, fields};
pub use grid::Grid;
pub use lines::{Line, each_line, is_filler};
pub use marks::{Mark, Marks};
pub use moves::{Removal, read_equations, read_removals, read_steps};
pub use pieces::{read_marked_pieces, read_pegs, read_pieces};
#[doc(hidden)]
pub use serde;
pub use size::Size;
pub use wording::{counted, grouped, listed, rounded};

/// The size of the largest input that is read.
pub const MAX_INPUT_BYTES: usize = 1 << 20;

/// The most ranks, and the most files, that a board may have.
pub const MAX_SIDE: usize = 8;
