//! A row is the fields of a spreadsheet, or else typed characters.

use std::ops::Range;

use super::Alphabet;
use crate::error::quoted;
use crate::fields::{DELIMITERS, delimiter, fields};
use crate::{Cause, Error, Place};

/// A mark or a label. It is never blank.
pub(super) struct Entry {
    pub text: String,
    /// Counted in fields, or in characters.
    pub column: usize,
}

impl Entry {
    pub fn digit(&self) -> Option<u32> {
        self.text.parse::<char>().ok()?.to_digit(10)
    }
}

pub(super) struct Row<'a> {
    /// Counted from 1 at the top.
    pub number: usize,
    pub line: usize,
    pub text: &'a str,
    pub entries: Vec<Entry>,
    /// In a sheet, the columns that it spans, with its blanks.
    pub fields: Option<Range<usize>>,
}

impl<'a> Row<'a> {
    pub fn split(text: &'a str, line: usize, alphabet: &Alphabet) -> Self {
        let mut parts = fields(text, delimiter(text));
        if let [quoted_whole] = &parts[..] {
            parts = fields(quoted_whole, delimiter(quoted_whole));
        }
        let mut entries = numbered(parts.iter().map(|field| without_decimals(field)));
        // As in `6 | x . x |`, the whole row may be in one field, beside its labels.
        let others = Vec::from_iter(entries.iter().filter(|entry| entry.digit().is_none()));
        let is_several = |text: &str| text.chars().count() > 1 && !alphabet.knows(text);
        let is_one_field =
            entries.len() <= 3 && matches!(others[..], [one] if is_several(&one.text));
        let is_sheet = delimiter(text).is_some() && !is_one_field;
        if !is_sheet && alphabet.named.is_some_and(|named| named.has_long_mark()) {
            let entries = numbered(text.split(is_gap).filter(|word| !word.is_empty()));
            return Self { number: 0, line, text, fields: Some(0..entries.len()), entries };
        } else if !is_sheet {
            entries =
                numbered(text.split_inclusive(|_| true).map(|mark| mark.trim_matches(is_gap)));
        }
        // The dot of a label such as `4. x . x` touches its number, and not the cells.
        if let [label, dot, cell, ..] = &entries[..]
            && label.digit().is_some()
            && !is_sheet
            && (&*dot.text, dot.column) == (".", label.column + 1)
            && cell.column > dot.column + 1
        {
            entries.remove(1);
        }
        // A table's outer bars open no field.
        let [left, right] =
            [text.trim().starts_with('|'), text.trim().ends_with('|')].map(usize::from);
        let fields = is_sheet.then_some(left..parts.len() - right);
        Self { number: 0, line, text, entries, fields }
    }

    pub fn is_blank(&self) -> bool {
        self.entries.is_empty()
    }

    pub fn error(&self, cause: impl Into<Cause>) -> Error {
        let place = Place::Row { number: self.number, quoted: quoted(self.text) };
        Error { place, ..Error::new(cause) }
    }
}

fn numbered<'a>(parts: impl Iterator<Item = &'a str>) -> Vec<Entry> {
    let written = parts.zip(0..).filter(|(text, _)| !text.is_empty());
    written.map(|(text, column)| Entry { text: text.to_owned(), column }).collect()
}

pub(super) fn entries<'a>(rows: &'a [Row]) -> impl Iterator<Item = &'a Entry> {
    rows.iter().flat_map(|row| &row.entries)
}

pub(crate) fn is_gap(c: char) -> bool {
    c.is_whitespace() || DELIMITERS.contains(&c) || "\"'`:)".contains(c)
}

/// Gives the digit in a spreadsheet's `1.0` or `1,00`.
fn without_decimals(field: &str) -> &str {
    let whole = field.trim_end_matches('0').strip_suffix(['.', ',']);
    let is_digit = |whole: &&str| matches!(whole.as_bytes(), [b'0'..=b'9'] | b"-1");
    whole.filter(|whole| field.ends_with('0') && is_digit(whole)).unwrap_or(field)
}
