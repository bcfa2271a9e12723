//! Move lists saved as tables with a header.

use super::moves::read_moves;
use super::tokens::{Token, tokens};
use crate::Step;
use crate::error::Cause;
use crate::fields::{delimiter, fields};

pub(super) struct Columns {
    delimiter: Option<char>,
    count: usize,
    /// The `move` column, or `from` and then `to`.
    wanted: Vec<usize>,
}

impl Columns {
    pub fn from_header(text: &str) -> Option<Self> {
        let delimiter = delimiter(text);
        let names = split(text, delimiter);
        let find = |name: &str| names.iter().position(|field| field.eq_ignore_ascii_case(name));
        let wanted = match (find("from"), find("to")) {
            (Some(from), Some(to)) => vec![from, to],
            _ => vec![find("move")?],
        };
        let is_comment = names.first().is_some_and(|first| first.starts_with("# "));
        let has_cell = tokens(text).iter().any(Token::is_cell);
        (!is_comment && !has_cell).then_some(Self { delimiter, count: names.len(), wanted })
    }

    pub fn moves(&self, text: &str) -> Result<Vec<Step>, Cause> {
        let fields = split(text, self.delimiter);
        if fields.iter().skip(self.count).any(|field| !field.is_empty()) {
            return Err(Cause::ExtraColumns);
        }
        let wanted: Option<Vec<&str>> = self
            .wanted
            .iter()
            .map(|&column| fields.get(column).copied().filter(|field| !field.is_empty()))
            .collect();
        let steps = read_moves(&tokens(&wanted.ok_or(Cause::IncompleteMove)?.join("-")))?;
        if steps.is_empty() { Err(Cause::IncompleteMove) } else { Ok(steps) }
    }
}

fn split(text: &str, delimiter: Option<char>) -> Vec<&str> {
    // No line holds a line end, so without a delimiter it is one field.
    fields(text, delimiter.unwrap_or('\n'))
}
