//! Boards on which every cell has a mark: rectangles, and crosses with their corners left out.

use super::row::Row;
use super::{Alphabet, Slot};
use crate::MAX_SIDE;
use crate::error::{Cause, Error, Problem};

pub(super) fn slots(rows: &mut Vec<Row>, alphabet: &Alphabet) -> Result<Vec<Vec<Slot>>, Error> {
    // Separators alone are padding, but nothing at all, as in `x.x//xx.`, is a row gone missing.
    rows.retain(|row| !(row.is_delimited && row.is_blank()));
    rows.iter_mut().for_each(|row| row.entries.retain(|entry| !entry.is_blank()));
    let width = rows.iter().map(|row| row.entries.len()).max().unwrap_or(0);
    if width == 0 {
        return Err(Problem::NoBoard(alphabet.example).into());
    }
    alphabet.check_size(rows.len(), width)?;
    check_gaps(rows, alphabet)?;
    if alphabet.is_numeric || !is_centred_cross(rows, width) {
        let margin = rows.iter().filter_map(start).min();
        // A spreadsheet aligns numbers at the right, so a row that lost its zero looks indented.
        let is_indented =
            |row: &&Row| start(row) > margin && !(alphabet.is_numeric && is_one_number(row));
        let is_short = |row: &&Row| row.entries.len() < width;
        // Spaces after a `/` are not indentation.
        let has_own_lines = rows.windows(2).all(|pair| pair[0].line != pair[1].line);
        if let Some(row) =
            rows.iter().filter(is_indented).find(|row| has_own_lines && is_short(row))
        {
            return Err(unclear_gap(row, alphabet));
        }
        check_widths(rows, alphabet)?;
        if let Some(row) =
            rows.iter().filter(is_indented).find(|row| has_own_lines && row.is_delimited)
        {
            return Err(unclear_gap(row, alphabet));
        }
    }
    Ok(rows.iter().map(|row| centred(row, width)).collect())
}

/// Blames the first row that differs from the commonest width.
pub(super) fn check_widths(rows: &[Row], alphabet: &Alphabet) -> Result<(), Error> {
    let width = |row: &Row| row.entries.len();
    let sample = &rows[..rows.len().min(MAX_SIDE)];
    let votes = |row: &&Row| sample.iter().filter(|other| width(other) == width(row)).count();
    let Some(usual) = sample.iter().rev().max_by_key(votes) else {
        return Ok(());
    };
    match rows.iter().find(|row| width(row) != width(usual)) {
        Some(row) => Err(row.error(Cause::Ragged {
            found: width(row),
            expected: width(usual),
            other: usual.number,
            advice: match if width(row) < width(usual) { row } else { usual } {
                shorter if alphabet.is_numeric && is_one_number(shorter) => {
                    ", and a spreadsheet may have dropped a leading zero: write n for it"
                }
                _ => "",
            },
        })),
        None => Ok(()),
    }
}

fn is_one_number(row: &Row) -> bool {
    !row.is_blank()
        && row.written().all(|entry| entry.number().is_some())
        && !row.is_delimited
        && steps(row).all(|step| step == 1)
}

fn unclear_gap(row: &Row, alphabet: &Alphabet) -> Error {
    row.error(if alphabet.is_numeric { Cause::UnclearBlank } else { Cause::UnclearGap })
}

/// A stray space is harmless only if a row without one confirms the width.
fn check_gaps(rows: &[Row], alphabet: &Alphabet) -> Result<(), Error> {
    if let Some(row) = rows.iter().find(|row| row.is_delimited && steps(row).any(|step| step > 1)) {
        return Err(unclear_gap(row, alphabet));
    }
    let is_grouped =
        |row: &Row| steps(row).any(|step| step == 1) && steps(row).any(|step| step > 1);
    match rows.first() {
        Some(first) if rows.iter().all(is_grouped) => Err(first.error(Cause::UnclearSpaces)),
        _ => Ok(()),
    }
}

/// Whether the top and bottom rows are short, and all rows sit centred on the widest one's cells.
fn is_centred_cross(rows: &[Row], width: usize) -> bool {
    let Some(widest) = rows.iter().find(|row| row.entries.len() == width) else {
        return false;
    };
    let is_centred = |row: &Row| {
        let spare = width - row.entries.len();
        let mut above = row.entries.iter().zip(&widest.entries[spare / 2..]);
        !row.is_blank()
            && spare.is_multiple_of(2)
            && above.all(|(entry, other)| entry.column == other.column)
    };
    let is_short = |row: Option<&Row>| row.is_some_and(|row| row.entries.len() < width);
    is_short(rows.first()) && is_short(rows.last()) && rows.iter().all(is_centred)
}

fn centred(row: &Row, width: usize) -> Vec<Slot> {
    let mut slots = vec![Slot::Outside; (width - row.entries.len()) / 2];
    slots.extend(row.entries.iter().filter_map(|entry| entry.symbol()).map(Slot::Marked));
    slots.resize(width, Slot::Outside);
    slots
}

fn start(row: &Row) -> Option<usize> {
    row.entries.first().map(|entry| entry.column)
}

/// The distance from each cell to the next.
fn steps(row: &Row) -> impl Iterator<Item = usize> {
    row.entries.windows(2).map(|pair| pair[1].column - pair[0].column)
}
