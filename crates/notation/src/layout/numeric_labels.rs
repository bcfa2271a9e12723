//! Where cells hold digits, a rank label needs more than its value to show what it is.

use super::Alphabet;
use super::file_letters::FileLetters;
use super::rank_labels::Side;
use super::row::{Entry, Row};
use crate::error::{Cause, Error};

const SEPARATORS: [char; 3] = ['|', ':', ')'];

pub(super) fn has_labels(
    rows: &[Row],
    side: Side,
    letters: Option<&FileLetters>,
    alphabet: &Alphabet,
) -> Result<bool, Error> {
    let rows: Vec<&Row> = rows.iter().filter(|row| !row.is_blank()).collect();
    let Some(top) = rows.first() else { return Ok(false) };
    if rows.iter().any(|row| has_separator(row, side)) {
        return Ok(true);
    }
    let Some(letters) = letters else {
        let looks_labelled = |row: &&Row| {
            let is_parted = row.is_delimited || row.text.trim().contains(' ');
            (is_parted && row.written().count() > alphabet.max_side)
                || (row.is_delimited && row.text.contains(SEPARATORS))
                || has_wider_gap(row, side)
        };
        let is_unclear =
            rows.len() > 1 && counts_ranks(&rows, side) && rows.iter().all(looks_labelled);
        return if is_unclear { Err(top.error(Cause::UnclearLabels)) } else { Ok(false) };
    };
    if let Some(first) = letters.first_field.filter(|&first| first > 0 && top.is_delimited) {
        let is_unlettered = |entry: Entry| match side {
            Side::Left => entry.column < first,
            Side::Right => entry.column >= first + letters.count,
        };
        return Ok(rows.iter().filter_map(|row| side.entry(row)).any(is_unlettered));
    }
    let width = rows.iter().map(|row| span(row)).max().unwrap_or(0);
    let has_labels = width > letters.count && counts_ranks(&rows, side);
    let could_be_right = matches!(side, Side::Left)
        && width == letters.count + 1
        && counts_ranks(&rows, Side::Right)
        && side.entry(top).is_some_and(|label| label.column >= letters.first_column);
    if has_labels && could_be_right { Err(top.error(Cause::UnclearLabels)) } else { Ok(has_labels) }
}

/// Whether the outermost entries count the rows, up or down.
fn counts_ranks(rows: &[&Row], side: Side) -> bool {
    let numbers = || rows.iter().map(|row| side.entry(row)?.number());
    let ranks = || (1..=rows.len()).map(Some);
    numbers().eq(ranks()) || numbers().rev().eq(ranks())
}

/// The number of entries from the first written one to the last.
fn span(row: &Row) -> usize {
    match (Side::Left.entry(row), Side::Right.entry(row)) {
        (Some(first), Some(last)) if row.is_delimited => last.column - first.column + 1,
        _ => row.entries.len(),
    }
}

/// As in `4 | 1 0 1` or `4: 101`.
fn has_separator(row: &Row, side: Side) -> bool {
    let [outer, next, ..] = outer_columns(row, side)[..] else { return false };
    let mut gap = row.text.chars().take(outer.max(next)).skip(outer.min(next));
    !row.is_delimited && gap.any(|c| SEPARATORS.contains(&c))
}

/// As in `4  1 0 1` or `4 101`.
fn has_wider_gap(row: &Row, side: Side) -> bool {
    let [outer, next, inner] = outer_columns(row, side)[..] else { return false };
    !row.is_delimited && outer.abs_diff(next) > next.abs_diff(inner)
}

/// The columns of up to three entries, from the outside in.
fn outer_columns(row: &Row, side: Side) -> Vec<usize> {
    let columns = row.entries.iter().map(|entry| entry.column);
    match side {
        Side::Left => columns.take(3).collect(),
        Side::Right => columns.rev().take(3).collect(),
    }
}
