//! Playing one move at a time, as the site does. The comments on [`Played`] are its OpenAPI description.

use hiptrix_core::{Playable, Ply};
use hiptrix_notation::Cell;
use serde::Serialize;

/// What a legal move does.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Played {
    #[serde(rename = "move")]
    pub notation: String,
    /// The position after the move.
    pub position: String,
    pub remaining: u8,
    pub solved: bool,
    /// No move is left, and it is not solved.
    pub stuck: bool,
    pub removed: Vec<String>,
    /// For Hip, the corners of each square, going round from the piece that moved.
    pub squares: Vec<Vec<String>>,
}

impl Played {
    pub(crate) fn of<G: Playable>(game: &G, ply: &Ply<G>, notation: String) -> Self {
        let effect = game.effect(ply);
        let is_over = game.legal(ply.after).is_empty();
        let solved = is_over && game.meets_goal(ply.after);
        Self {
            notation,
            position: game.text(ply.after),
            remaining: game.pieces(ply.after),
            solved,
            stuck: is_over && !solved,
            removed: names(&effect.removed),
            squares: effect.squares.iter().map(|corners| names(corners)).collect(),
        }
    }
}

/// Takes the text as it stands, or else as a list of one move, which may have a number or a comment.
pub(crate) fn play(game: &impl Playable, text: &str) -> Result<Played, String> {
    let ply = match game.read_lone_move(text).map(|written| game.judge(game.start(), &written)) {
        Some(Ok(ply)) => ply,
        Some(Err(reason)) => only_move_of_list(game, text).map_err(|_| reason.to_string())?,
        None => only_move_of_list(game, text)?,
    };
    Ok(Played::of(game, &ply, text.to_owned()))
}

fn only_move_of_list<G: Playable>(game: &G, text: &str) -> Result<Ply<G>, String> {
    let moves = game.read_moves(text).map_err(|error| error.to_string())?;
    let first = moves.first().map(|written| game.judge(game.start(), written));
    match first.transpose().map_err(|reason| reason.to_string())? {
        Some(ply) if moves.len() == 1 => Ok(ply),
        _ => Err("give exactly one move".to_owned()),
    }
}

pub(crate) fn names(cells: &[Cell]) -> Vec<String> {
    cells.iter().map(Cell::to_string).collect()
}
