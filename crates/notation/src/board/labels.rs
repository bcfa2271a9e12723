//! Labels count the files or the ranks, in either direction, and cannot be taken for cells.

use std::ops::Range;

use super::Alphabet;
use super::page::Page;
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
    fn of(numbers: &[Option<usize>]) -> Option<Self> {
        let counts = |way: &Self| {
            numbers
                .iter()
                .enumerate()
                .all(|(index, &number)| number == Some(way.label(index, numbers.len())))
        };
        [Self::Ascending, Self::Descending].into_iter().find(counts)
    }

    fn label(self, index: usize, count: usize) -> usize {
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
    has_field_after: bool,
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
        // Under the labelled rows of a single file, `a` is no ace.
        let is_under_one_file = row.fields.is_none() && above.is_some_and(|above| matches!(&above.entries[..], [label, cell] if label.text == "1" && cell.column == start));
        let may_be_cells = marks([&row]).chars().all(|c| alphabet.knows(c)) && !is_under_one_file;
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
                    "its rank label should be {rank}; label every row in order, or none"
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
    let numbers = side.numbers(&rows);
    let edge = Vec::from_iter(rows.iter().filter_map(|row| side.entry(row, 0)));
    let is_foreign = |entry: &&&Entry| {
        entry.number().is_some() && !entry.mark().is_some_and(|c| alphabet.knows(c))
    };
    // One stray digit is more likely a slip than a label.
    let foreign = || edge.iter().filter(is_foreign).map(|entry| entry.number());
    let is_set_off = |row: &&Row| side.gap(row, 0).is_some_and(|gap| gap.contains(['|', ':', ')']));
    let has_separator =
        rows.iter().zip(&numbers).any(|(row, number)| number.is_some() && is_set_off(row));
    if has_separator || foreign().min() != foreign().max() {
        return Ok(true);
    } else if rows.is_empty() || Direction::of(&numbers).is_none() {
        return Ok(false);
    } else if foreign().next().is_some() {
        return Ok(true);
    }
    let unclear = rows[0].error("the numbers at the edge could be rank labels or coins; set labels off with |, as in 4 | 1 0 1, or put file letters in line with the coins");
    let Some(files) = page.files.first() else {
        let stands_apart = |row: &&Row| matches!([0, 1].map(|depth| side.gap(row, depth)), [Some(outer), Some(inner)] if outer.len() > inner.len());
        let is_in_table = |row: &&Row| row.fields.is_some() && row.text.contains('|');
        return match rows[..] {
            [only] => Ok(only.text.contains(['x', 'X'])),
            _ if rows.iter().all(is_in_table) => Err(unclear),
            _ => Ok(rows.iter().all(stands_apart)),
        };
    };
    if files.is_sheet && files.columns.start > 0 && rows[0].fields.is_some() {
        return Ok(edge.iter().any(|entry| !files.columns.contains(&entry.column)));
    }
    let span = |row: &&Row| match (&row.fields, &row.entries[..]) {
        (Some(fields), [.., last]) if side == Side::Right && files.is_sheet => {
            last.column - fields.start + 1
        }
        (Some(_), [first, .., last]) => last.column - first.column + 1,
        _ => row.entries.len(),
    };
    let spare = rows.iter().map(span).max().unwrap_or(0).saturating_sub(files.columns.len());
    let may_be_right = side == Side::Left && Direction::of(&Side::Right.numbers(&rows)).is_some();
    if spare == 1 && may_be_right && edge[0].column >= files.columns.start {
        if files.has_field_after { Ok(false) } else { Err(unclear) }
    } else {
        Ok(spare > 0)
    }
}
