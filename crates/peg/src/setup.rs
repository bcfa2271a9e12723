//! Turning a drawn or named board and a goal into a game.

use hiptrix_core::{Board, BoardError, Game, Keys, displacement, ones};
use hiptrix_notation::{Cell, Drawing, Grid, Mark, read_drawing};

use crate::{Goal, Peg, Position, marked, parity};

pub const ENGLISH: &str = "##xxx##/##xxx##/xxxxxxx/xxx.xxx/xxxxxxx/##xxx##/##xxx##";
pub const FRENCH: &str = "##xxx##/#xxxxx#/xxxxxxx/xxx.xxx/xxxxxxx/#xxxxx#/##xxx##";

/// Why a position and a goal do not make a game of peg solitaire.
#[derive(Debug, thiserror::Error)]
pub enum SetupError {
    #[error(transparent)]
    Unreadable(hiptrix_notation::Error),
    #[error("{0}; the boards with names are english and french")]
    UnknownName(hiptrix_notation::Error),
    #[error(
        "this game is over if it is {read}, but not if it is {opposite}; give the one that you mean"
    )]
    TwoReadings { read: String, opposite: String },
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
    pub fn read(position: Option<&str>, goal: Goal) -> Result<Self, SetupError> {
        let position = position.unwrap_or(ENGLISH);
        let drawn = match position.trim().to_ascii_lowercase().as_str() {
            "english" => ENGLISH,
            "french" | "european" => FRENCH,
            _ => position,
        };
        let is_a_word = drawn.trim().chars().all(char::is_alphabetic);
        let explain = if is_a_word { SetupError::UnknownName } else { SetupError::Unreadable };
        let Drawing { grid, may_be_inverted } = read_drawing(drawn).map_err(explain)?;
        let game = Self::new(&grid, goal)?;
        match game.playable_opposite().filter(|_| may_be_inverted) {
            Some(opposite) => Err(SetupError::TwoReadings { read: grid.to_string(), opposite }),
            None => Ok(game),
        }
    }

    /// Gives the start with its pegs and holes swapped, if that has a move and the start has none.
    pub(crate) fn playable_opposite(&self) -> Option<String> {
        let opposite = Position { pegs: self.board().full() & !self.start.pegs, marked: 0 };
        let is_livelier = self.legal(self.start).is_empty() && !self.legal(opposite).is_empty();
        is_livelier.then(|| self.board().grid(opposite.pegs).to_string())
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
        let remoteness = remoteness(if goal.finish.is_some() { finishes } else { board.full() });
        Ok(Self {
            keys: Keys::new(board, &[finishes]),
            start,
            goal,
            finishes,
            feasible_finishes,
            remoteness,
        })
    }
}

/// For each cell, its mean squared distance from the cells of `home`.
fn remoteness(home: u64) -> [u32; 64] {
    std::array::from_fn(|cell| {
        let distances = ones(home).map(|other| displacement(cell, other));
        distances.map(|(x, y)| (x * x + y * y) as u32).sum::<u32>() / home.count_ones()
    })
}
