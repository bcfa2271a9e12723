use super::row::Row;
use super::{Alphabet, Direction};
use crate::error::{Cause, Error};
use crate::lines::Line;

/// A line such as `a b c d`, above or below the board.
pub(super) struct FileLetters<'a> {
    pub line: &'a Line,
    pub count: usize,
    /// The field that holds the first letter, in a sheet.
    pub first_field: Option<usize>,
    /// The column of the first letter, in fields or in characters.
    pub first_column: usize,
    direction: Direction,
}

impl<'a> FileLetters<'a> {
    pub fn read(line: &'a Line, above: Option<&Row>, alphabet: &Alphabet) -> Option<Self> {
        let row = Row::split(&line.text, line.number, alphabet);
        // A sheet may have a heading, such as `rank`, over its rank labels.
        let mut entries: Vec<_> = row.written().collect();
        entries.pop_if(|last| last.symbol().is_none());
        if entries.first()?.symbol().is_none() {
            entries.remove(0);
        }
        let letters: Vec<char> = entries
            .iter()
            .map(|entry| Some(entry.symbol()?.to_ascii_lowercase()))
            .collect::<Option<_>>()?;
        // A lone `a` could be a game's mark, or a word of a title.
        let is_title = letters.len() == 1 && row.written().count() > 1;
        let first_column = entries.first()?.column;
        // Under the labelled rows of a single file, `a` is no ace.
        let is_under_one_file = letters.len() == 1 && !row.is_delimited && above.is_some_and(|above| {
            matches!(above.entries[..], [label, cell] if label.text == "1" && cell.column == first_column && cell.column > label.column + 1)
        });
        if is_title || (letters.iter().all(|&c| (alphabet.is_mark)(c)) && !is_under_one_file) {
            return None;
        }
        let in_order = || ('a'..='z').take(letters.len());
        let direction = if letters.iter().copied().eq(in_order()) {
            Direction::Ascending
        } else if letters.iter().rev().copied().eq(in_order()) {
            Direction::Descending
        } else {
            return None;
        };
        let first_field = row.is_delimited.then_some(first_column);
        Some(Self { line, count: letters.len(), first_field, first_column, direction })
    }
}

/// The way that the files run, once every line of letters is seen to fit the board.
pub(super) fn direction(lines: &[FileLetters], width: usize) -> Result<Direction, Error> {
    let direction = lines.first().map_or(Direction::Ascending, |first| first.direction);
    for letters in lines {
        if letters.count != width {
            return Err(letters.line.error(Cause::FileLetters(width)));
        }
        if letters.direction != direction {
            return Err(letters.line.error(Cause::FileOrder));
        }
    }
    Ok(direction)
}
