//! A row is the fields of a spreadsheet, or else typed characters.

use std::collections::BTreeSet;
use std::fmt::Display;
use std::ops::Range;

use super::Alphabet;
use crate::Error;
use crate::fields::{DELIMITERS, delimiter, fields};

/// A mark or a label. It is never blank.
pub(super) struct Entry {
    pub text: String,
    /// Counted in fields, or in characters.
    pub column: usize,
}

impl Entry {
    pub fn mark(&self) -> Option<char> {
        self.text.parse().ok()
    }

    pub fn number(&self) -> Option<usize> {
        self.mark()?.to_digit(10).map(|digit| digit as usize)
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
        let entry =
            |(part, column): (&String, _)| Entry { text: digit_in(part).to_owned(), column };
        let mut entries = Vec::from_iter(parts.iter().zip(0..).map(entry));
        entries.retain(|entry| !entry.text.is_empty());
        // As in `6 | x . x |`, the whole row may be in one field, beside its labels.
        let others = Vec::from_iter(entries.iter().filter(|entry| entry.number().is_none()));
        let is_one_field =
            matches!(others[..], [only] if only.mark().is_none() && entries.len() <= 3);
        if delimiter(text).is_none() || is_one_field {
            return Self { number: 0, line, text, entries: typed(text, alphabet), fields: None };
        }
        Self { number: 0, line, text, entries, fields: Some(0..parts.len()) }
    }

    pub fn columns(&self) -> Vec<usize> {
        self.entries.iter().map(|entry| entry.column).collect()
    }

    pub fn is_blank(&self) -> bool {
        self.entries.is_empty()
    }

    pub fn error(&self, cause: impl Display) -> Error {
        let Self { number, line, .. } = *self;
        let place = if [1, number].contains(&line) { "" } else { &format!(" on line {line}") };
        Error::at(format_args!("row {number}{place}"), self.text, cause)
    }
}

/// Gives each distinct mark of the rows once.
pub(super) fn marks<'a>(rows: impl IntoIterator<Item = &'a Row<'a>>) -> String {
    let marks = rows.into_iter().flat_map(|row| &row.entries).filter_map(Entry::mark);
    BTreeSet::from_iter(marks).into_iter().collect()
}

fn typed(text: &str, alphabet: &Alphabet) -> Vec<Entry> {
    let is_gap = |c: char| c.is_whitespace() || DELIMITERS.contains(&c) || "\"'`:)".contains(c);
    let words = Vec::from_iter(text.split(is_gap).filter(|word| !word.is_empty()));
    // In a deal, `2.0` and `4.` are coins beside a removed one, unless all the words are decimals.
    let is_decimal = |word: &str| word.ends_with('0') && digit_in(word) != word;
    let has_numbers =
        words.len() > 1 && (!alphabet.has_values || words.iter().all(|word| is_decimal(word)));
    let mut entries = Vec::new();
    let mut start = 0;
    for word in text.split(is_gap) {
        let marks = if has_numbers || !alphabet.has_values && is_decimal(word) {
            digit_in(word)
        } else {
            word
        };
        entries
            .extend(marks.chars().zip(start..).map(|(c, column)| Entry { text: c.into(), column }));
        start += word.chars().count() + 1;
    }
    entries
}

/// Gives the digit in a spreadsheet's `1.0` or `1,00`, or in a label such as `6:`.
fn digit_in(word: &str) -> &str {
    match word.trim_end_matches('0').as_bytes() {
        [b'0'..=b'9', b'.' | b',' | b':' | b')'] => &word[..1],
        _ => word,
    }
}
