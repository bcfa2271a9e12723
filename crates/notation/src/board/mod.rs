//! The grammar of a drawn board. Text that does not fit it, or fits it in two ways, is refused.
//!
//! ```text
//! sketch = {title} [files] row {row} [files] {title}     sketch.rs, prose.rs
//! row    = [rank] cell {cell} [rank]                     row.rs, labels.rs
//! ```
//!
//! The cells of all rows must stand in columns, and `shape.rs` says what a gap in them means.

mod labels;
mod prose;
mod row;
mod shape;
mod sketch;

use crate::lines::lines;
use crate::{Cause, Cell, Error, Flaw, Grid, MAX_SIDE, Marks};
pub(crate) use row::is_gap;
use row::{Row, entries};
use sketch::Sketch;

/// The symbol of a cell that is off the board, but was not written as `#`.
pub(crate) const OUTSIDE: char = '\0';
/// These symbols stand for an empty cell in every game. The first is a spreadsheet's blank.
pub(crate) const FAINT: &str = " .-_·";

/// Whose board is being read. That decides what its gaps and its marks can mean.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum BoardKind {
    Hip,
    /// Its boards need not be rectangles.
    Peg,
    /// Its marks are digits, and its boards may have no empty cell.
    Mathrix,
}

/// The marks that a board may be drawn with.
pub(crate) struct Alphabet<'a> {
    pub kind: BoardKind,
    /// Gives the symbol for one of the game's usual marks.
    pub usual: fn(char) -> Option<char>,
    /// The user's own marks take the place of the usual ones.
    pub named: Option<&'a Marks>,
    /// Adds to a complaint about the marks which ones to write.
    pub advise: fn(String) -> Cause,
}

impl Alphabet<'_> {
    fn symbol(&self, mark: &str) -> Option<char> {
        self.named.map_or_else(|| (self.usual)(mark.parse().ok()?), |named| named.symbol(mark))
    }

    fn knows(&self, mark: &str) -> bool {
        self.symbol(mark).is_some()
    }

    fn knows_char(&self, mark: char) -> bool {
        self.knows(mark.encode_utf8(&mut [0; 4]))
    }

    /// Gives the symbols of the cells on the board.
    fn symbols(&self, rows: &[Row]) -> Vec<char> {
        let mut all = Vec::from_iter(entries(rows).filter_map(|entry| self.symbol(&entry.text)));
        all.retain(|symbol| !['#', OUTSIDE].contains(symbol));
        all
    }

    /// The 24 coins of a piecepack leave no room for a label or a blank among them.
    fn is_whole_deal(&self, rows: &[Row]) -> bool {
        let all = String::from_iter(self.symbols(rows));
        let is_full = rows.iter().all(|row| [0, 6].contains(&row.entries.len())) && all.len() == 24;
        is_full && ('0'..='5').all(|coin| all.matches(coin).count() == 4)
    }

    /// Says whether the empty cells have a mark of their own, so that a blank cannot be one.
    fn marks_every_cell(&self, rows: &[Row]) -> bool {
        let all = self.symbols(rows);
        let has_two = all.iter().any(|symbol| !symbol.eq_ignore_ascii_case(&all[0]));
        all.iter().any(|&symbol| FAINT.contains(symbol))
            || if self.kind == BoardKind::Mathrix { self.is_whole_deal(rows) } else { has_two }
    }
}

/// Gives the first `most` different items, sorted. A `BTreeSet` would make the browser's download larger.
pub(crate) fn distinct<T: Ord>(items: impl Iterator<Item = T>, most: usize) -> Vec<T> {
    let mut all = Vec::new();
    for item in items {
        if let (Err(place), true) = (all.binary_search(&item), all.len() < most) {
            all.insert(place, item);
        }
    }
    all
}

/// Gives the symbol of each cell.
pub(crate) fn read_board(text: &str, alphabet: &Alphabet) -> Result<Grid<char>, Error> {
    let lines = lines(text)?;
    let mut sketch = Sketch::read(&lines, alphabet)?;
    let top_rank = labels::remove_ranks(&mut sketch, alphabet)?;
    sketch.keep_one_board(top_rank.is_some(), alphabet)?;
    let mut cells = shape::symbols(&sketch, alphabet)?;
    sketch.refuse_rows_among_titles(cells[0].len(), alphabet)?;
    if labels::files_run_backward(&sketch.files, cells[0].len())? {
        cells.iter_mut().for_each(|row| row.reverse());
    }
    if top_rank.is_none() && sketch.files.is_empty() {
        shape::cut_margin(&mut cells);
    }
    // Labels from 0 number the rows of an array, and leave the board as it is drawn.
    if top_rank != Some(1) {
        cells.reverse();
    }
    let (rows, columns) = (cells.len(), cells[0].len());
    let side = if alphabet.kind == BoardKind::Mathrix { 6 } else { MAX_SIDE };
    if rows.max(columns) > side {
        let advice = if rows == 1 { "; put / between rows" } else { "" };
        let limit = format!("the largest is {side}x{side}{advice}");
        return Err(
            Error::new(format!("the board is {rows}x{columns}, but {limit}")).being(Flaw::TooLarge)
        );
    }
    let symbol = |cell: Cell| cells[usize::from(cell.rank)][usize::from(cell.file)];
    Ok(Grid::from_fn(rows as u8, columns as u8, symbol))
}
