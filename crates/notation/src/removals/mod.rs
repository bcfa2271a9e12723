//! Move lists of The Mathrix.

mod items;
mod numbering;
mod pairing;
mod searchable;

use std::fmt;

use crate::columns::Columns;
use crate::error::{Cause, Error, Quoted};
use crate::fields::{is_table_rule, starts_with_sheet_error};
use crate::lines::{Line, lines};
use crate::margins::Margins;
use crate::steps::is_plain_prose;
use crate::{Cell, drawn_board};
use items::{Item, items};
use pairing::pair;
use searchable::SearchableText;

/// The removal of a coin, written `5-4=1 [e4]` or `[e4]`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Removal {
    /// As it was written, but trimmed. It holds an `=`, and is not otherwise checked.
    pub equation: Option<String>,
    pub cell: Cell,
}

impl fmt::Display for Removal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.equation {
            Some(equation) => write!(f, "{equation} [{}]", self.cell),
            None => write!(f, "[{}]", self.cell),
        }
    }
}

/// A move whose equation may still have the move's number in front of it.
struct Draft {
    equation: Option<SearchableText>,
    cell: Cell,
    is_numbered: bool,
}

/// Reads a list of moves such as `1. 5-4=1 [e4]`.
pub fn read_removals(text: &str) -> Result<Vec<Removal>, Error> {
    let lines = lines(text)?;
    read_lines(&lines).map_err(|error| drawn_board::error(&lines).unwrap_or(error))
}

fn read_lines(lines: &[Line]) -> Result<Vec<Removal>, Error> {
    let mut drafts = Vec::new();
    let mut header = None;
    let mut margins = Margins::default();
    for line in lines {
        if drafts.is_empty()
            && let Some(columns) = Columns::from_header(&line.text, ["equation", "cell"])
        {
            header = Some(columns);
            continue;
        }
        let content = SearchableText::new(&line.written).without_comment();
        let plain = content.plain();
        if is_table_rule(plain) || plain.chars().all(|c| " \t,;|-_*".contains(c)) {
            continue;
        }
        if is_title(&content) {
            margins.note_prose(|| line.error(Cause::NotARemoval(Quoted::new(&content.written()))));
            continue;
        }
        margins.note_moves()?;
        let moves = match &header {
            Some(columns) => read_row(columns, &content.written()),
            None if drafts.is_empty() => read_moves(&without_label(content)),
            None => read_moves(&content),
        };
        drafts.extend(
            moves.map_err(|cause| line.error(cause))?.into_iter().map(|draft| (line, draft)),
        );
    }
    margins.finish(header.is_some())?;
    numbering::remove(drafts)
}

/// A cell alone is a move, so a line that names one is never skipped.
fn is_title(text: &SearchableText) -> bool {
    !text.plain().contains(['=', '['])
        && !starts_with_sheet_error(text.plain())
        && is_plain_prose(&text.written())
}

/// The moves in `Solution: 4=4 [a1]`. A bare cell, as in `Finish: a4`, may be anything.
fn without_label(text: SearchableText) -> SearchableText {
    match text.plain().split_once(':') {
        Some((label, moves))
            if moves.contains(['=', '['])
                && !label.contains(|c: char| c.is_ascii_punctuation())
                && label.trim_end().ends_with(char::is_alphabetic)
                && is_title(&text.slice(0..label.len())) =>
        {
            text.slice(label.len() + 1..text.plain().len())
        }
        _ => text,
    }
}

fn read_moves(text: &SearchableText) -> Result<Vec<Draft>, Cause> {
    let drafts = pair(&items(text)?)?;
    if drafts.is_empty() { Err(Cause::NoCell) } else { Ok(drafts) }
}

fn read_row(columns: &Columns, text: &str) -> Result<Vec<Draft>, Cause> {
    let fields: Vec<_> = columns.wanted(text)?.into_iter().map(SearchableText::new).collect();
    let mut drafts = match &fields[..] {
        [equation, cell] => {
            let [Item::Cell(cell)] = items(cell)?[..] else { return Err(Cause::NoCell) };
            let equation = Some(equation.trimmed()).filter(|text| !text.plain().is_empty());
            vec![Draft {
                equation: equation.map(items::equation).transpose()?,
                cell,
                is_numbered: false,
            }]
        }
        fields => read_moves(&fields[0])?,
    };
    // A table keeps its numbers in a column of their own.
    drafts.iter_mut().for_each(|draft| draft.is_numbered |= !columns.is_single());
    Ok(drafts)
}
