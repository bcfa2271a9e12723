use std::fmt::{self, Write};

use crate::Size;
use crate::cell::{Cell, file_letter};

/// A rectangle with a value in each cell.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Grid<T> {
    rows: u8,
    columns: u8,
    /// Rank by rank, from `a1`.
    values: Vec<T>,
}

impl<T> Grid<T> {
    /// Asks `value` for each cell, in the order of [`Grid::cells`].
    pub fn from_fn(rows: u8, columns: u8, value: impl FnMut(Cell) -> T) -> Self {
        let values = every_cell(rows, columns).map(value).collect();
        Self { rows, columns, values }
    }

    pub fn size(&self) -> Size {
        Size { rows: self.rows, columns: self.columns }
    }
}

impl<T: Copy> Grid<T> {
    /// Every cell with its value, rank by rank: `a1`, `b1`, …, `a2`, …
    pub fn cells(&self) -> impl Iterator<Item = (Cell, T)> {
        every_cell(self.rows, self.columns).zip(self.values.iter().copied())
    }

    /// The value of `cell`, or `None` outside the rectangle.
    pub fn get(&self, cell: Cell) -> Option<T> {
        let index = usize::from(cell.rank) * usize::from(self.columns) + usize::from(cell.file);
        self.values.get(index).copied().filter(|_| cell.file < self.columns)
    }

    /// The grid under each rotation and reflection, itself first.
    pub fn images(&self) -> [Self; 8] {
        std::array::from_fn(|n| {
            let flip = n & 1 != 0;
            let mirror = n & 2 != 0;
            let transpose = n & 4 != 0;
            let (rows, columns) =
                if transpose { (self.columns, self.rows) } else { (self.rows, self.columns) };
            Self::from_fn(rows, columns, |Cell { file, rank }| {
                let file = if mirror { columns - 1 - file } else { file };
                let rank = if flip { rows - 1 - rank } else { rank };
                let (file, rank) = if transpose { (rank, file) } else { (file, rank) };
                self.values[usize::from(rank) * usize::from(self.columns) + usize::from(file)]
            })
        })
    }

    pub fn map<U>(&self, mut value: impl FnMut(Cell, T) -> U) -> Grid<U> {
        let values = self.cells().map(|(cell, old)| value(cell, old)).collect();
        Grid { rows: self.rows, columns: self.columns, values }
    }

    /// The one of [`Self::images`] that all of them agree on.
    pub fn canonical(&self) -> Self
    where
        T: Ord,
    {
        self.images().into_iter().min().expect("there are eight")
    }

    /// Draws the grid with rank numbers at the left and file letters below, and no final newline.
    pub fn diagram(&self, symbol: impl Fn(Cell, T) -> char) -> String {
        let margin = self.rows.to_string().len();
        let draw = |label: String, symbols: &[char]| {
            let cells: String = symbols.iter().flat_map(|&c| [' ', c]).collect();
            format!("{label:>margin$} {cells}").trim_end().to_owned()
        };
        let drawn = self.map(symbol);
        let ranks =
            drawn.ranks().enumerate().rev().map(|(n, rank)| draw((n + 1).to_string(), rank));
        let letters = draw(String::new(), &Vec::from_iter((0..self.columns).map(file_letter)));
        ranks.chain([letters]).collect::<Vec<_>>().join("\n")
    }
}

impl Grid<char> {
    /// Lists the ranks from the bottom up.
    fn ranks(&self) -> std::slice::Chunks<'_, char> {
        self.values.chunks(usize::from(self.columns).max(1))
    }
}

/// Writes the rows from the top, joined by `/`.
impl fmt::Display for Grid<char> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rows = self.ranks().rev().flat_map(|rank| ['/'].iter().chain(rank));
        rows.skip(1).try_for_each(|&symbol| f.write_char(symbol))
    }
}

fn every_cell(rows: u8, columns: u8) -> impl Iterator<Item = Cell> {
    (0..rows).flat_map(move |rank| (0..columns).map(move |file| Cell { file, rank }))
}
