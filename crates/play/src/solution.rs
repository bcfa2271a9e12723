//! A solver's finding, in words.

use hiptrix_core::solver::Finding;
use hiptrix_core::sort_short;
use hiptrix_core::{Playable, Ply};
use hiptrix_notation::Cell;
use serde::{Serialize, Serializer};

use crate::AsText;

/// The reason that is given for an unsolvable puzzle when the game knows no better one.
pub const ALL_TRIED: &str = "every line of play has been tried";

/// What a search found.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Solution {
    /// Whether the goal can be reached, or `None` if the budget ran out before that was known.
    pub solvable: Option<bool>,
    /// The fewest pieces that any game ends with, whatever the goal; unless `proven`, the fewest found.
    pub best: u8,
    /// The budget did not run out, so `solvable` and `best` are certain.
    pub proven: bool,
    /// A whole game that reaches the goal, or else `best`.
    pub line: Vec<Turn>,
    /// The number of positions examined.
    #[serde(with = "AsText")]
    pub searched: u64,
    /// Mathrix: the cells on which the last coin can lie, whatever the goal.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub finishes: Option<Vec<Cell>>,
    /// Why the goal cannot be reached, if it cannot.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// Different solutions in a fixed order, each as the notation of its moves, if they were asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lines: Option<Vec<Vec<String>>>,
    /// No solution that was asked for is missing from `lines`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub complete: Option<bool>,
}

/// One move of a line. In JSON it is just its notation.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Turn {
    /// Such as `c3-b3` or `5-4=1 [e4]`.
    pub notation: String,
    /// The cells of the pieces that it takes off the board.
    pub removed: Vec<Cell>,
    /// What it does, in words.
    pub explanation: String,
    /// The pieces left after it.
    pub remaining: u8,
    /// The position after it, drawn with the changes marked.
    pub diagram: String,
}

impl Serialize for Turn {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.notation.serialize(serializer)
    }
}

/// Puts a finding into words, whether a search made it or a solved table.
pub fn solution_of<G: Playable>(game: &G, finding: Finding<G::Move>) -> Solution {
    let Finding { solvable, best, proven, line, reason, searched, finishes } = finding;
    let line = game.replay(&line).iter().map(|ply| turn(game, ply)).collect();
    let reason = reason.or((solvable == Some(false)).then(|| ALL_TRIED.to_owned()));
    Solution {
        solvable,
        best,
        proven,
        line,
        reason,
        searched,
        finishes,
        lines: None,
        complete: None,
    }
}

/// Writes a line's moves as a player would.
pub fn notation_of<G: Playable>(game: &G, line: &[G::Move]) -> Vec<String> {
    game.replay(line).iter().map(|ply| game.notation(ply)).collect()
}

fn turn<G: Playable>(game: &G, ply: &Ply<G>) -> Turn {
    let mut effect = game.effect(ply);
    let explanation = game.explain(&effect);
    let diagram = game.symbols(ply.after).diagram(|cell, symbol| match effect.step {
        Some(step) if cell == step.to => '@',
        Some(step) if cell == step.from => '-',
        _ if effect.removed.contains(&cell) => '*',
        _ => symbol,
    });
    sort_short(&mut effect.removed, |cell| (cell.rank, cell.file));
    Turn {
        notation: game.notation(ply),
        removed: effect.removed,
        explanation,
        remaining: game.pieces(ply.after),
        diagram,
    }
}
