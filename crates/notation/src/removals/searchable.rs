//! Normalising would turn `2²` into `22`, so an equation is searched in a copy and cut from the
//! original.

use std::ops::Range;

use crate::lines::normalise;
use crate::steps::starts_comment;

/// Text as written, with a copy that has one ASCII character for each of its characters.
#[derive(Clone)]
pub(super) struct SearchableText {
    written: Vec<char>,
    plain: String,
}

impl SearchableText {
    pub fn new(text: &str) -> Self {
        Self { written: text.chars().collect(), plain: text.chars().map(plain).collect() }
    }

    pub fn plain(&self) -> &str {
        &self.plain
    }

    pub fn written(&self) -> String {
        self.written.iter().collect()
    }

    pub fn slice(&self, range: Range<usize>) -> Self {
        Self { written: self.written[range.clone()].to_vec(), plain: self.plain[range].to_owned() }
    }

    pub fn trimmed(&self) -> Self {
        self.trimmed_of(&[' ', '\t'])
    }

    pub fn trimmed_of(&self, padding: &[char]) -> Self {
        let rest = self.plain.trim_start_matches(padding);
        let start = self.plain.len() - rest.len();
        self.slice(start..start + rest.trim_end_matches(padding).len())
    }

    pub fn without_comment(self) -> Self {
        let mut signs = self.plain.match_indices('#').map(|(index, _)| index);
        match signs.find(|&index| starts_comment(&self.plain, index)) {
            Some(start) => self.slice(0..start),
            None => self,
        }
    }
}

/// Quotes and invisible characters become spaces, and symbols with no ASCII form become `~`.
fn plain(c: char) -> char {
    let normal =
        if c.is_ascii() { Some(c) } else { normalise(c.encode_utf8(&mut [0; 4])).chars().next() };
    let is_full_width = ('！'..='～').contains(&c);
    match normal {
        None | Some('"' | '\'' | '`' | '\x1A' | '•') => ' ',
        Some('×' | '÷' | '·' | '⋅') => '*',
        // A superscript is no digit of a cell or of a move's number.
        Some(normal) if normal.is_alphanumeric() && !c.is_ascii() && !is_full_width => '~',
        Some(normal) if normal.is_ascii() => normal,
        Some(_) => '~',
    }
}
