//! Rows make a rectangle, or a cross with its corners left out.

use std::ops::Range;

use super::Alphabet;
use super::page::{Page, UNCLEAR_ROW};
use super::row::{Entry, Row, marks};
use crate::{Error, MAX_SIDE, counted};

/// Gives the marks, row by row. Whatever is no single character comes as `?`.
pub(super) fn cells(
    page: &Page,
    has_ranks: bool,
    alphabet: &Alphabet,
) -> Result<Vec<Vec<char>>, Error> {
    let rows = &page.rows;
    let is_padding = |row: &&Row| !has_ranks && row.is_blank() && row.fields.is_some();
    let written = Vec::from_iter(rows.iter().filter(|row| !is_padding(row)));
    // Blanks around a whole deal are padding, although it has no mark for empty.
    let usual_widths = alphabet.example.split('/').map(str::len);
    let is_full_deal =
        alphabet.has_values && written.iter().map(|row| row.entries.len()).eq(usual_widths);
    let are_blanks_cells = rows.iter().all(|row| row.fields.is_some())
        && !alphabet.marks_empty_cells(&marks(rows))
        && !is_full_deal;
    let is_doubtful = |row: &&Row| {
        let is_inside =
            written[0].number < row.number && row.number < written[written.len() - 1].number;
        // People leave a blank row between a title and the board.
        let is_beside_prose = page.prose.iter().any(|line| line.number.abs_diff(row.line) == 1);
        if alphabet.has_values {
            are_blanks_cells || is_inside
        } else {
            are_blanks_cells && is_beside_prose && !is_inside
        }
    };
    if let Some(row) = rows.iter().filter(is_padding).find(is_doubtful) {
        return Err(row.error(UNCLEAR_ROW));
    }
    if are_blanks_cells { with_blanks(page, alphabet) } else { marked(&written, alphabet) }
}

fn mark(entry: &Entry) -> char {
    entry.mark().unwrap_or('?')
}

/// Reads a sheet that leaves its empty cells blank. Blank fields with no letter over them are padding.
fn with_blanks(page: &Page, alphabet: &Alphabet) -> Result<Vec<Vec<char>>, Error> {
    let lettered = page.files.first().filter(|files| files.is_sheet).map(|files| &files.columns);
    let columns = |row: &Row| {
        let own = row.fields.clone().unwrap_or_default();
        let fits = |lettered: &&Range<usize>| {
            own.len() > lettered.len()
                && row.entries.iter().all(|entry| lettered.contains(&entry.column))
        };
        lettered.filter(fits).cloned().unwrap_or(own)
    };
    let cells_of = |row: &Row| {
        let mut entries = row.entries.iter().peekable();
        Vec::from_iter(
            columns(row)
                .map(|column| entries.next_if(|entry| entry.column == column).map_or(' ', mark)),
        )
    };
    let cells = Vec::from_iter(page.rows.iter().map(cells_of));
    check_widths(&Vec::from_iter(&page.rows), &cells, alphabet)?;
    let is_blank =
        |edge: fn(&[char]) -> Option<&char>| cells.iter().all(|row| edge(row) == Some(&' '));
    if page.files.is_empty() && (is_blank(<[char]>::first) || is_blank(<[char]>::last)) {
        return Err(page.rows[0].error("a blank column at the edge could be empty cells or padding; write . in the empty cells, or add file letters"));
    }
    Ok(cells)
}

fn marked(rows: &[&Row], alphabet: &Alphabet) -> Result<Vec<Vec<char>>, Error> {
    let unclear_gap = |row: &Row| {
        row.error(format!(
            "it is indented or has a blank cell, but the board is not a centred cross; {}",
            alphabet.hint
        ))
    };
    let has_step = |row: &Row, is_wide: bool| {
        row.columns().windows(2).any(|pair| (pair[1] > pair[0] + 1) == is_wide)
    };
    if let Some(row) = rows.iter().find(|row| row.fields.is_some() && has_step(row, true)) {
        return Err(unclear_gap(row));
    }
    // A stray space is harmless only if a row without one confirms the width.
    if rows.iter().all(|row| has_step(row, true) && has_step(row, false)) {
        return Err(rows[0].error("its spaces could part rows, part cells or be empty cells; join rows with / and write . for an empty cell"));
    }
    let cells = Vec::from_iter(rows.iter().map(|row| Vec::from_iter(row.entries.iter().map(mark))));
    if let Some(cross) = cross(rows, &cells).filter(|_| !alphabet.has_values) {
        return Ok(cross);
    }
    check_widths(rows, &cells, alphabet)?;
    let start =
        |row: &&Row| row.entries.first().filter(|_| row.fields.is_some()).map(|entry| entry.column);
    let margin = rows.iter().filter_map(start).min();
    rows.iter().find(|row| start(row) > margin).map_or(Ok(cells), |row| Err(unclear_gap(row)))
}

/// The top and bottom rows are short at both ends, and all short rows have the board's centre.
fn cross(rows: &[&Row], cells: &[Vec<char>]) -> Option<Vec<Vec<char>>> {
    let columns = rows.iter().rev().max_by_key(|row| row.entries.len())?.columns();
    let width = columns.len();
    let place = |row: &&Row| {
        let start = columns.binary_search(&row.entries.first()?.column).ok()?;
        columns[start..].starts_with(&row.columns()).then_some(start..start + row.entries.len())
    };
    let places: Vec<_> = rows.iter().map(place).collect::<Option<_>>()?;
    // Twice the centre is a whole number. Arms of odd width on an even board are half a cell off.
    let centre = places[0].start + places[0].end;
    let is_arm = |place: &Range<usize>| {
        place.start > 0 && place.end < width && place.start + place.end == centre
    };
    let is_cross = centre.abs_diff(width) <= 1
        && [places.first()?, places.last()?].into_iter().all(is_arm)
        && places.iter().all(|place| place.len() == width || is_arm(place));
    let padded = |(place, row): (&Range<usize>, &Vec<char>)| {
        [&vec!['#'; place.start], row, &vec!['#'; width - place.end]].map(Vec::as_slice).concat()
    };
    (is_cross && width < 100).then(|| places.iter().zip(cells).map(padded).collect())
}

/// Blames the first row that differs from the commonest width.
fn check_widths(rows: &[&Row], cells: &[Vec<char>], alphabet: &Alphabet) -> Result<(), Error> {
    let widths = Vec::from_iter(cells.iter().map(Vec::len));
    let sample = &widths[..widths.len().min(MAX_SIDE)];
    let votes = |&index: &usize| sample.iter().filter(|&&width| width == sample[index]).count();
    let usual = (0..sample.len()).rev().max_by_key(votes).unwrap_or(0);
    let Some(odd) = widths.iter().position(|&width| width != widths[usual]) else {
        return if widths[0] > 0 { Ok(()) } else { Err(rows[0].error("it has no cells")) };
    };
    let in_order = || 1..=widths.len();
    if !alphabet.has_values
        && widths.len() > 2
        && (in_order().eq(widths.iter().copied()) || in_order().rev().eq(widths.iter().copied()))
    {
        return Err(Error("triangular boards are not supported; the library's example, examples/new_game.rs, shows how to count one".into()));
    }
    let shorter = rows[if widths[odd] < widths[usual] { odd } else { usual }];
    let advice = match crate::fields::unquote(shorter.text.trim_matches([',', ';'])).parse::<u64>()
    {
        Ok(_) if alphabet.has_values => {
            ", and a spreadsheet may have dropped a leading zero: write n for it"
        }
        _ if shorter.text.starts_with(' ') && !alphabet.has_values => {
            "; write # for each cell off the board"
        }
        _ => "",
    };
    let found = counted(widths[odd] as u64, "cell");
    let other = format!("row {} has {}", rows[usual].number, widths[usual]);
    Err(rows[odd]
        .error(format!("it has {found} but {other}; every row needs the same number{advice}")))
}
