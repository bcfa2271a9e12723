use crate::cell::{Cell, split_cell};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Cell(Cell),
    /// What stands between a move's cells: a dash, an arrow, `x`, `to`, or nothing as in `c3b3`.
    Joiner,
    Number,
    /// `Move` or `Step`, before a number.
    Caption,
    Separator,
    Other,
}

#[derive(Clone, Copy)]
pub(super) struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
}

impl Token<'_> {
    pub fn is_cell(&self) -> bool {
        matches!(self.kind, Kind::Cell(_))
    }

    pub fn is_word(&self) -> bool {
        self.kind == Kind::Other
            && self.text.len() > 2
            && self.text.chars().all(char::is_alphabetic)
    }
}

/// Whether two cells are joined, as in `c3-b3`.
pub(super) fn has_joined_cells(tokens: &[Token]) -> bool {
    tokens.windows(3).any(|run| run[0].is_cell() && run[1].kind == Kind::Joiner && run[2].is_cell())
}

const ARROW_PARTS: &str = "-—―>=→⇒⟶➔➜➡";
const SEPARATORS: &str = ",;|/.:)[]*•";

pub(super) fn tokens(text: &str) -> Vec<Token<'_>> {
    let mut tokens = Vec::new();
    let mut rest = text;
    while let Some(first) = rest.chars().next() {
        let run = |belongs: fn(char) -> bool| rest.find(|c| !belongs(c)).unwrap_or(rest.len());
        let mut length = first.len_utf8();
        let mut push = |kind, length| tokens.push(Token { kind, text: &rest[..length] });
        if first.is_alphanumeric() {
            length = run(char::is_alphanumeric);
            tokens.extend(word_tokens(&rest[..length]));
        } else if ARROW_PARTS.contains(first) {
            length = run(|c| ARROW_PARTS.contains(c));
            push(Kind::Joiner, length);
        } else if first == '×' {
            push(Kind::Joiner, length);
        } else if SEPARATORS.contains(first) {
            push(Kind::Separator, length);
        } else if !first.is_whitespace() && !"\"'`".contains(first) {
            push(Kind::Other, length);
        }
        rest = &rest[length..];
    }
    tokens
}

fn word_tokens(text: &str) -> Vec<Token<'_>> {
    let is_any = |words: [&str; 2]| words.iter().any(|word| text.eq_ignore_ascii_case(word));
    let kind = if text.bytes().all(|b| b.is_ascii_digit()) {
        Kind::Number
    } else if is_any(["x", "to"]) {
        Kind::Joiner
    } else if is_any(["move", "step"]) {
        Kind::Caption
    } else if let Some(tokens) = joined_cells(text) {
        return tokens;
    } else {
        Kind::Other
    };
    vec![Token { kind, text }]
}

/// `c3`, `c3b3` or `c3xb3`.
fn joined_cells(mut text: &str) -> Option<Vec<Token<'_>>> {
    let mut tokens = Vec::new();
    loop {
        let (cell, rest) = split_cell(text)?;
        tokens.push(Token { kind: Kind::Cell(cell), text: &text[..text.len() - rest.len()] });
        if rest.is_empty() {
            return Some(tokens);
        }
        text =
            rest.strip_prefix(['x', 'X']).filter(|next| split_cell(next).is_some()).unwrap_or(rest);
        tokens.push(Token { kind: Kind::Joiner, text: &rest[..rest.len() - text.len()] });
    }
}
