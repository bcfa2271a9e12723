//! Playing one move at a time, as the site does.

use hiptrix_core::{Playable, Ply};
use hiptrix_notation::{Cell, Step};
use serde::Serialize;

/// What a legal move does.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Played {
    #[serde(rename = "move")]
    pub notation: String,
    /// The position after the move.
    pub position: String,
    pub remaining: u8,
    pub solved: bool,
    /// No move is left, and it is not solved.
    pub stuck: bool,
    pub removed: Vec<Cell>,
    /// For Hip, the corners of each square, going round from the piece that moved.
    pub squares: Vec<[Cell; 4]>,
    #[serde(skip)]
    pub(crate) step: Option<Step>,
}

/// Why a move is refused. `Display` words it for the player.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum IllegalMove {
    #[error(transparent)]
    Hip(#[from] hiptrix_hip::IllegalStep),
    #[error(transparent)]
    Mathrix(#[from] hiptrix_mathrix::IllegalRemoval),
    #[error(transparent)]
    Peg(#[from] hiptrix_peg::IllegalJump),
    #[error(transparent)]
    Unreadable(#[from] hiptrix_notation::Error),
    #[error(
        "{0}; it would be legal with the ranks counted from the top, but rank 1 is at the bottom here"
    )]
    LegalFromTop(Box<Self>),
    #[error("it removes the piece on {0}, which the goal must keep")]
    LosesTheGoal(Cell),
    #[error("give exactly one move")]
    NotOneMove,
    #[error("first give the last coin, then an equation for each other")]
    NotInPlan,
    #[error("no coin is missing from {0}")]
    NotMissing(Cell),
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
            removed: effect.removed,
            squares: effect.squares,
            step: effect.step,
        }
    }
}

/// Writes each legal move from the start.
pub(crate) fn legal<G: Playable>(game: &G) -> Vec<String> {
    let before = game.start();
    let notation = |(played, after)| game.notation(&Ply { before, played, after });
    game.legal(before).into_iter().map(notation).collect()
}

/// Takes the text as it stands, or else as a list of one move, which may have a number or a comment.
pub(crate) fn play<G: Playable>(game: &G, text: &str) -> Result<Played, IllegalMove>
where
    IllegalMove: From<G::IllegalMove>,
{
    let as_list = || {
        let moves = game.read_moves(text)?;
        let ply = game.judge(game.start(), moves.first().ok_or(IllegalMove::NotOneMove)?)?;
        if moves.len() == 1 { Ok(ply) } else { Err(IllegalMove::NotOneMove) }
    };
    let ply = match game.read_lone_move(text) {
        Some(written) => {
            game.judge(game.start(), &written).or_else(|reason| as_list().map_err(|_| reason))?
        }
        None => as_list()?,
    };
    Ok(Played::of(game, &ply, text.to_owned()))
}
