//! Reads positions and move lists as people type or save them.
//!
//! This crate is internal to Hiptrix and its API may change in any release. It knows no game
//! rules, files or threads. Where input could mean two things, it returns an error, not a guess.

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

pub use cell::{Cell, Flip, Step};
pub use characters::{decode, encoding_of, is_binary, plain, spelt_out};
pub use deal::{coin_symbol, read_deal};
pub use error::Error;
pub use fields::{delimiter, fields};
pub use grid::Grid;
pub use lines::is_filler;
pub use marks::{Mark, Marks};
pub use moves::{Removal, read_removals, read_steps};
pub use pieces::{MARKS_HINT, read_marked_pieces, read_pegs, read_pieces};
#[doc(hidden)]
pub use serde;
pub use size::Size;
pub use wording::{counted, grouped, listed};

/// The size of the largest input that is read.
pub const MAX_INPUT_BYTES: usize = 1 << 20;

/// The most ranks, and the most files, that a board may have.
pub const MAX_SIDE: usize = 8;
