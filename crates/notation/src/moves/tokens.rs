//! The words and signs of a move list.

use crate::cell::{Cell, split_cell};

const ARROW_PARTS: &str = "-—―>=→⇒⟶➔➜➡";
const SEPARATORS: &str = ",;|/.:)[]*•";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Cell,
    /// A dash, an arrow, `to`, or nothing as in `c3b3`.
    Dash,
    Cross,
    Number,
    /// `Move`, `Step` or `#`, before a number.
    Caption,
    Separator,
    Word,
    Other,
}

pub(super) struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
    /// Its first byte in the line.
    pub start: usize,
}

impl Token<'_> {
    pub fn cell(&self) -> Option<Cell> {
        split_cell(self.text).filter(|_| self.kind == Kind::Cell).map(|(cell, _)| cell)
    }

    pub fn end(&self) -> usize {
        self.start + self.text.len()
    }

    pub fn joins(&self) -> bool {
        matches!(self.kind, Kind::Dash | Kind::Cross)
    }
}

pub(super) fn count(tokens: &[Token], kind: Kind) -> usize {
    tokens.iter().filter(|token| token.kind == kind).count()
}

/// Spaces and quotes part tokens, and are left out.
pub(super) fn tokens(line: &str) -> Vec<Token<'_>> {
    // LaTeX writes spaces as `\,` and the like.
    let belong_together = |&(_, a): &(usize, char), &(_, b): &(usize, char)| {
        a.is_alphanumeric() && b.is_alphanumeric()
            || ARROW_PARTS.contains(a) && ARROW_PARTS.contains(b)
            || a == '\\' && ",;:".contains(b)
    };
    let mut tokens = Vec::new();
    for run in Vec::from_iter(line.char_indices()).chunk_by(belong_together) {
        let (start, (last, c)) = (run[0].0, run[run.len() - 1]);
        let text = &line[start..last + c.len_utf8()];
        let parts = joined_cells(text)
            .unwrap_or_else(|| Vec::from_iter(kind(text).map(|kind| (kind, text))));
        tokens.extend(parts.into_iter().map(|(kind, text)| Token { kind, text, start }));
    }
    tokens
}

fn kind(text: &str) -> Option<Kind> {
    Some(match &*text.to_ascii_lowercase() {
        "\"" | "'" | "`" | " " | "\t" => return None,
        "x" | "×" => Kind::Cross,
        "to" => Kind::Dash,
        "move" | "step" | "#" => Kind::Caption,
        _ if text.bytes().all(|byte| byte.is_ascii_digit()) => Kind::Number,
        _ if text.starts_with(|c| ARROW_PARTS.contains(c)) => Kind::Dash,
        _ if SEPARATORS.contains(text) => Kind::Separator,
        _ if text.len() > 2 && text.chars().all(char::is_alphabetic) => Kind::Word,
        _ => Kind::Other,
    })
}

/// Splits `c3`, `c3b3` or `c3xb3`.
fn joined_cells(mut text: &str) -> Option<Vec<(Kind, &str)>> {
    let mut parts = Vec::new();
    loop {
        let (_, rest) = split_cell(text)?;
        parts.push((Kind::Cell, &text[..text.len() - rest.len()]));
        if rest.is_empty() {
            return Some(parts);
        }
        let after_cross = rest.strip_prefix(['x', 'X']).filter(|next| split_cell(next).is_some());
        parts.push((if after_cross.is_some() { Kind::Cross } else { Kind::Dash }, ""));
        text = after_cross.unwrap_or(rest);
    }
}
