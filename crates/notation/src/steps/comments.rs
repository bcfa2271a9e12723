use super::tokens::{Kind, Token, has_joined_cells, tokens};
use crate::error::Cause;
use crate::fields::starts_with_sheet_error;

/// The line without what follows `#` or `//`, or stands in parentheses.
pub(super) fn without_comments(text: &str) -> Result<String, Cause> {
    let mut kept = String::new();
    let mut enclosed = String::new();
    let mut depth = 0_usize;
    let numbering = numbering_sign(text);
    for (index, c) in text.char_indices() {
        match c {
            '(' => depth += 1,
            ')' if depth > 0 => {
                depth -= 1;
                kept.push(' ');
                enclosed.push(' ');
            }
            _ if depth > 0 => enclosed.push(c),
            _ if Some(index) == numbering => {}
            '#' if starts_with_sheet_error(&text[index..]) => kept.push(c),
            '#' => break,
            '/' if text[index..].starts_with("//") => break,
            _ => kept.push(c),
        }
    }
    if depth > 0 {
        return Err(Cause::OpenComment);
    }
    if hides_move(&tokens(&kept), &tokens(&enclosed)) {
        Err(Cause::MoveInComment)
    } else {
        Ok(kept)
    }
}

/// With no move beside it, `(d1,c2)` could be a move or the captures of the line above.
fn hides_move(kept: &[Token], enclosed: &[Token]) -> bool {
    let has_word = |tokens: &[Token]| tokens.iter().any(Token::is_word);
    let cells = enclosed.iter().filter(|token| token.is_cell()).count();
    let has_place = cells > 0 || enclosed.iter().any(|token| token.kind == Kind::Number);
    let is_bare = !has_word(enclosed) && (cells > 1 || (has_place && !has_word(kept)));
    !kept.iter().any(Token::is_cell) && (is_bare || has_joined_cells(enclosed))
}

/// The place of the `#` in `#1 c3-b3` or `Move #1: c3-b3`, which starts no comment.
fn numbering_sign(text: &str) -> Option<usize> {
    let (before, after) = text.split_once('#')?;
    let is_first = before.trim().is_empty() || before.trim().eq_ignore_ascii_case("move");
    (is_first && after.starts_with(|c: char| c.is_ascii_digit())).then_some(before.len())
}

/// Whether the `#` at `index` starts a comment, and not a number or a spreadsheet's error value.
pub(crate) fn starts_comment(text: &str, index: usize) -> bool {
    !starts_with_sheet_error(&text[index..])
        && (text[..index].contains('#') || numbering_sign(text) != Some(index))
}
