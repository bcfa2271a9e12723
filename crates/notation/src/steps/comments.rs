use crate::error::Cause;
use crate::fields::starts_with_sheet_error;

/// The line without what follows `#` or `//`, or stands in parentheses.
pub(super) fn without_comments(text: &str) -> Result<String, Cause> {
    let mut kept = String::new();
    let mut depth = 0_usize;
    let numbering = numbering_sign(text);
    for (index, c) in text.char_indices() {
        match c {
            '(' => depth += 1,
            ')' if depth > 0 => {
                depth -= 1;
                kept.push(' ');
            }
            _ if depth > 0 || Some(index) == numbering => {}
            '#' if starts_with_sheet_error(&text[index..]) => kept.push(c),
            '#' => break,
            '/' if text[index..].starts_with("//") => break,
            _ => kept.push(c),
        }
    }
    if depth > 0 { Err(Cause::OpenComment) } else { Ok(kept) }
}

/// The place of the `#` in `#1 c3-b3` or `Move #1: c3-b3`, which starts no comment.
fn numbering_sign(text: &str) -> Option<usize> {
    let (before, after) = text.split_once('#')?;
    let is_first = before.trim().is_empty() || before.trim().eq_ignore_ascii_case("move");
    (is_first && after.starts_with(|c: char| c.is_ascii_digit())).then_some(before.len())
}
