//! Move lists.

mod comments;
mod moves;
mod tokens;

use crate::columns::Columns;
use crate::error::{Cause, Error};
use crate::fields::{is_table_rule, starts_with_sheet_error};
use crate::lines::{Line, lines, normalise};
use crate::margins::Margins;
use crate::{Step, drawn_board};
pub(crate) use comments::starts_comment;
use comments::without_comments;
use moves::{is_prose, read_moves, without_label};
use tokens::{Kind, Token, tokens};

/// Reads a list of moves such as `1. c3-b3`. A chain such as `d2-d4-d6` gives a step for each link.
pub fn read_steps(text: &str) -> Result<Vec<Step>, Error> {
    let lines = lines(text)?;
    read_lines(&lines).map_err(|error| drawn_board::error(&lines).unwrap_or(error))
}

fn read_lines(lines: &[Line]) -> Result<Vec<Step>, Error> {
    let mut steps = Vec::new();
    let mut header = None;
    let mut margins = Margins::default();
    for line in lines {
        if steps.is_empty()
            && let Some(columns) = Columns::from_header(&line.text, ["from", "to"])
        {
            header = Some(columns);
            continue;
        }
        let content = without_comments(&line.text).map_err(|cause| line.error(cause))?;
        let all = tokens(&content);
        if is_table_rule(&content)
            || all.iter().all(|token| matches!(token.kind, Kind::Separator | Kind::Joiner))
        {
            continue;
        }
        if is_prose(&all) && !starts_with_sheet_error(&content) {
            margins.note_prose(|| line.error(Cause::not_a_move(content.trim())));
            continue;
        }
        margins.note_moves()?;
        let moves = match &header {
            Some(columns) => read_row(columns, &content),
            // A label further down may start a second solution.
            None if steps.is_empty() => read_moves(without_label(&all)),
            None => read_moves(&all),
        };
        steps.extend(moves.map_err(|cause| line.error(cause))?);
    }
    margins.finish(header.is_some())?;
    Ok(steps)
}

fn read_row(columns: &Columns, text: &str) -> Result<Vec<Step>, Cause> {
    let fields = columns.wanted(text)?;
    if fields.contains(&"") {
        return Err(Cause::IncompleteMove);
    }
    let steps = read_moves(&tokens(&fields.join("-")))?;
    if steps.is_empty() { Err(Cause::IncompleteMove) } else { Ok(steps) }
}

/// Whether the text has words, but no move's number and no cell.
pub(crate) fn is_plain_prose(text: &str) -> bool {
    let text = normalise(text);
    let all = tokens(&text);
    is_prose(&all) && !all.iter().any(Token::is_cell)
}
