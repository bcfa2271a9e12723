//! The three things that a cell can be in Hip and peg, and a user's own names for them.

use std::fmt;
use std::str::FromStr;

use crate::board::{OUTSIDE, is_gap};
use crate::{Error, Grid, is_filler, plain};

/// What a position says of one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Mark {
    Piece,
    Empty,
    OffBoard,
}

impl Mark {
    /// As in the clean form.
    pub fn symbol(self) -> char {
        match self {
            Self::Piece => 'x',
            Self::Empty => '.',
            Self::OffBoard => '#',
        }
    }
}

/// The clean form: rows from the top, joined by `/`.
impl fmt::Display for Grid<Mark> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.map(|_, mark| mark.symbol()).fmt(f)
    }
}

/// The marks of a drawing, written `PIECE,EMPTY` or `PIECE,EMPTY,OFF`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Marks(Vec<String>);

impl Marks {
    /// Says whether a mark is written with this character.
    pub fn uses(&self, character: char) -> bool {
        self.0.iter().any(|name| name.contains(character))
    }

    /// Gives what a mark stands for. `#` is off the board unless it is named otherwise.
    pub(crate) fn symbol(&self, mark: &str) -> Option<char> {
        let off = if mark == "#" { '#' } else { OUTSIDE };
        let exact = self.0.iter().position(|name| name == mark);
        let place = exact.or(self.0.iter().position(|name| name.eq_ignore_ascii_case(mark)));
        place.map(|place| ['x', '.', off][place]).or((mark == "#").then_some('#'))
    }

    /// A mark such as `-1` needs spaces around it, so each word is then one cell.
    pub(crate) fn has_long_mark(&self) -> bool {
        self.0.iter().any(|name| name.chars().count() > 1)
    }
}

impl FromStr for Marks {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let text = String::from_iter(text.chars().filter_map(plain));
        let names = Vec::from_iter(text.split(',').map(|name| name.trim().to_owned()));
        let is_sound = |(place, name): (usize, &String)| {
            // A row of such pieces or empty cells would be taken for a border.
            let draws_borders = place < 2 && is_filler(&name.repeat(3));
            let parts_cells = name.contains(|c| is_gap(c) || c == '/');
            !(name.is_empty() || draws_borders || parts_cells || names[..place].contains(name))
        };
        let advice = "write PIECE,EMPTY or PIECE,EMPTY,OFF, as in o,x or 1,0,-1; the marks must differ, and be no space, separator or border";
        let are_sound = (2..=3).contains(&names.len()) && names.iter().enumerate().all(is_sound);
        if are_sound { Ok(Self(names)) } else { Err(Error::new(advice)) }
    }
}
