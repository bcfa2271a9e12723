//! Turning a drawn position and a goal into a game.

use hiptrix_core::{Board, BoardError, Keys};
use hiptrix_notation::{Cell, Grid, Mark, Marks, Size, read_marked_pieces};

use crate::batch::Generator;
use crate::squares::Squares;
use crate::{FEWEST_PIECES, Hip};

/// A reconstruction of Thompson's start, from his description of it.
pub const STANDARD_START: &str = "x.x.x./..xxxx/x..x../..x..x/xxxx../.x.x.x";

/// Why a position does not make a game of Hip.
#[derive(Debug, thiserror::Error)]
pub enum SetupError {
    #[error(transparent)]
    Unreadable(#[from] hiptrix_notation::Error),
    #[error(transparent)]
    Board(#[from] BoardError),
    #[error("{0} is marked as off the board, but Hip is played on a full rectangle")]
    NotRectangular(Cell),
}

impl Hip {
    /// Reads a position as a person wrote it. The defaults are the standard start and three pieces.
    pub fn read(
        position: Option<&str>,
        marks: Option<&Marks>,
        goal: Option<u8>,
    ) -> Result<Self, SetupError> {
        let grid = match position.filter(|text| !text.trim().eq_ignore_ascii_case("standard")) {
            Some(drawn) => read_marked_pieces(drawn, marks),
            None => read_marked_pieces(STANDARD_START, None),
        };
        Self::new(&grid?, goal.unwrap_or(FEWEST_PIECES))
    }

    /// Sets up a game that is won by ending with `goal` pieces or fewer.
    pub fn new(grid: &Grid<Mark>, goal: u8) -> Result<Self, SetupError> {
        if let Some((cell, _)) = grid.cells().find(|&(_, mark)| mark == Mark::OffBoard) {
            return Err(SetupError::NotRectangular(cell));
        }
        let (board, start) = Board::with_pieces(grid)?;
        let squares = Squares::new(&board);
        let batch = Generator::new(&board, &squares);
        Ok(Self { keys: Keys::new(board, &[]), squares, batch, start, goal })
    }

    /// Sets up an empty board, for questions about every position.
    pub fn on(size: Size) -> Result<Self, SetupError> {
        Self::new(&Grid::from_fn(size.rows, size.columns, |_| Mark::Empty), FEWEST_PIECES)
    }
}
