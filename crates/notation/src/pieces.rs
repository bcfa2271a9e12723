//! What the marks mean in games whose pieces are all alike.

use std::fmt;

use crate::error::Problem;
use crate::layout::{Alphabet, Slot, read_layout};
use crate::{Error, Grid, MAX_SIDE, corners};

/// What a position says of one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Mark {
    Piece,
    Empty,
    OffBoard,
}

const CROSSES: &str = "xX×";
const OTHER_PIECES: &str = "1●⚫";
const EMPTIES: &str = ".0○◯⚪-_·";
/// Empty beside a cross, as in noughts and crosses, and otherwise a piece.
const NOUGHTS: &str = "oO";
const OFF_BOARD: &str = "#";

const PIECES: Alphabet = Alphabet {
    is_mark: |c| {
        [CROSSES, OTHER_PIECES, EMPTIES, NOUGHTS, OFF_BOARD].iter().any(|marks| marks.contains(c))
    },
    marks_empties: |used| {
        let has_cross = used.iter().copied().any(is_cross);
        used.iter().any(|&c| meaning(c, has_cross) == Mark::Empty)
    },
    hint: "write x for a piece, . for an empty cell and # for a cell off the board",
    example: "x.x./xxx.",
    max_side: MAX_SIDE,
    is_numeric: false,
    full_size: None,
    names: &[],
};

/// Reads a position of Hip or peg solitaire.
pub fn read_pieces(text: &str) -> Result<Grid<Mark>, Error> {
    let slots = read_layout(text, &PIECES)?;
    let has_cross = slots.cells().any(|(_, slot)| matches!(slot, Slot::Marked(c) if is_cross(c)));
    let mark = |slot| match slot {
        Some(Slot::Marked(c)) => meaning(c, has_cross),
        Some(Slot::Blank) => Mark::Empty,
        Some(Slot::Outside) | None => Mark::OffBoard,
    };
    if mark(corners::filler(&slots)) == Mark::Empty {
        return Err(Problem::UnclearCorners.into());
    }
    Ok(Grid::from_fn(slots.rows(), slots.columns(), |cell| mark(slots.get(cell))))
}

fn is_cross(c: char) -> bool {
    CROSSES.contains(c)
}

fn meaning(c: char, has_cross: bool) -> Mark {
    if OFF_BOARD.contains(c) {
        Mark::OffBoard
    } else if EMPTIES.contains(c) || (has_cross && NOUGHTS.contains(c)) {
        Mark::Empty
    } else {
        Mark::Piece
    }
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
