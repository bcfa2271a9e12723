use hiptrix_notation::{Cell, Grid, MAX_SIDE, Mark, Size};

use crate::bits::ones;

/// Why a grid does not make a board.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BoardError {
    #[error("the board has no cells")]
    NoCells,
    #[error("the board is {}×{}, and the limit is {longest_side}×{longest_side}", .size.rows, .size.columns)]
    TooLarge { size: Size, longest_side: u8 },
}

impl BoardError {
    /// Refuses a rectangle with no cell, or with a side longer than `longest_side`.
    pub fn check_size(size: Size, longest_side: u8) -> Result<(), Self> {
        if size.cells() == 0 {
            return Err(Self::NoCells);
        }
        if size.longer_side() > longest_side {
            return Err(Self::TooLarge { size, longest_side });
        }
        Ok(())
    }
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
    outline: Size,
}

impl Board {
    /// The board of a grid, and the pieces on it.
    pub fn with_pieces(grid: &Grid<Mark>) -> Result<(Self, u64), BoardError> {
        let whole = Self::of_cells(&grid.map(|_, mark| mark != Mark::OffBoard))?;
        let files = whole.cells.to_le_bytes().into_iter().fold(0, |files, rank| files | rank);
        let (file, rank) = (files.trailing_zeros() as u8, whole.cells.trailing_zeros() as u8 / 8);
        let shift = 8 * rank + file;
        let cells = whole.cells >> shift;
        let (rows, columns) = (cells.ilog2() as u8 / 8 + 1, files.ilog2() as u8 + 1 - file);
        let board = Self { cells, rows, columns, origin: Cell { file, rank }, ..whole };
        Ok((board, bitboard(&grid.map(|_, mark| mark == Mark::Piece)) >> shift))
    }

    /// The board of the cells that are true. Its symmetries are those of the whole rectangle, even
    /// if the cells do not reach its edges.
    pub fn of_cells(in_play: &Grid<bool>) -> Result<Self, BoardError> {
        let outline @ Size { rows, columns } = in_play.size();
        BoardError::check_size(outline, MAX_SIDE as u8)?;
        let cells =
            Some(bitboard(in_play)).filter(|&cells| cells != 0).ok_or(BoardError::NoCells)?;
        Ok(Self { cells, rows, columns, origin: Cell { file: 0, rank: 0 }, outline })
    }

    pub fn grid(&self, pieces: u64) -> Grid<Mark> {
        Grid::from_fn(self.outline.rows, self.outline.columns, |cell| match self.index(cell) {
            None => Mark::OffBoard,
            Some(index) if pieces >> index & 1 == 1 => Mark::Piece,
            Some(_) => Mark::Empty,
        })
    }

    /// The rectangle as it was drawn.
    pub fn outline(&self) -> Size {
        self.outline
    }

    /// Every cell, as a bitboard.
    #[inline]
    pub fn full(&self) -> u64 {
        self.cells
    }

    /// The number of cells in play.
    #[inline]
    pub fn size(&self) -> u32 {
        self.cells.count_ones()
    }

    /// A cell's place in a bitboard, if it is in play.
    #[inline]
    pub fn index(&self, cell: Cell) -> Option<usize> {
        let file = i32::from(cell.file) - i32::from(self.origin.file);
        let rank = i32::from(cell.rank) - i32::from(self.origin.rank);
        self.offset(0, file, rank)
    }

    /// The cell so many files right and ranks up from another, if it is in play.
    #[inline]
    pub fn offset(&self, index: usize, files: i32, ranks: i32) -> Option<usize> {
        let file = index as i32 % 8 + files;
        let rank = index as i32 / 8 + ranks;
        let inside = (0..8).contains(&file) && (0..8).contains(&rank);
        inside.then(|| (rank * 8 + file) as usize).filter(|index| self.cells >> index & 1 == 1)
    }

    #[inline]
    pub fn cell(&self, index: usize) -> Cell {
        Cell { file: self.origin.file + index as u8 % 8, rank: self.origin.rank + index as u8 / 8 }
    }

    pub fn cells_in(&self, set: u64) -> impl Iterator<Item = Cell> {
        ones(set).map(|index| self.cell(index))
    }
}

/// Gives the cells that are true, with `a1` as bit 0.
fn bitboard(grid: &Grid<bool>) -> u64 {
    grid.cells().map(|(cell, is_set)| u64::from(is_set) << (8 * cell.rank + cell.file)).sum()
}

/// Files right and ranks up from one bit index to another.
#[inline]
pub fn displacement(from: usize, to: usize) -> (i32, i32) {
    let from = from as i32;
    let to = to as i32;
    (to % 8 - from % 8, to / 8 - from / 8)
}
