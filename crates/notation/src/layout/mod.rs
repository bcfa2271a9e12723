//! Finds the rows, cells and labels of a board, without knowing what a mark means.

mod blanks;
mod file_letters;
mod numeric_labels;
mod page;
mod prose;
mod rank_labels;
mod row;
mod shape;
mod underlines;

use crate::Grid;
use crate::error::{Cause, Error, Problem};
use crate::lines::lines;
use page::Page;

/// What the layout must know of a game's marks to tell a row from a title, or padding from cells.
pub(crate) struct Alphabet {
    pub is_mark: fn(char) -> bool,
    /// Whether a board with these marks writes its empty cells, and so does not leave them blank.
    pub marks_empties: fn(&[char]) -> bool,
    /// Tells a user which marks to write.
    pub hint: &'static str,
    /// A position in the clean form.
    pub example: &'static str,
    pub max_side: usize,
    /// Whether cells hold digits. Such a board is a rectangle, and needs no mark for empty.
    pub is_numeric: bool,
    /// The rows and columns of the usual start, if it has no empty cell.
    pub full_size: Option<(usize, usize)>,
    /// Words that people may write for marks, and that therefore make no title.
    pub names: &'static [&'static str],
}

impl Alphabet {
    fn check_size(&self, rows: usize, columns: usize) -> Result<(), Error> {
        let max_side = self.max_side;
        if rows == 1 && self.full_size.is_some_and(|(height, width)| height * width == columns) {
            Err(Problem::OneLongRow(columns, self.example).into())
        } else if rows.max(columns) > max_side {
            Err(Problem::BoardTooLarge { rows, columns, max_side }.into())
        } else {
            Ok(())
        }
    }
}

/// What was written for one cell.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Slot {
    Marked(char),
    /// A blank cell of a sheet that has no mark for empty.
    Blank,
    /// A corner left out of a cross.
    Outside,
}

pub(crate) fn read_layout(text: &str, alphabet: &Alphabet) -> Result<Grid<Slot>, Error> {
    let lines = lines(text)?;
    if let [line] = &lines[..]
        && prose::is_size(&line.text)
    {
        return Err(line.error(Cause::BoardSize(alphabet.hint)));
    }
    let Page { mut rows, letters, prose } = Page::sort(&lines, alphabet)?;
    let written = rows.iter().filter(|row| !row.is_blank()).count();
    if written > alphabet.max_side {
        let columns = rows.iter().map(|row| row.width_without_labels(alphabet)).max().unwrap_or(0);
        alphabet.check_size(written, columns)?;
    }

    let labels = rank_labels::remove(&mut rows, letters.first(), alphabet)?;
    rows.iter().try_for_each(|row| row.check_marks(alphabet))?;
    blanks::check_blank_rows(&rows, alphabet)?;
    let mut slots = if blanks::are_cells(&rows, alphabet) {
        blanks::slots(&mut rows, letters.first(), &prose, alphabet)?
    } else {
        // A rank that has a label is no padding.
        if let Some(row) = rows.iter().find(|row| labels.is_some() && row.is_blank()) {
            return Err(row.error(Cause::UnclearRow));
        }
        shape::slots(&mut rows, alphabet)?
    };

    let height = slots.len();
    let width = slots.first().map_or(0, Vec::len);
    alphabet.check_size(height, width)?;
    if let Some(line) = prose.iter().find(|line| prose::may_be_row(&line.text, width, alphabet)) {
        return Err(line.error(Cause::UnclearTitle));
    }
    if file_letters::direction(&letters, width)? == Direction::Descending {
        slots.iter_mut().for_each(|row| row.reverse());
    }
    if labels != Some(Direction::Ascending) {
        slots.reverse();
    }
    Ok(Grid::from_fn(height as u8, width as u8, |cell| {
        slots[usize::from(cell.rank)][usize::from(cell.file)]
    }))
}

/// The way that labels run, in reading order.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Direction {
    Ascending,
    Descending,
}
