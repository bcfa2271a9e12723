//! What the marks mean in games whose pieces are all alike.

use std::fmt;

use crate::board::{Alphabet, read_board};
use crate::{Error, Grid, MAX_SIDE};

/// What a position says of one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Mark {
    Piece,
    Empty,
    OffBoard,
}

/// The heaviest mark on a board is its piece, and a lighter one is an empty cell.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Weight {
    /// This is never a piece.
    Faint,
    /// This is a piece only beside a faint mark.
    Ring,
    LetterO,
    /// This and the next also annotate diagrams, so they must not be a board's third mark.
    Small,
    Large,
    Solid,
}

const WEIGHTS: [(Weight, &str); 6] = [
    (Weight::Faint, ".-_·"),
    (Weight::Ring, "0○◯⚪□⬜"),
    (Weight::LetterO, "oO"),
    (Weight::Small, "+•"),
    (Weight::Large, "*@■◉⬛"),
    (Weight::Solid, "xX×1●⚫"),
];

const NEVER_HOLES: &str = "xX×1";

const PIECES: Alphabet = Alphabet {
    clean: |mark, all| role(mark, all).map(Mark::symbol),
    hint: "write x for a piece, . for an empty cell and # for a cell off the board",
    example: "x.x./xxx.",
    max_side: MAX_SIDE,
    has_values: false,
    has_outside: false,
};

const PEGS: Alphabet = Alphabet { has_outside: true, ..PIECES };

fn weight(mark: char) -> Option<Weight> {
    WEIGHTS.iter().find(|(_, marks)| marks.contains(mark)).map(|&(weight, _)| weight)
}

/// Says what a mark means on a board that has `all` these marks.
fn role(mark: char, all: &str) -> Option<Mark> {
    let Some(own) = weight(mark) else { return (mark == '#').then_some(Mark::OffBoard) };
    let others = Vec::from_iter(all.chars().filter_map(weight).filter(|&other| other != own));
    match own {
        Weight::Small | Weight::Large if others.iter().min() != others.iter().max() => None,
        _ if others.iter().any(|&other| other > own) => Some(Mark::Empty),
        Weight::Faint => Some(Mark::Empty),
        Weight::Ring if others.is_empty() => Some(Mark::Empty),
        _ => Some(Mark::Piece),
    }
}

/// A position of peg solitaire, as it was drawn.
pub struct Drawing {
    pub grid: Grid<Mark>,
    /// Its pegs have a mark that other people draw for holes.
    pub may_be_inverted: bool,
}

pub fn read_drawing(text: &str) -> Result<Drawing, Error> {
    let marks = read_board(text, &PEGS)?;
    let grid = roles(&marks);
    let is_doubtful =
        |(cell, mark)| grid.get(cell) == Some(Mark::Piece) && !NEVER_HOLES.contains(mark);
    Ok(Drawing { may_be_inverted: marks.cells().any(is_doubtful), grid })
}

pub fn read_pieces(text: &str) -> Result<Grid<Mark>, Error> {
    Ok(roles(&read_board(text, &PIECES)?))
}

fn roles(marks: &Grid<char>) -> Grid<Mark> {
    let all = String::from_iter(marks.cells().map(|(_, mark)| mark));
    marks.map(|_, mark| role(mark, &all).unwrap_or(Mark::Empty))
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
        self.write_rows(f, Mark::symbol)
    }
}
