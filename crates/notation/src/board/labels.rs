//! Labels count the files or the ranks, in either direction, and cannot be taken for cells.

use std::ops::Range;

use super::Alphabet;
use super::row::{Entry, Row, marks};
use crate::lines::Line;
use crate::{Error, counted};

/// The way that labels run, in reading order.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Direction {
    Ascending,
    Descending,
}

impl Direction {
    pub fn of(numbers: &[Option<usize>]) -> Option<Self> {
        let counts = |way: &Self| {
            numbers
                .iter()
                .enumerate()
                .all(|(index, &number)| number == Some(way.label(index, numbers.len())))
        };
        [Self::Ascending, Self::Descending].into_iter().find(counts)
    }

    pub fn label(self, index: usize, count: usize) -> usize {
        if self == Self::Ascending { index + 1 } else { count - index }
    }
}

/// A line such as `a b c d`, above or below the board.
pub(super) struct Files<'a> {
    pub line: &'a Line<'a>,
    /// In a sheet, these are the labelled fields. Otherwise only the start is a column.
    pub columns: Range<usize>,
    pub is_sheet: bool,
    /// A sheet has a field after the labels, which may stand over the ranks.
    pub has_field_after: bool,
    direction: Direction,
}

impl<'a> Files<'a> {
    pub fn read(line: &'a Line, above: Option<&Row>, alphabet: &Alphabet) -> Option<Self> {
        let mut row = Row::split(&line.text, line.number, alphabet);
        // A sheet may have a heading, such as `rank`, over its rank labels.
        row.entries.pop_if(|last| last.mark().is_none());
        row.entries.drain(..usize::from(row.entries.first()?.mark().is_none()));
        let start = row.entries.first()?.column;
        let letter = |entry: &Entry| (entry.mark()?.to_digit(36)? as usize).checked_sub(9);
        let direction = |label: &dyn Fn(&Entry) -> _| {
            Direction::of(&Vec::from_iter(row.entries.iter().map(label)))
        };
        let by_numbers =
            direction(&Entry::number).filter(|_| !alphabet.has_values && row.entries.len() > 2);
        let is_no_ace =
            row.fields.is_none() && above.is_some_and(|above| is_one_file(above, start));
        let may_be_cells = marks([&row]).chars().all(|c| alphabet.knows(c)) && !is_no_ace;
        let direction = direction(&letter).or(by_numbers).filter(|_| !may_be_cells)?;
        Some(Self {
            line,
            columns: start..start + row.entries.len(),
            is_sheet: row.fields.is_some(),
            has_field_after: row
                .fields
                .is_some_and(|fields| fields.end > start + row.entries.len()),
            direction,
        })
    }
}

/// Whether this is the labelled first rank of a board with a single file, in that column.
fn is_one_file(row: &Row, column: usize) -> bool {
    matches!(&row.entries[..], [label, cell] if label.text == "1" && cell.column == column)
}

pub(super) fn files_direction(all: &[Files], width: usize) -> Result<Direction, Error> {
    let direction = all.first().map_or(Direction::Ascending, |first| first.direction);
    for files in all {
        if files.columns.len() != width {
            let cells = counted(width as u64, "cell");
            return Err(files.line.error(format!(
                "the file letters do not match the board, whose rows have {cells}"
            )));
        } else if files.direction != direction {
            return Err(files
                .line
                .error("the file letters run the other way from those before them"));
        }
    }
    Ok(direction)
}
