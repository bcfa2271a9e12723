//! Rank labels are digits at one edge or both, which something tells from cells.

use std::collections::BTreeSet;

use super::Alphabet;
use super::labels::{Direction, Files};
use super::page::Page;
use super::row::{Entry, Row};
use crate::Error;

const UNCLEAR: &str = "the numbers at the edge could be rank labels or coins; set labels off with |, as in 4 | 1 0 1, or put file letters in line with the coins";

#[derive(Clone, Copy, PartialEq, Eq)]
enum Side {
    Left,
    Right,
}

impl Side {
    /// Counts entries from the outside in.
    fn entry<'r>(self, row: &'r Row, depth: usize) -> Option<&'r Entry> {
        if self == Self::Left { row.entries.get(depth) } else { row.entries.iter().nth_back(depth) }
    }

    fn numbers(self, rows: &[&Row]) -> Vec<Option<usize>> {
        rows.iter().map(|row| self.entry(row, 0)?.number()).collect()
    }

    fn is_set_off(self, row: &Row) -> bool {
        self.entry(row, 0).and_then(Entry::number).is_some()
            && self.gap(row, 0).is_some_and(|gap| gap.contains(['|', ':', ')']))
    }

    /// Gives what stands between a typed entry and the next one in.
    fn gap(self, row: &Row, depth: usize) -> Option<String> {
        let outer = self.entry(row, depth).filter(|_| row.fields.is_none())?.column;
        let inner = self.entry(row, depth + 1)?.column;
        Some(row.text.chars().take(outer.max(inner)).skip(outer.min(inner) + 1).collect())
    }
}

/// Takes the rank labels off both sides, and says which way they ran, if there were any.
pub(super) fn remove_ranks(
    page: &mut Page,
    alphabet: &Alphabet,
) -> Result<Option<Direction>, Error> {
    let mut found = None;
    for side in [Side::Left, Side::Right] {
        if !has_ranks(page, side, alphabet)? {
            continue;
        }
        // Every rank has a label, so a row without even that is padding.
        page.rows.retain(|row| found.is_some() || !row.is_blank());
        let height = page.rows.len();
        let starts_at_one = side.numbers(&[&page.rows[0]]) == [Some(1)];
        let direction = *found.get_or_insert(if starts_at_one {
            Direction::Ascending
        } else {
            Direction::Descending
        });
        for (index, row) in page.rows.iter_mut().enumerate() {
            let rank = direction.label(index, height);
            let Some(label) = side.entry(row, 0).filter(|entry| entry.number() == Some(rank))
            else {
                return Err(row.error(format!(
                    "its rank label should be {rank}; number every row in order from 1, or none"
                )));
            };
            let cells =
                if side == Side::Left { label.column + 1..usize::MAX } else { 0..label.column };
            row.entries.retain(|entry| cells.contains(&entry.column));
            row.fields =
                row.fields.take().map(|all| all.start.max(cells.start)..all.end.min(cells.end));
        }
    }
    Ok(found)
}

fn has_ranks(page: &Page, side: Side, alphabet: &Alphabet) -> Result<bool, Error> {
    let rows = Vec::from_iter(page.rows.iter().filter(|row| !row.is_blank()));
    let edge = rows.iter().filter_map(|row| side.entry(row, 0)?.mark());
    let foreign = BTreeSet::from_iter(edge.filter(|&c| c.is_ascii_digit() && !alphabet.knows(c)));
    let is_in_order = !rows.is_empty() && Direction::of(&side.numbers(&rows)).is_some();
    // One stray digit that is no mark is more likely a slip than a label.
    if foreign.len() > 1 || rows.iter().any(|row| side.is_set_off(row)) {
        return Ok(true);
    } else if !is_in_order || !foreign.is_empty() {
        return Ok(is_in_order);
    }
    let verdict = match page.files.first() {
        Some(files) => are_beyond_the_files(&rows, side, files),
        None => stand_apart(&rows, side),
    };
    verdict.ok_or_else(|| rows[0].error(UNCLEAR))
}

/// A table's bars set every cell off alike, so they leave it open.
fn stand_apart(rows: &[&Row], side: Side) -> Option<bool> {
    let has_wider_gap = |row: &&Row| {
        side.gap(row, 0)
            .zip(side.gap(row, 1))
            .is_some_and(|(outer, inner)| outer.len() > inner.len())
    };
    match rows {
        [only] => Some(only.text.contains(['x', 'X'])),
        _ if rows.iter().all(|row| row.fields.is_some() && row.text.contains('|')) => None,
        _ => Some(rows.iter().all(has_wider_gap)),
    }
}

/// Gives `None` if the one column that has no file label could be at either edge.
fn are_beyond_the_files(rows: &[&Row], side: Side, files: &Files) -> Option<bool> {
    let edge = Vec::from_iter(rows.iter().filter_map(|row| side.entry(row, 0)));
    if files.is_sheet && files.columns.start > 0 && rows[0].fields.is_some() {
        return Some(edge.iter().any(|entry| !files.columns.contains(&entry.column)));
    }
    let span = |row: &&Row| match (&row.fields, &row.entries[..]) {
        (Some(fields), [.., last]) if side == Side::Right && files.is_sheet => {
            last.column - fields.start + 1
        }
        (Some(_), [first, .., last]) => last.column - first.column + 1,
        _ => row.entries.len(),
    };
    let spare = rows.iter().map(span).max().unwrap_or(0).saturating_sub(files.columns.len());
    let may_be_right = side == Side::Left && Direction::of(&Side::Right.numbers(rows)).is_some();
    if spare == 1 && may_be_right && edge[0].column >= files.columns.start {
        return files.has_field_after.then_some(false);
    }
    Some(spare > 0)
}
