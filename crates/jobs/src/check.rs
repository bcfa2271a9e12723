use hiptrix_games::Game;
use hiptrix_notation::Cell;

use crate::Error;
use crate::variant::Variant;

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

/// The cells that a legal move involves, for drawing it.
#[derive(Clone, Debug, Default)]
pub struct Effect {
    /// Where to look for it: the piece that moves, or the string.
    pub focus: Vec<Cell>,
    pub removed: Vec<Cell>,
    /// The corners of each, going round from the piece that moved.
    pub squares: Vec<[Cell; 4]>,
}

pub(crate) fn check<V: Variant>(variant: &V, text: &str) -> Result<Verdict, Error> {
    let game = variant.game();
    let (mut position, mut played, mut fault) = (game.start(), 0, None);
    for written in variant.read_moves(text)? {
        match variant.judge(position, &written) {
            Ok(after) => (position, played) = (after, played + 1),
            Err(reason) => {
                fault =
                    Some(Fault { move_number: played + 1, notation: written.to_string(), reason });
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
        position: variant.text(position),
        diagram: variant.diagram(position),
    })
}
