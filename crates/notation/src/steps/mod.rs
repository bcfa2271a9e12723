//! Move lists.

mod columns;
mod comments;
mod moves;
mod tokens;

use crate::error::{Cause, Error};
use crate::fields::{is_table_rule, starts_with_sheet_error};
use crate::lines::{Line, lines};
use crate::{Step, drawn_board};
use columns::Columns;
use comments::without_comments;
use moves::{is_prose, read_moves, without_label};
use tokens::{Kind, tokens};

/// Reads a list of moves such as `1. c3-b3`. A chain such as `d2-d4-d6` gives a step for each link.
pub fn read_steps(text: &str) -> Result<Vec<Step>, Error> {
    let lines = lines(text)?;
    read_lines(&lines).map_err(|error| drawn_board::error(&lines).unwrap_or(error))
}

fn read_lines(lines: &[Line]) -> Result<Vec<Step>, Error> {
    let mut steps = Vec::new();
    let mut header = None;
    // Prose is a title above the moves or a footer below. Anywhere else it may be a lost move.
    let (mut title, mut footer) = (None, None);
    for line in lines {
        if steps.is_empty()
            && let Some(columns) = Columns::from_header(&line.text)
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
            let place = if steps.is_empty() { &mut title } else { &mut footer };
            place.get_or_insert_with(|| line.error(Cause::not_a_move(content.trim())));
            continue;
        }
        if let Some(error) = footer {
            return Err(error);
        }
        let moves = match &header {
            Some(columns) => columns.moves(&content),
            // A label further down may start a second solution.
            None if steps.is_empty() => read_moves(without_label(&all)),
            None => read_moves(&all),
        };
        steps.extend(moves.map_err(|cause| line.error(cause))?);
    }
    match title {
        // Words alone are more likely the wrong file than an empty list.
        Some(error) if steps.is_empty() && header.is_none() => Err(error),
        _ => Ok(steps),
    }
}
