//! A line of any game as a series of pictures, for whoever draws them.

use hiptrix_core::Playable;
use hiptrix_notation::{Cell, Grid};

use crate::{Error, Fault};

/// What a picture shows on one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Symbol {
    OffBoard,
    Empty,
    Piece,
    /// A piece that bears a sign, as a coin does its value.
    Faced(char),
}

/// A position, with the move that is about to be played in it, if any.
#[derive(Clone, Debug)]
pub struct Frame {
    /// The move, or at the end of the line how the game stands.
    pub caption: String,
    pub cells: Grid<Symbol>,
    /// A piece goes from the first cell to the second.
    pub step: Option<(Cell, Cell)>,
    /// These cells allow a move in which no piece steps. They are in the order of its equation.
    pub string: Vec<Cell>,
    pub removed: Vec<Cell>,
    pub squares: Vec<[Cell; 4]>,
}

pub(crate) fn of_line<G: Playable>(game: &G, moves: &str) -> Result<Vec<Frame>, Error> {
    let mut frames = Vec::new();
    let mut position = game.start();
    for (written, move_number) in game.read_moves(moves)?.into_iter().zip(1..) {
        let ply = game.judge(position, &written).map_err(|reason| {
            let notation = written.to_string();
            Error::IllegalMove(Fault { move_number, notation, reason: reason.to_string() }.into())
        })?;
        let (caption, effect) = game.as_written(&ply, &written);
        let cells = symbols(&game.text(position));
        let is_filled = |&(cell, symbol): &(Cell, Symbol)| {
            symbol != Symbol::Empty && cells.get(cell) == Some(Symbol::Empty)
        };
        let arrival = symbols(&game.text(ply.after)).cells().find(is_filled);
        let step = arrival.map(|(to, _)| (effect.focus[0], to));
        frames.push(Frame {
            caption,
            cells,
            step,
            string: if step.is_none() { effect.focus } else { Vec::new() },
            removed: effect.removed,
            squares: effect.squares,
        });
        position = ply.after;
    }
    frames.push(Frame {
        caption: if game.meets_goal(position) { "Solved" } else { "No move is left" }.to_owned(),
        cells: symbols(&game.text(position)),
        step: None,
        string: Vec::new(),
        removed: Vec::new(),
        squares: Vec::new(),
    });
    Ok(frames)
}

/// Takes a position as [`Playable::text`] writes it.
fn symbols(text: &str) -> Grid<Symbol> {
    let ranks: Vec<Vec<char>> = text.rsplit('/').map(|row| row.chars().collect()).collect();
    Grid::from_fn(ranks.len() as u8, ranks[0].len() as u8, |cell| {
        match ranks[usize::from(cell.rank)][usize::from(cell.file)] {
            '#' => Symbol::OffBoard,
            '.' => Symbol::Empty,
            'x' => Symbol::Piece,
            sign => Symbol::Faced(sign),
        }
    })
}
