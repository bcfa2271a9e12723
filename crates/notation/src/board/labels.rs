//! Labels count the files or the ranks, in either direction. Digits that could be cells too are refused.

use std::ops::Range;

use super::row::{Entry, Row};
use super::sketch::Sketch;
use super::{Alphabet, distinct};
use crate::lines::Line;
use crate::{Error, counted};

const UNCLEAR: &str = "the numbers at the edge could be labels or cells; put file letters in line with the cells, or write the rows with no spaces or labels";
const OUT_OF_ORDER: &str =
    "the rank labels do not count the rows; number every row in order from 1, or none";

/// Gives the first of some numbers, if they count up from 0 or 1, or down to it.
fn first_of_count(numbers: impl Iterator<Item = Option<u32>>) -> Option<u32> {
    let numbers: Vec<u32> = numbers.collect::<Option<_>>()?;
    let (&first, &last) = numbers.first().zip(numbers.last())?;
    let counts = (first..=last).chain((last..=first).rev()).take(numbers.len()).eq(numbers);
    (counts && first.min(last) <= 1 && first.max(last) > 0).then_some(first)
}

/// A line such as `a b c d`, above or below the board.
pub(super) struct Files<'a> {
    pub line: &'a Line<'a>,
    pub columns: Range<usize>,
    pub is_sheet: bool,
    count: usize,
    runs_backward: bool,
}

impl<'a> Files<'a> {
    pub fn read(line: &'a Line, row: Row, alphabet: &Alphabet) -> Option<Self> {
        // A sheet may have a heading, such as `rank`, over its rank labels.
        let is_heading = |entry: &&Entry| {
            entry.text.len() > 1 && entry.text.is_ascii() && !alphabet.knows(&entry.text)
        };
        let labels = Vec::from_iter(row.entries.iter().filter(|entry| !is_heading(entry)));
        let letter = |entry: &&Entry| {
            entry.text.parse::<char>().ok()?.to_digit(36)?.checked_sub(9).filter(|&place| place > 0)
        };
        let numbered = first_of_count(labels.iter().map(|entry| entry.digit()));
        let first = first_of_count(labels.iter().map(letter))
            .or(numbered.filter(|&first| first <= 1 && !alphabet.knows_char('2')))?;
        let are_labels = labels.len() + 1 >= row.entries.len()
            && !labels.iter().all(|entry| alphabet.knows(&entry.text));
        let columns = labels[0].column..labels[labels.len() - 1].column + 1;
        let is_sheet = row.fields.is_some();
        let (count, runs_backward) = (labels.len(), first > 1);
        are_labels.then_some(Self { line, columns, is_sheet, count, runs_backward })
    }
}

pub(super) fn files_run_backward(all: &[Files], width: usize) -> Result<bool, Error> {
    let backward = all.first().is_some_and(|first| first.runs_backward);
    let odd = all.iter().find(|files| files.count != width || files.runs_backward != backward);
    let Some(odd) = odd else { return Ok(backward) };
    let cells = counted(width as u64, "cell");
    Err(odd.line.error(format!("the file labels do not match the board, whose rows have {cells}")))
}

/// Takes the rank labels off both sides, and gives that of the top row, if there were any.
pub(super) fn remove_ranks(sketch: &mut Sketch, alphabet: &Alphabet) -> Result<Option<u32>, Error> {
    let mut top = None;
    for is_left in [true, false] {
        if let Some(label) = leading_labels(sketch, alphabet)? {
            // Every rank has a label, so a row without even that is padding.
            sketch.rows.retain(|row| top.is_some() || !row.is_blank());
            if *top.get_or_insert(label) != label || sketch.rows.iter().any(Row::is_blank) {
                return Err(sketch.rows[0].error(OUT_OF_ORDER));
            }
            for row in &mut sketch.rows {
                let column = row.entries.remove(0).column;
                let rest =
                    |all: Range<_>| if is_left { column + 1..all.end } else { all.start..column };
                row.fields = row.fields.take().map(rest);
            }
        }
        sketch.rows.iter_mut().for_each(|row| row.entries.reverse());
    }
    // The top row of a deal may be the numbers of its columns.
    let first = &sketch.rows[0];
    let counts_up = first.entries.len() > 2
        && first_of_count(first.entries.iter().map(Entry::digit)).is_some_and(|first| first <= 1);
    let is_unclear = counts_up && may_hide_labels(sketch, alphabet);
    if is_unclear { Err(first.error(UNCLEAR)) } else { Ok(top) }
}

/// Gives the top label, if the first entry of each row is a label.
fn leading_labels(sketch: &Sketch, alphabet: &Alphabet) -> Result<Option<u32>, Error> {
    let rows = Vec::from_iter(sketch.rows.iter().filter(|row| !row.is_blank()));
    let edge = || rows.iter().map(|row| &row.entries[0]);
    let is_no_mark = |entry: &&Entry| entry.digit().is_some() && !alphabet.knows(&entry.text);
    let no_marks = distinct(edge().filter(is_no_mark).map(|entry| &*entry.text), 2).len();
    let set_off = rows.iter().filter(|row| is_set_off(row)).count();
    let has_no_file = |files: &Files| match files.is_sheet == rows[0].fields.is_some() {
        true => edge().all(|entry| !files.columns.contains(&entry.column)),
        false => rows.iter().any(|row| row.entries.len() > files.count),
    };
    let touches_cell = |row: &&Row| {
        row.fields.is_none()
            && matches!(&row.entries[..], [a, b, ..] if a.column.abs_diff(b.column) == 1)
    };
    let are_labels =
        no_marks > 0 || set_off == rows.len() || sketch.files.first().is_some_and(has_no_file);
    match first_of_count(edge().map(Entry::digit)) {
        _ if rows.iter().all(touches_cell) => Ok(None),
        // One such digit is more likely a slip than a label.
        None if no_marks.max(set_off) > 1 => Err(rows[0].error(OUT_OF_ORDER)),
        top if are_labels => Ok(top),
        Some(_) if may_hide_labels(sketch, alphabet) => Err(rows[0].error(UNCLEAR)),
        _ => Ok(None),
    }
}

/// Says whether a row's first entry is a digit that a sign or a wider gap parts from the others.
fn is_set_off(row: &Row) -> bool {
    let gap = |index: usize| {
        let (a, b) = (row.entries.get(index)?.column, row.entries.get(index + 1)?.column);
        Some(String::from_iter(row.text.chars().take(a.max(b)).skip(a.min(b) + 1)))
    };
    let is_wider = gap(0).is_some_and(|outer| match gap(1) {
        Some(inner) => outer != inner && outer.len() >= inner.len(),
        None => !outer.trim().is_empty(),
    });
    is_wider && row.fields.is_none() && row.entries[0].digit().is_some()
}

/// A label would look like a cell if the cells are parted too, and no letters say how many there are.
fn may_hide_labels(sketch: &Sketch, alphabet: &Alphabet) -> bool {
    let is_spaced = |row: &Row| {
        row.fields.is_some()
            || row.entries.windows(2).any(|pair| pair[0].column.abs_diff(pair[1].column) > 1)
    };
    sketch.files.is_empty()
        && sketch.rows.len() > 1
        && sketch.rows.iter().all(is_spaced)
        && !alphabet.is_whole_deal(&sketch.rows)
}
