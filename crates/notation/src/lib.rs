//! Reads positions and move lists as people type or save them.
//!
//! This crate is internal to Hiptrix and its API may change in any release. It knows no game
//! rules, files or threads. Where input could mean two things, it returns an error, not a guess.

mod cell;
mod columns;
mod corners;
mod deal;
mod decode;
mod drawn_board;
mod error;
mod fields;
mod grid;
mod layout;
mod lines;
mod margins;
mod pieces;
mod removals;
mod size;
mod steps;
mod wording;

pub use cell::{Cell, Step};
pub use deal::{coin_symbol, read_deal};
pub use decode::{decode, decode_up_to};
pub use error::Error;
pub use grid::Grid;
pub use lines::split_lines;
pub use pieces::{Mark, read_pieces};
pub use removals::{Removal, read_removals};
pub use size::Size;
pub use steps::read_steps;
pub use wording::{counted, grouped, listed};

/// The size of the largest input that is read.
pub const MAX_INPUT_BYTES: usize = 1 << 20;

/// The most ranks, and the most files, that a board may have.
pub const MAX_SIDE: usize = 8;
