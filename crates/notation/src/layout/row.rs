//! Splits one row into its cells and labels.

use super::Alphabet;
use crate::error::{Cause, Error, Problem, Quoted};
use crate::fields::{DELIMITERS, delimiter, fields, unquote, whole_number};

/// A cell or a label. Its text is empty for a blank field.
#[derive(Clone, Copy)]
pub(super) struct Entry<'a> {
    pub text: &'a str,
    /// Counted in fields if the row is delimited, and otherwise in characters.
    pub column: usize,
}

impl Entry<'_> {
    pub fn is_blank(&self) -> bool {
        self.text.is_empty()
    }

    pub fn symbol(&self) -> Option<char> {
        self.text.parse().ok()
    }

    pub fn is_mark(&self, alphabet: &Alphabet) -> bool {
        self.symbol().is_some_and(alphabet.is_mark)
    }

    pub fn number(&self) -> Option<usize> {
        self.text.parse().ok()
    }
}

pub(super) struct Row<'a> {
    /// From the top, starting at 1.
    pub number: usize,
    pub line: usize,
    pub text: &'a str,
    pub entries: Vec<Entry<'a>>,
    pub is_delimited: bool,
}

impl<'a> Row<'a> {
    pub fn split(text: &'a str, line: usize, alphabet: &Alphabet) -> Self {
        let unquoted =
            if text.matches('"').count() == 2 && text.starts_with('"') && text.ends_with('"') {
                unquote(text)
            } else {
                text
            };
        let fields = delimiter(unquoted)
            .map(|delimiter| field_entries(unquoted, delimiter))
            .filter(|entries| !is_row_in_one_field(entries));
        Self {
            number: 0,
            line,
            text,
            is_delimited: fields.is_some(),
            entries: fields.unwrap_or_else(|| typed_entries(text, alphabet)),
        }
    }

    pub fn written(&self) -> impl DoubleEndedIterator<Item = &Entry<'a>> {
        self.entries.iter().filter(|entry| !entry.is_blank())
    }

    pub fn is_blank(&self) -> bool {
        self.written().next().is_none()
    }

    /// Good enough to describe a board that is refused before its labels are read.
    pub fn width_without_labels(&self, alphabet: &Alphabet) -> usize {
        self.entries.iter().filter(|entry| entry.is_blank() || entry.is_mark(alphabet)).count()
    }

    pub fn check_marks(&self, alphabet: &Alphabet) -> Result<(), Error> {
        match self.written().find(|entry| !entry.is_mark(alphabet)) {
            Some(entry) => {
                Err(self.error(Cause::UnknownMark(Quoted::new(entry.text), alphabet.hint)))
            }
            None => Ok(()),
        }
    }

    pub fn error(&self, cause: Cause) -> Error {
        let row = self.number;
        let line = self.line;
        let text = Quoted::new(self.text);
        if line == 1 || line == row {
            Problem::Row(row, text, cause).into()
        } else {
            Problem::RowOnLine { row, line, text, cause }.into()
        }
    }
}

fn field_entries(text: &str, delimiter: char) -> Vec<Entry<'_>> {
    let entry = |(column, field)| Entry { text: number_in(field).unwrap_or(field), column };
    fields(text, delimiter).into_iter().enumerate().map(entry).collect()
}

/// As in `6 | x . x |`, or `x.x.,,,` from a sheet with a whole row in each cell.
fn is_row_in_one_field(entries: &[Entry]) -> bool {
    let is_digit = |entry: &Entry| entry.symbol().is_some_and(|c| c.is_ascii_digit());
    let mut others = entries.iter().filter(|entry| !entry.is_blank() && !is_digit(entry));
    let digits = entries.iter().filter(|entry| is_digit(entry)).count();
    digits <= 2
        && matches!((others.next(), others.next()), (Some(only), None) if only.symbol().is_none())
}

/// Each character is a cell, unless its word is a number.
fn typed_entries<'a>(text: &'a str, alphabet: &Alphabet) -> Vec<Entry<'a>> {
    let is_gap = |c: char| {
        c.is_whitespace()
            || DELIMITERS.contains(&c)
            || "\"'`".contains(c)
            || (alphabet.is_numeric && ":)".contains(c))
    };
    let words = || text.split(is_gap).filter(|word| !word.is_empty());
    let has_several_words = words().nth(1).is_some();
    // In a deal, `2.0` and `4.` are coins beside a removed one.
    let may_hold_numbers = !alphabet.is_numeric
        || (has_several_words && words().all(|word| whole_number(word).is_some()));
    let mut entries = Vec::new();
    let mut column = 0;
    for word in text.split(is_gap) {
        let number = whole_number(word).or(number_in(word).filter(|_| has_several_words));
        match number.filter(|_| may_hold_numbers) {
            Some(text) => entries.push(Entry { text, column }),
            None => entries.extend(
                word.matches(|_| true).zip(column..).map(|(text, column)| Entry { text, column }),
            ),
        }
        column += word.chars().count() + 1;
    }
    entries
}

/// The digit in `1.0`, or in a label such as `6:`.
fn number_in(word: &str) -> Option<&str> {
    let label = || {
        word.strip_suffix(['.', ':', ')']).filter(|digit| matches!(digit.as_bytes(), [b'0'..=b'9']))
    };
    whole_number(word).or_else(label)
}
