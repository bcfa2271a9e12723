//! Reads a board in four steps, of which only the last knows what a mark means.
//!
//! 1. `page` splits the text into rows of marks, and sets titles and the files' `labels` aside.
//! 2. `ranks` takes the rank labels off.
//! 3. `shape` lays the rows out as a rectangle, and `outside` finds what is off the board.
//! 4. The game's [`Alphabet`] gives each mark its role.

mod labels;
mod outside;
mod page;
mod prose;
mod ranks;
mod row;
mod shape;

use crate::error::quoted;
use crate::lines::lines;
use crate::{Error, Grid};
use labels::Direction;
use page::Page;

pub(crate) struct Alphabet {
    /// Gives the clean form of a mark, on a board with all the marks of the second argument.
    pub clean: fn(char, &str) -> Option<char>,
    /// Tells a user which marks to write.
    pub hint: &'static str,
    /// A usual position in the clean form.
    pub example: &'static str,
    pub max_side: usize,
    /// Its cells hold digits, so it is a rectangle that may have no empty cell.
    pub has_values: bool,
    /// Its boards need not be rectangles, so a third mark may fill what is outside them.
    pub has_outside: bool,
}

impl Alphabet {
    fn knows(&self, mark: char) -> bool {
        (self.clean)(mark, "").is_some()
    }

    fn marks_empty_cells(&self, marks: &str) -> bool {
        marks.chars().any(|mark| (self.clean)(mark, marks) == Some('.'))
    }
}

/// Gives each cell's mark as it was written, or else `#` off the board and a space for a blank.
pub(crate) fn read_board(text: &str, alphabet: &Alphabet) -> Result<Grid<char>, Error> {
    let lines = lines(text)?;
    let mut page = Page::read(&lines, alphabet)?;
    let ranks = ranks::remove_ranks(&mut page, alphabet)?;
    let mut cells = shape::cells(&page, ranks.is_some(), alphabet)?;
    if labels::files_direction(&page.files, cells[0].len())? == Direction::Descending {
        cells.iter_mut().for_each(|row| row.reverse());
    }
    let filler = outside::filler(&cells, alphabet).filter(|_| alphabet.has_outside);
    let marks = row::marks(&page.rows).replace(|mark| Some(mark) == filler, "");
    let is_mark = |mark| Some(mark) == filler || (alphabet.clean)(mark, &marks).is_some();
    for row in &page.rows {
        if let Some(entry) = row.entries.iter().find(|entry| !entry.mark().is_some_and(is_mark)) {
            let is_known = entry.mark().is_some_and(|mark| alphabet.knows(mark));
            let fault = if is_known {
                "is a third kind of mark on this board"
            } else {
                "is not a mark for a cell"
            };
            return Err(row.error(format!("{} {fault}; {}", quoted(&entry.text), alphabet.hint)));
        }
    }
    page.check_is_one_board(cells[0].len(), &is_mark, alphabet)?;
    outside::mark_off(&mut cells, filler, ranks.is_some() || !page.files.is_empty());
    if ranks != Some(Direction::Ascending) {
        cells.reverse();
    }
    grid(&cells, alphabet)
}

fn grid(ranks: &[Vec<char>], alphabet: &Alphabet) -> Result<Grid<char>, Error> {
    let Alphabet { max_side, example, .. } = *alphabet;
    let rows = ranks.len();
    let columns = ranks[0].len();
    if rows.max(columns) > max_side {
        let advice = format!("; put / between rows, as in {example}");
        let advice = if rows == 1 { &advice } else { "" };
        let limit = format!("the largest is {max_side}x{max_side}");
        return Err(Error(format!("the board is {rows}x{columns}, but {limit}{advice}")));
    }
    let mark = |cell: crate::Cell| ranks[usize::from(cell.rank)][usize::from(cell.file)];
    Ok(Grid::from_fn(rows as u8, columns as u8, mark))
}
