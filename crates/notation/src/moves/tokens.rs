//! The words and signs of a move list.

use std::ops::Range;

use crate::cell::{Cell, split_cell};
use crate::characters::plain;

const ARROW_PARTS: &str = "-—―>=→⇒⟶➔➜➡";
const SEPARATORS: &str = ",;|/.:)[]*•";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Cell,
    /// A dash, an arrow, or nothing as in `c3b3`.
    Dash,
    Cross,
    To,
    Number,
    /// `Move` or `Step`, before a number.
    Caption,
    Separator,
    Word,
    Other,
}

pub(super) struct Token {
    pub kind: Kind,
    /// It is plain and in lower case.
    pub text: String,
    /// Where it stands in the text as written.
    pub span: Range<usize>,
}

impl Token {
    pub fn cell(&self) -> Option<Cell> {
        split_cell(&self.text).filter(|_| self.kind == Kind::Cell).map(|(cell, _)| cell)
    }

    pub fn is_any(&self, texts: &[&str]) -> bool {
        texts.contains(&&*self.text)
    }

    pub fn joins(&self) -> bool {
        matches!(self.kind, Kind::Dash | Kind::Cross | Kind::To)
    }
}

pub(super) fn count(tokens: &[Token], kind: Kind) -> usize {
    tokens.iter().filter(|token| token.kind == kind).count()
}

/// Whether two cells are joined, as in `c3-b3`.
pub(super) fn has_step(tokens: &[Token]) -> bool {
    tokens.windows(3).any(|run| run[1].joins() && count(run, Kind::Cell) == 2)
}

/// Spaces and quotes part tokens, and are left out.
pub(super) fn tokens(text: &str) -> Vec<Token> {
    let simplified =
        |(at, c): (usize, char)| Some((at..at + c.len_utf8(), plain(c)?.to_ascii_lowercase()));
    let chars = Vec::from_iter(text.char_indices().filter_map(simplified));
    // LaTeX writes spaces as `\,` and the like.
    let belong_together = |a: char, b: char| {
        a.is_alphanumeric() && b.is_alphanumeric()
            || ARROW_PARTS.contains(a) && ARROW_PARTS.contains(b)
            || a == '\\' && ",;:".contains(b)
    };
    let mut tokens = Vec::new();
    for run in chars.chunk_by(|(_, a), (_, b)| belong_together(*a, *b)) {
        let text = String::from_iter(run.iter().map(|(_, c)| c));
        let span = run[0].0.start..run[run.len() - 1].0.end;
        let parts = joined_cells(&text)
            .unwrap_or_else(|| Vec::from_iter(kind(&text).map(|kind| (kind, &*text))));
        tokens.extend(parts.into_iter().map(|(kind, text)| Token {
            kind,
            text: text.to_owned(),
            span: span.clone(),
        }));
    }
    tokens
}

fn kind(text: &str) -> Option<Kind> {
    Some(match text {
        "\"" | "'" | "`" => return None,
        _ if text.trim().is_empty() => return None,
        "x" | "×" => Kind::Cross,
        "to" => Kind::To,
        "move" | "step" => Kind::Caption,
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
        let after_cross = rest.strip_prefix('x').filter(|next| split_cell(next).is_some());
        parts.push((if after_cross.is_some() { Kind::Cross } else { Kind::Dash }, ""));
        text = after_cross.unwrap_or(rest);
    }
}
