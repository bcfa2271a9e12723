//! Replaying a list of moves.

use hiptrix_core::Playable;
use hiptrix_mathrix::{Mathrix, Placing};
use hiptrix_notation::Flip;
use serde::Serialize;

use crate::{AsText, Error, IllegalMove};

/// What became of a list of moves.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Verdict {
    /// Every move is legal.
    pub legal: bool,
    /// Every move is legal, none is left, and the goal is met.
    pub solved: bool,
    /// The number of legal moves played.
    #[serde(skip)]
    pub played: usize,
    /// The pieces left after them.
    pub remaining: u8,
    /// The number of moves open after them.
    #[serde(skip)]
    pub moves_left: usize,
    /// The position after them.
    pub position: String,
    /// That position, drawn with its ranks and files.
    #[serde(skip)]
    pub diagram: String,
    /// For equations that were given without cells, the legal ones with a choice of coins to remove.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<Vec<String>>,
    /// That line is the given list from its bottom up.
    #[serde(skip)]
    pub is_reversed: bool,
    /// The first illegal move, if there is one. Play stops before it.
    #[serde(flatten)]
    pub fault: Option<Fault>,
}

/// An illegal move.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Fault {
    /// Its place in the list, counting from 1.
    pub move_number: usize,
    /// The move.
    #[serde(rename = "move")]
    pub notation: String,
    /// Why it is illegal.
    #[serde(serialize_with = "AsText::serialize")]
    pub reason: IllegalMove,
}

pub(crate) fn check<G: Playable<IllegalMove: Into<IllegalMove>>>(
    game: &G,
    moves: &str,
) -> Result<Verdict, Error> {
    // A lone `1: 2 = 2/4` is a division if that is legal, and otherwise a numbered move.
    let moves =
        match game.read_lone_move(moves).filter(|lone| game.judge(game.start(), lone).is_ok()) {
            Some(lone) => vec![lone],
            None => game.read_moves(moves)?,
        };
    Ok(replay(game, &moves))
}

/// A pupil who has planned from the end may have written the last equation first.
pub(crate) fn without_cells(game: &Mathrix, mut equations: Vec<String>) -> Result<Verdict, Error> {
    let verdict_on = |equations: &[String]| {
        let Placing { line, obstacle } = game.place(equations)?;
        let mut verdict = replay(game, &line);
        verdict.line = Some(line.iter().map(ToString::to_string).collect());
        let Some((index, reason)) = obstacle else { return Ok(verdict) };
        let notation = equations[index].clone();
        let fault = Some(Fault { move_number: index + 1, notation, reason: reason.into() });
        Ok(Verdict { legal: false, solved: false, fault, ..verdict })
    };
    let forward: Result<Verdict, Error> = verdict_on(&equations);
    if forward.as_ref().is_ok_and(|verdict| verdict.solved) {
        return forward;
    }
    equations.reverse();
    let backward = verdict_on(&equations).ok().filter(|verdict| verdict.solved);
    backward.map_or(forward, |verdict| Ok(Verdict { is_reversed: true, ..verdict }))
}

pub(crate) fn replay<G: Playable<IllegalMove: Into<IllegalMove>>>(
    game: &G,
    moves: &[G::WrittenMove],
) -> Verdict {
    let mut position = game.start();
    let mut played = 0;
    let mut fault = None;
    for written in moves {
        match game.judge(position, written) {
            Ok(ply) => {
                position = ply.after;
                played += 1;
            }
            Err(reason) => {
                let mut reason = reason.into();
                if is_legal_from_top(game, &moves[..=played]) {
                    reason = IllegalMove::LegalFromTop(Box::new(reason));
                }
                fault =
                    Some(Fault { move_number: played + 1, notation: written.to_string(), reason });
                break;
            }
        }
    }
    let moves_left = game.legal(position).len();
    Verdict {
        line: None,
        is_reversed: false,
        legal: fault.is_none(),
        solved: fault.is_none() && moves_left == 0 && game.meets_goal(position),
        fault,
        played,
        remaining: game.pieces(position),
        moves_left,
        position: game.text(position),
        diagram: game.diagram(position),
    }
}

/// George Bell's papers, among others, count ranks downward.
fn is_legal_from_top<G: Playable>(game: &G, moves: &[G::WrittenMove]) -> bool {
    let ranks = game.text(game.start()).split('/').count() as u8;
    let play = |position, written: &G::WrittenMove| {
        Some(game.judge(position, &written.flipped(ranks)?).ok()?.after)
    };
    moves.iter().try_fold(game.start(), play).is_some()
}
