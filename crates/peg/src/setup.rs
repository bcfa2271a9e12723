//! Turning a drawn or named board and a goal into a game.

use hiptrix_core::{Board, BoardError, Keys, displacement, ones};
use hiptrix_notation::{Cause, Cell, Grid, Mark, Marks, read_pegs};

use crate::batch::jump_finder;
use crate::{Goal, Peg, Position, marked, parity};

pub const ENGLISH: &str = "##xxx##/##xxx##/xxxxxxx/xxx.xxx/xxxxxxx/##xxx##/##xxx##";
const FRENCH: &str = "##xxx##/#xxxxx#/xxxxxxx/xxx.xxx/xxxxxxx/#xxxxx#/##xxx##";
const NAMES: &str = "the boards with names are english and french";

/// Why a position and a goal do not make a game of peg solitaire.
#[derive(Debug, thiserror::Error)]
pub enum SetupError {
    #[error(transparent)]
    Unreadable(#[from] hiptrix_notation::Error),
    #[error(transparent)]
    Board(#[from] BoardError),
    #[error("the finishing cell {0} is not on the board")]
    FinishOffBoard(Cell),
    #[error("there is no peg on {0} to mark")]
    NothingToMark(Cell),
    #[error("a marked peg needs a board of at most {limit} holes, and this one has {holes}")]
    TooLargeToMark { holes: u32, limit: u32 },
}

impl Peg {
    /// Reads a board's name, or a position as a person wrote it. The default is the English board.
    pub fn read(
        position: Option<&str>,
        marks: Option<&Marks>,
        goal: Goal,
    ) -> Result<Self, SetupError> {
        let position = position.unwrap_or("english");
        let (drawn, marks) = match position.trim().to_ascii_lowercase().as_str() {
            "english" => (ENGLISH, None),
            "french" | "european" => (FRENCH, None),
            _ => (position, marks),
        };
        let has_move = |grid: &Grid<Mark>| {
            Board::with_pieces(grid).is_ok_and(|(board, pegs)| jump_finder(&board)(pegs) != [0; 2])
        };
        let grid = read_pegs(drawn, marks, has_move).map_err(|mut error| {
            let is_a_word =
                drawn.trim().chars().all(char::is_alphabetic) && !drawn.contains(['x', 'o']);
            if is_a_word && matches!(error.cause, Cause::UnknownMarks(_) | Cause::Other(_)) {
                error.cause = format!("{}; {NAMES}", error.cause).into();
            }
            error
        });
        Self::new(&grid?, goal)
    }

    pub fn new(grid: &Grid<Mark>, goal: Goal) -> Result<Self, SetupError> {
        let (board, pegs) = Board::with_pieces(grid)?;
        let finishes = match goal.finish {
            Some(cell) => 1 << board.index(cell).ok_or(SetupError::FinishOffBoard(cell))?,
            None => board.full(),
        };
        let marked = goal.marked.map_or(Ok(0), |cell| marked::bit(&board, pegs, cell))?;
        let start = Position { pegs, marked };
        let feasible_finishes = finishes & parity::last_peg_cells(&board, start);
        let remoteness = remoteness(finishes);
        let keys = Keys::new(board, &[finishes]);
        Ok(Self { keys, start, goal, finishes, feasible_finishes, remoteness })
    }
}

/// For each cell, its mean squared distance from the cells of `home`.
fn remoteness(home: u64) -> [u32; 64] {
    std::array::from_fn(|cell| {
        let distances = ones(home).map(|other| displacement(cell, other));
        distances.map(|(x, y)| (x * x + y * y) as u32).sum::<u32>() / home.count_ones()
    })
}
