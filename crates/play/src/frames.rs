//! A line of any game as a series of pictures, for whoever draws them.

use hiptrix_core::{Effect, Playable};
use hiptrix_notation::Grid;

use crate::{Error, Fault, IllegalMove};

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
    /// It is empty at the end of the line.
    pub effect: Effect,
    /// In The Mathrix, the move's coins have no routine equation.
    pub is_discovery: bool,
}

pub(crate) fn of_line<G: Playable<IllegalMove: Into<IllegalMove>>>(
    game: &G,
    moves: &str,
) -> Result<Vec<Frame>, Error> {
    let mut frames = Vec::new();
    let mut position = game.start();
    for (written, move_number) in game.read_moves(moves)?.into_iter().zip(1..) {
        let ply = game.judge(position, &written).map_err(|reason| {
            let notation = written.to_string();
            Error::IllegalMove(Fault { move_number, notation, reason: reason.into() }.into())
        })?;
        let (caption, effect) = game.as_written(&ply, &written);
        frames.push(Frame { caption, cells: symbols(game, position), effect, is_discovery: false });
        position = ply.after;
    }
    let caption = match (game.legal(position).is_empty(), game.meets_goal(position)) {
        (false, _) => format!("Goal: {}", game.goal_text()),
        (true, true) => "Solved".to_owned(),
        (true, false) => "No move is left".to_owned(),
    };
    frames.push(Frame {
        caption,
        cells: symbols(game, position),
        effect: Effect::default(),
        is_discovery: false,
    });
    Ok(frames)
}

fn symbols<G: Playable>(game: &G, position: G::Position) -> Grid<Symbol> {
    game.symbols(position).map(|_, symbol| match symbol {
        '#' => Symbol::OffBoard,
        '.' => Symbol::Empty,
        'x' => Symbol::Piece,
        sign => Symbol::Faced(sign),
    })
}
