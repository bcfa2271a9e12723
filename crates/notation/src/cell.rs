use std::fmt;
use std::str::FromStr;

use crate::characters::plain;
use crate::error::{Error, quoted};

/// A cell's name, such as `c3`. It may lie outside any given board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    /// Columns from the left: 0 is file `a`.
    pub file: u8,
    /// Rows from the bottom: 0 is rank `1`.
    pub rank: u8,
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", file_letter(self.file), u16::from(self.rank) + 1)
    }
}

impl FromStr for Cell {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let advice = "write a file letter and a rank number, such as c3";
        match split_cell(text.chars().filter_map(plain).collect::<String>().trim()) {
            Some((cell, "")) => Ok(cell),
            _ => Err(Error::new(format!("{} is not a cell; {advice}", quoted(text)))),
        }
    }
}

/// Files past `z` have no name.
pub(crate) fn file_letter(file: u8) -> char {
    ('a'..='z').nth(file.into()).unwrap_or('?')
}

/// The cell whose name starts `text`, and the text after it.
pub(crate) fn split_cell(text: &str) -> Option<(Cell, &str)> {
    let letter = text.bytes().next().filter(u8::is_ascii_alphabetic)?;
    let rest = text[1..].trim_start_matches(|c: char| c.is_ascii_digit());
    let digits = &text[1..text.len() - rest.len()];
    if digits.len() > 2 {
        return None;
    }
    let file = letter.to_ascii_lowercase() - b'a';
    let rank = digits.parse::<u8>().ok()?.checked_sub(1)?;
    Some((Cell { file, rank }, rest))
}

/// A piece's move from one cell to another, written `c3-b3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Step {
    pub from: Cell,
    pub to: Cell,
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{}", self.from, self.to)
    }
}

/// A move whose ranks can be counted from the other side of the board.
pub trait Flip: Sized {
    /// Gives `None` if a cell lies beyond so many ranks.
    fn flipped(&self, ranks: u8) -> Option<Self>;
}

impl Flip for Cell {
    fn flipped(&self, ranks: u8) -> Option<Self> {
        Some(Self { file: self.file, rank: ranks.checked_sub(self.rank + 1)? })
    }
}

impl Flip for Step {
    fn flipped(&self, ranks: u8) -> Option<Self> {
        Some(Self { from: self.from.flipped(ranks)?, to: self.to.flipped(ranks)? })
    }
}
