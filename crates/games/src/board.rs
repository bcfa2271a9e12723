use hiptrix_notation::{Cell, Grid, MAX_SIDE, Mark, Size};

use crate::bits::ones;
use crate::mathrix;

/// Why a position and its options do not make a game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SetupError {
    #[error("the board has no cells")]
    NoCells,
    #[error("the board is {0}×{1}, and the limit is {2}×{2}")]
    TooLarge(u8, u8, u8),
    #[error(
        "a {0} board cannot hold equally many coins of each value: its cells must number a multiple of six"
    )]
    UnevenDeal(Size),
    #[error("the deal has no coins")]
    NoCoins,
    #[error("there is no coin on {0} to finish with")]
    NoCoinToFinishOn(Cell),
    #[error("{0} is marked as off the board, but Hip is played on a full rectangle")]
    NotRectangular(Cell),
    #[error("the finishing cell {0} is not on the board")]
    FinishOffBoard(Cell),
    #[error("there is no peg on {0} to mark")]
    NothingToMark(Cell),
    #[error("a marked peg needs a board of at most {limit} holes, and this one has {holes}")]
    TooLargeToMark { holes: u32, limit: u32 },
}

/// The cells in play, and their places in a bitboard.
///
/// A rank is a byte. Bit 0 is the bottom left corner of the smallest rectangle around the cells,
/// so that a border of off-board marks hides no symmetry:
///
/// ```text
/// 16 17 18 …
///  8  9 10 …
///  0  1  2 …
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Board {
    pub(crate) cells: u64,
    pub(crate) rows: u8,
    pub(crate) columns: u8,
    origin: Cell,
    drawn_rows: u8,
    drawn_columns: u8,
}

impl Board {
    /// The board of a grid, and the pieces on it.
    pub fn with_pieces(grid: &Grid<Mark>) -> Result<(Self, u64), SetupError> {
        let (drawn_rows, drawn_columns) = (grid.rows(), grid.columns());
        if usize::from(drawn_rows.max(drawn_columns)) > MAX_SIDE {
            return Err(SetupError::TooLarge(drawn_rows, drawn_columns, MAX_SIDE as u8));
        }
        let in_play = || grid.cells().filter(|&(_, mark)| mark != Mark::OffBoard);
        let span = |coordinate: fn(Cell) -> u8| {
            let values = || in_play().map(|(cell, _)| coordinate(cell));
            let (low, high) = values().min().zip(values().max()).ok_or(SetupError::NoCells)?;
            Ok((low, high - low + 1))
        };
        let (file, columns) = span(|cell| cell.file)?;
        let (rank, rows) = span(|cell| cell.rank)?;
        let (mut cells, mut pieces) = (0, 0);
        for (cell, mark) in in_play() {
            let index = (cell.rank - rank) * 8 + (cell.file - file);
            cells |= 1 << index;
            pieces |= u64::from(mark == Mark::Piece) << index;
        }
        let origin = Cell { file, rank };
        Ok((Self { cells, rows, columns, origin, drawn_rows, drawn_columns }, pieces))
    }

    /// The board whose cells are a deal's coins. Its symmetries are those of the whole rectangle.
    pub(crate) fn of_coins(deal: &Grid<Option<u8>>) -> Result<Self, SetupError> {
        let (rows, columns) = (deal.rows(), deal.columns());
        if rows.max(columns) > mathrix::MAX_SIDE {
            return Err(SetupError::TooLarge(rows, columns, mathrix::MAX_SIDE));
        }
        let bit = |(cell, coin): (Cell, Option<u8>)| {
            u64::from(coin.is_some()) << (cell.rank * 8 + cell.file)
        };
        let (cells, origin) = (deal.cells().map(bit).sum(), Cell { file: 0, rank: 0 });
        let board = Self { cells, rows, columns, origin, drawn_rows: rows, drawn_columns: columns };
        if cells == 0 { Err(SetupError::NoCoins) } else { Ok(board) }
    }

    pub fn grid(&self, pieces: u64) -> Grid<Mark> {
        Grid::from_fn(self.drawn_rows, self.drawn_columns, |cell| match self.index(cell) {
            None => Mark::OffBoard,
            Some(index) if pieces >> index & 1 == 1 => Mark::Piece,
            Some(_) => Mark::Empty,
        })
    }

    /// The rectangle as it was drawn.
    pub fn outline(&self) -> Size {
        Size { rows: self.drawn_rows, columns: self.drawn_columns }
    }

    /// Every cell, as a bitboard.
    pub fn full(&self) -> u64 {
        self.cells
    }

    pub fn size(&self) -> u32 {
        self.cells.count_ones()
    }

    pub(crate) fn index(&self, cell: Cell) -> Option<usize> {
        let file = i32::from(cell.file) - i32::from(self.origin.file);
        let rank = i32::from(cell.rank) - i32::from(self.origin.rank);
        self.offset(0, file, rank)
    }

    /// The cell so many files right and ranks up from another, if it is in play.
    pub(crate) fn offset(&self, index: usize, files: i32, ranks: i32) -> Option<usize> {
        let (file, rank) = (index as i32 % 8 + files, index as i32 / 8 + ranks);
        let inside = (0..8).contains(&file) && (0..8).contains(&rank);
        inside.then(|| (rank * 8 + file) as usize).filter(|index| self.cells >> index & 1 == 1)
    }

    pub(crate) fn cell(&self, index: usize) -> Cell {
        Cell { file: self.origin.file + index as u8 % 8, rank: self.origin.rank + index as u8 / 8 }
    }

    pub fn cells_in(&self, set: u64) -> impl Iterator<Item = Cell> {
        ones(set).map(|index| self.cell(index))
    }
}

/// Files right and ranks up from one bit index to another.
pub(crate) fn displacement(from: usize, to: usize) -> (i32, i32) {
    let (from, to) = (from as i32, to as i32);
    (to % 8 - from % 8, to / 8 - from / 8)
}
