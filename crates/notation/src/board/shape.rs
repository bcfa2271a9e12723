//! Stands the marks in columns, and says what the gaps among them mean.

use super::row::Row;
use super::sketch::Sketch;
use super::{Alphabet, BoardKind, OUTSIDE, distinct};
use crate::error::quoted;
use crate::{Error, Flaw, MAX_SIDE, counted};

/// No margin makes a board wider than this.
const MOST_COLUMNS: usize = 4 * MAX_SIDE;

/// Gives the symbols, row by row. All rows are equally long, and none is empty.
pub(super) fn symbols(sketch: &Sketch, alphabet: &Alphabet) -> Result<Vec<Vec<char>>, Error> {
    let rows = &sketch.rows;
    let is_sheet = rows.iter().all(|row| row.fields.is_some());
    let blanks_may_be_cells = is_sheet && !alphabet.marks_every_cell(rows);
    // An indent may stand for a cell, unless every cell has a mark.
    let ignores_indents = sketch.has_slashes
        || !is_sheet && alphabet.kind != BoardKind::Peg && alphabet.marks_every_cell(rows);
    let indent =
        |row: &Row| row.entries.first().filter(|_| ignores_indents).map_or(0, |first| first.column);
    let used =
        rows.iter().flat_map(|row| row.entries.iter().map(|entry| entry.column - indent(row)));
    let mut columns = distinct(used, MOST_COLUMNS + 1);
    if blanks_may_be_cells {
        columns = columns_of_sheet(sketch, &columns, alphabet)?;
    }
    if columns.is_empty() || columns.len() > MOST_COLUMNS {
        return Err(rows[0].error(format!("a row has 1 to {MAX_SIDE} cells; put / between rows")));
    } else if columns.windows(3).any(|three| three[1] - three[0] != three[2] - three[1])
        || is_sheet && columns.windows(2).any(|pair| pair[1] - pair[0] > 1)
    {
        return Err(rows[0].error("a second position starts after the wider space, or else the cells are not in evenly spaced columns; give one position, with / or a new line between rows, and nothing before them"));
    }
    let marks = Vec::from_iter(rows.iter().map(|row| {
        let at =
            |&column: &usize| row.entries.iter().find(|entry| entry.column - indent(row) == column);
        Vec::from_iter(columns.iter().map(|column| at(column).map_or("", |entry| &*entry.text)))
    }));

    let corner = in_all_corners(&marks).filter(|_| alphabet.kind == BoardKind::Peg);
    let filler = corner.filter(|corner| is_outside(corner, &marks, is_sheet, alphabet));
    for (row, marks) in rows.iter().zip(&marks) {
        let is_stray =
            |mark: &&&str| !mark.is_empty() && Some(**mark) != filler && !alphabet.knows(mark);
        if let Some(mark) = marks.iter().find(is_stray) {
            let complaint = format!("{} is not a mark for a cell; ", quoted(mark));
            return Err(row.error((alphabet.advise)(complaint)).being(Flaw::StrayMark));
        }
    }
    let are_blanks_clear = filler == Some("") || blanks_may_be_cells && corner != Some("");
    if let Some(gap) = marks.iter().position(|row| row.contains(&"")).filter(|_| !are_blanks_clear)
    {
        return Err(ragged(rows, gap, columns.len(), alphabet));
    }
    let differs_by_case = |filler: &&str| {
        marks.iter().flatten().any(|mark| mark != filler && mark.eq_ignore_ascii_case(filler))
    };
    if let Some(filler) = filler.filter(differs_by_case) {
        let complaint = format!("`{filler}` could be a peg or off the board; ");
        return Err(rows[0].error((alphabet.advise)(complaint)));
    }
    let symbol = |&mark: &&str| {
        if Some(mark) == filler { OUTSIDE } else { alphabet.symbol(mark).unwrap_or(' ') }
    };
    Ok(marks.iter().map(|row| row.iter().map(symbol).collect()).collect())
}

/// Blames a row that alone is too long, or else the first with a gap.
fn ragged(rows: &[Row], gap: usize, width: usize, alphabet: &Alphabet) -> Error {
    let full = Vec::from_iter(rows.iter().filter(|row| row.entries.len() == width));
    let row = if full.len() == 1 && rows.len() > 2 { full[0] } else { &rows[gap] };
    let is_triangle =
        rows.len() > 2 && rows.iter().zip(1..).all(|(row, length)| row.entries.len() == length);
    let reason = match alphabet.kind {
        BoardKind::Mathrix => "a spreadsheet drops a leading zero, so ",
        _ if is_triangle => "triangular boards are not supported, so ",
        _ => "",
    };
    let marks = counted(row.entries.len() as u64, "mark");
    let complaint = format!("it has {marks}, and is not in line with the other rows; {reason}");
    row.error((alphabet.advise)(complaint)).being(Flaw::Ragged)
}

/// Where blanks are cells, the board's columns are those with a letter, or else all that the sheet has.
fn columns_of_sheet(
    sketch: &Sketch,
    used: &[usize],
    alphabet: &Alphabet,
) -> Result<Vec<usize>, Error> {
    let first = sketch.rows[0].fields.clone().unwrap_or_default();
    if let Some(row) = sketch.rows.iter().find(|row| row.fields.as_ref() != Some(&first)) {
        return Err(row.error("it has another number of fields than the first row"));
    } else if let Some(files) = sketch.files.first().filter(|files| files.is_sheet) {
        return Ok(distinct(files.columns.clone().chain(used.iter().copied()), MOST_COLUMNS + 1));
    }
    let is_unclear = |column: usize| {
        let is_outer = column == first.start || column + 1 == first.end;
        used.binary_search(&column).is_err() && (is_outer || alphabet.kind == BoardKind::Mathrix)
    };
    let cause = "a blank column could be empty cells or padding; write . in the empty cells, or add file letters";
    if first.clone().any(is_unclear) {
        Err(sketch.rows[0].error(cause))
    } else {
        Ok(first.collect())
    }
}

fn in_all_corners<'a>(marks: &[Vec<&'a str>]) -> Option<&'a str> {
    let [top, _, .., bottom] = marks else { return None };
    [top, bottom]
        .iter()
        .all(|row| row[0] == top[0] && row[row.len() - 1] == top[0])
        .then_some(top[0])
}

/// In peg, the mark in the corners is off the board if it is a third one, and is never inside.
fn is_outside(corner: &str, marks: &[Vec<&str>], is_sheet: bool, alphabet: &Alphabet) -> bool {
    let kinds = distinct(marks.iter().flatten().copied(), 4);
    let is_named = alphabet.named.is_some() && alphabet.knows(corner);
    // Beside the clean form's `x` for pegs and `#` for the outside, a third mark can only be the hole.
    let has_role = is_named || kinds.contains(&"#") && kinds.contains(&"x") || corner == "#";
    let is_third = kinds.len() == 3 && !has_role || corner.is_empty() && !is_sheet;
    let shape = Vec::from_iter(marks.iter().map(|row| {
        String::from_iter(row.iter().map(|&mark| if mark == corner { ' ' } else { 'x' }))
    }));
    let files = (0..marks[0].len())
        .map(|file| String::from_iter(shape.iter().map(|row| &row[file..=file])));
    // A blank may also be a cell that was forgotten, so a board with blank corners must be centred.
    let is_centred =
        !corner.is_empty() || shape.iter().all(|row| row.chars().eq(row.chars().rev()));
    is_third
        && is_centred
        && shape.iter().cloned().chain(files).all(|line| !line.trim().contains(' '))
}

/// Cuts off the rows and columns that are wholly off the board. Those of `#` belong to the clean
/// form, and stay while the board has room for them.
pub(super) fn cut_margin(cells: &mut Vec<Vec<char>>) {
    let is_too_large = cells.len().max(cells[0].len()) > MAX_SIDE;
    let is_kept = |&symbol: &char| symbol != OUTSIDE && !(symbol == '#' && is_too_large);
    let ranks = Vec::from_iter((0..cells.len()).filter(|&rank| cells[rank].iter().any(is_kept)));
    let files = Vec::from_iter(
        (0..cells[0].len()).filter(|&file| cells.iter().any(|row| is_kept(&row[file]))),
    );
    if let (Some(&top), Some(&left)) = (ranks.first(), files.first()) {
        let (bottom, right) = (ranks[ranks.len() - 1], files[files.len() - 1]);
        *cells = cells[top..=bottom].iter().map(|row| row[left..=right].to_vec()).collect();
    }
}
