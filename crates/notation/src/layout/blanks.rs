//! Sheets that leave their empty cells blank.

use super::file_letters::FileLetters;
use super::row::{Entry, Row};
use super::shape::check_widths;
use super::{Alphabet, Slot};
use crate::error::{Cause, Error};
use crate::lines::Line;

pub(super) fn are_cells(rows: &[Row], alphabet: &Alphabet) -> bool {
    let marks: Vec<char> = rows.iter().flat_map(Row::written).filter_map(Entry::symbol).collect();
    rows.iter().all(|row| row.is_delimited)
        && !(alphabet.marks_empties)(&marks)
        && !is_full_start(rows, alphabet)
}

/// Blanks around a whole deal are padding, although it has no mark for empty.
fn is_full_start(rows: &[Row], alphabet: &Alphabet) -> bool {
    let widths = rows.iter().map(|row| row.written().count()).filter(|&width| width > 0);
    alphabet.full_size.is_some_and(|(height, width)| widths.eq(std::iter::repeat_n(width, height)))
}

/// A deal need not mark any cell as empty, so its marks do not show what a blank row is.
pub(super) fn check_blank_rows(rows: &[Row], alphabet: &Alphabet) -> Result<(), Error> {
    let padding =
        |rows: &mut dyn Iterator<Item = &Row>| rows.take_while(|row| row.is_blank()).count();
    let doubtful = if are_cells(rows, alphabet) {
        rows
    } else {
        let rest = &rows[padding(&mut rows.iter())..];
        &rest[..rest.len() - padding(&mut rest.iter().rev())]
    };
    match doubtful.iter().find(|row| row.is_delimited && is_unlabelled_blank(row)) {
        Some(row) if alphabet.is_numeric => Err(row.error(Cause::UnclearRow)),
        _ => Ok(()),
    }
}

fn is_unlabelled_blank(row: &Row) -> bool {
    !row.text.contains(|c: char| c.is_ascii_digit()) && row.is_blank()
}

pub(super) fn slots(
    rows: &mut [Row],
    letters: Option<&FileLetters>,
    prose: &[&Line],
    alphabet: &Alphabet,
) -> Result<Vec<Vec<Slot>>, Error> {
    if let Some(letters) = letters {
        rows.iter_mut().for_each(|row| trim_to_letters(row, letters));
    }
    check_widths(rows, alphabet)?;
    if let (Some(top), Some(bottom)) = (rows.first(), rows.last()) {
        let all_blank = |edge: fn(&Row) -> bool| rows.iter().all(edge);
        let has_blank_edge = all_blank(|row| row.entries.first().is_none_or(Entry::is_blank))
            || all_blank(|row| row.entries.last().is_none_or(Entry::is_blank));
        if has_blank_edge && letters.is_none() {
            return Err(top.error(Cause::UnclearColumn));
        }
        // People leave a blank row between a title and the board.
        let is_beside_prose =
            |row: &&Row| prose.iter().any(|line| line.number.abs_diff(row.line) == 1);
        if let Some(row) =
            [top, bottom].into_iter().filter(|row| is_unlabelled_blank(row)).find(is_beside_prose)
        {
            return Err(row.error(Cause::UnclearRow));
        }
    }
    let slot = |entry: &Entry| entry.symbol().map_or(Slot::Blank, Slot::Marked);
    Ok(rows.iter().map(|row| row.entries.iter().map(slot).collect()).collect())
}

/// Blank fields with no letter over them are padding.
fn trim_to_letters(row: &mut Row, letters: &FileLetters) {
    if let Some(first) = letters.first_field.filter(|_| row.entries.len() > letters.count) {
        let lettered = first..first + letters.count;
        row.entries.retain(|entry| !entry.is_blank() || lettered.contains(&entry.column));
    }
}
