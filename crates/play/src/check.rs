//! Replaying a list of moves.

use hiptrix_core::Playable;

use crate::{Error, bad_input};

/// What became of a list of moves.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Verdict {
    /// The first illegal move, if there is one. Play stops before it.
    pub fault: Option<Fault>,
    /// Every move is legal, none is left, and the goal is met.
    pub solved: bool,
    /// The number of legal moves played.
    pub played: usize,
    /// The pieces left after them.
    pub remaining: u8,
    /// The number of moves open after them.
    pub moves_left: usize,
    /// The position after them.
    pub position: String,
    /// That position, drawn with its ranks and files.
    pub diagram: String,
}

/// An illegal move.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fault {
    /// Counting from 1.
    pub move_number: usize,
    /// The move.
    pub notation: String,
    /// Why it is illegal.
    pub reason: String,
}

pub(crate) fn check(game: &impl Playable, moves: &str) -> Result<Verdict, Error> {
    let mut position = game.start();
    let mut played = 0;
    let mut fault = None;
    for written in game.read_moves(moves).map_err(bad_input)? {
        match game.judge(position, &written) {
            Ok(ply) => {
                position = ply.after;
                played += 1;
            }
            Err(reason) => {
                fault = Some(Fault {
                    move_number: played + 1,
                    notation: written.to_string(),
                    reason: reason.to_string(),
                });
                break;
            }
        }
    }
    let moves_left = game.legal(position).len();
    Ok(Verdict {
        solved: fault.is_none() && moves_left == 0 && game.meets_goal(position),
        fault,
        played,
        remaining: game.pieces(position),
        moves_left,
        position: game.text(position),
        diagram: game.diagram(position),
    })
}
