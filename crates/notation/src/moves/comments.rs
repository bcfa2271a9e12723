//! A comment follows `#`. In a list of steps, it may also follow `//` or stand in parentheses.

use super::Notation;
use super::tokens::{Kind, count, has_step, tokens};
use crate::characters::plain;
use crate::fields::starts_with_sheet_error;

pub(super) const NUMBERED_HOLES: &str = "holes are numbered in many ways, so write cells as a file letter and a rank number, like b4-d4";

pub(super) fn removed(text: &str, notation: Notation) -> Result<String, String> {
    let has_steps = notation == Notation::Steps;
    let mut kept = String::new();
    let mut enclosed = String::new();
    let mut depth = 0_usize;
    for (index, c) in text.char_indices() {
        let rest = &text[index + c.len_utf8()..];
        let numbers_a_move = || {
            rest.starts_with(|c: char| c.is_ascii_digit())
                && count(&tokens(&kept), Kind::Caption) == tokens(&kept).len()
        };
        match plain(c) {
            Some('(') if has_steps => depth += 1,
            Some(')') if depth > 0 => {
                depth -= 1;
                [&mut kept, &mut enclosed].into_iter().for_each(|text| text.push(' '));
            }
            _ if depth > 0 => enclosed.push(c),
            Some('#') if starts_with_sheet_error(&text[index..]) => kept.push(c),
            Some('#') if numbers_a_move() => kept.push_str(" move "),
            Some('#') => break,
            Some('/') if has_steps && rest.starts_with('/') => break,
            _ => kept.push(c),
        }
    }
    let outer = tokens(&kept);
    let inner = tokens(&enclosed);
    let is_bare = |kind| count(&inner, Kind::Word) == 0 && count(&inner, kind) > 1;
    match count(&outer, Kind::Cell) {
        _ if depth > 0 => Err("a comment opens with ( but does not close on this line".into()),
        // With no move beside it, `(d1,c2)` could be a move or the captures of the line above.
        0 if is_bare(Kind::Cell) || has_step(&inner) => Err("parentheses hold comments, but these seem to hold a move; write it without them, like c3-b3".into()),
        0 if is_bare(Kind::Number) && count(&outer, Kind::Word) == 0 => Err(NUMBERED_HOLES.into()),
        _ => Ok(kept),
    }
}
