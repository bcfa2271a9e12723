//! Splits a line into cells, equations and what stands between moves.

use super::searchable::SearchableText;
use crate::Cell;
use crate::cell::split_cell;
use crate::error::{Cause, Quoted};

pub(super) enum Item {
    Cell(Cell),
    Equation(SearchableText),
    /// A move's number.
    Number,
    /// A comma or semicolon outside brackets.
    Comma,
}

pub(super) fn items(text: &SearchableText) -> Result<Vec<Item>, Cause> {
    let plain = text.plain();
    let mut items = Vec::new();
    let mut start = 0;
    let mut index = 0;
    let mut depth = 0_usize;
    let brackets_cells =
        plain.match_indices(['[', '(']).any(|(at, _)| bracketed_cell(&plain[at..]).is_some());
    while index < plain.len() {
        let (before, rest) = plain.split_at(index);
        let starts_word = index == start || before.ends_with([' ', '\t', ':']);
        let found = bracketed_cell(rest).or_else(|| match rest.strip_prefix([',', ';']) {
            _ if depth > 0 => None,
            Some(after) => Some((Item::Comma, after)),
            // In `5 C2 = 5×2 [a1]`, the `C` chooses.
            None if brackets_cells && rest.starts_with(['c', 'C', 'p', 'P']) => None,
            None if starts_word => {
                bare_cell(rest).or_else(|| Some((Item::Number, after_number(rest)?)))
            }
            None => None,
        });
        if let Some((item, after)) = found {
            items.extend(between(text.slice(start..index))?);
            items.push(item);
            index = plain.len() - after.len();
            start = index;
            depth = 0;
        } else {
            depth += usize::from(rest.starts_with(['(', '[', '{']));
            depth = depth.saturating_sub(rest.starts_with([')', ']', '}']).into());
            index += 1;
        }
    }
    items.extend(between(text.slice(start..index))?);
    Ok(items)
}

/// Demands two sides, so that a note or the half of an equation cannot pass for one.
pub(super) fn equation(text: SearchableText) -> Result<SearchableText, Cause> {
    let plain = text.plain();
    if plain.contains('=') && !plain.starts_with('=') && !plain.ends_with('=') {
        Ok(text)
    } else {
        Err(Cause::NotARemoval(Quoted::new(&text.written())))
    }
}

fn between(text: SearchableText) -> Result<Option<Item>, Cause> {
    let text = text.trimmed_of(&[' ', '\t', ':']);
    match text.plain() {
        "" | "." | "-" | "*" | "/" => Ok(None),
        digits if digits.bytes().all(|b| b.is_ascii_digit()) => Ok(Some(Item::Number)),
        _ => Ok(Some(Item::Equation(equation(text)?))),
    }
}

/// `[e4]` or `( e4 )`.
fn bracketed_cell(text: &str) -> Option<(Item, &str)> {
    let (inside, close) = [('[', ']'), ('(', ')')]
        .into_iter()
        .find_map(|(open, close)| Some((text.strip_prefix(open)?, close)))?;
    let (cell, rest) = split_cell(inside.trim_start())?;
    Some((Item::Cell(cell), rest.trim_start().strip_prefix(close)?))
}

/// `e4` as a word of its own. In `3 x2 = 6` the `x` multiplies.
fn bare_cell(text: &str) -> Option<(Item, &str)> {
    let (cell, rest) = split_cell(text).filter(|_| !text.starts_with(['x', 'X']))?;
    let ends_word = rest.chars().next().is_none_or(|c| " \t,;:.".contains(c));
    ends_word.then_some((Item::Cell(cell), rest))
}

/// The text after `1.`, `1)`, `#1` or `Move 1`, none of which an equation can hold.
fn after_number(text: &str) -> Option<&str> {
    let after_caption = text
        .split_at_checked(4)
        .filter(|(word, _)| ["move", "step"].iter().any(|name| word.eq_ignore_ascii_case(name)))
        .map_or(text, |(_, rest)| rest.trim_start());
    let number = after_caption.strip_prefix('#').unwrap_or(after_caption);
    let rest = number.trim_start_matches(|c: char| c.is_ascii_digit());
    if rest.len() == number.len() {
        None
    } else if number.len() < text.len() {
        Some(rest.strip_prefix(['.', ')', ':']).unwrap_or(rest))
    } else {
        let after_point =
            rest.strip_prefix('.').filter(|rest| !rest.starts_with(|c: char| c.is_ascii_digit()));
        rest.strip_prefix(')').or(after_point)
    }
}
