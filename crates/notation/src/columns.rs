//! Move lists saved as tables with a header.

use crate::cell::split_cell;
use crate::error::Cause;
use crate::fields::{delimiter, fields};

pub(crate) struct Columns {
    delimiter: Option<char>,
    count: usize,
    /// The `move` column, or those of a move's two halves.
    wanted: Vec<usize>,
}

impl Columns {
    pub fn from_header(text: &str, halves: [&str; 2]) -> Option<Self> {
        let delimiter = delimiter(text);
        let names = split(text, delimiter);
        let find = |name: &str| names.iter().position(|field| field.eq_ignore_ascii_case(name));
        let wanted = match halves.map(find) {
            [Some(first), Some(second)] => vec![first, second],
            _ => vec![find("move")?],
        };
        let is_comment = names.first().is_some_and(|first| first.starts_with("# "));
        let has_move =
            text.contains('=') || text.split(|c: char| !c.is_alphanumeric()).any(starts_with_cell);
        (!is_comment && !has_move).then_some(Self { delimiter, count: names.len(), wanted })
    }

    pub fn is_single(&self) -> bool {
        self.delimiter.is_none()
    }

    /// The fields of a row that hold its move. Those that the row lacks are blank.
    pub fn wanted<'a>(&self, text: &'a str) -> Result<Vec<&'a str>, Cause> {
        let fields = split(text, self.delimiter);
        if fields.iter().skip(self.count).any(|field| !field.is_empty()) {
            return Err(Cause::ExtraColumns);
        }
        Ok(self.wanted.iter().map(|&column| fields.get(column).copied().unwrap_or("")).collect())
    }
}

fn starts_with_cell(word: &str) -> bool {
    split_cell(word).is_some()
}

fn split(text: &str, delimiter: Option<char>) -> Vec<&str> {
    // No line holds a line end, so without a delimiter it is one field.
    fields(text, delimiter.unwrap_or('\n'))
}
