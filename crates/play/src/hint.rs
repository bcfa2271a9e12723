//! Hints, each of which gives away no more than was asked for.

use hiptrix_core::Playable;
use hiptrix_notation::Cell;
use serde::{Deserialize, Serialize};

use crate::{Played, Solver};

/// A hint examines at most this many positions, which takes a fraction of a second.
const BUDGET: u64 = 400_000;
const MEMORY: u64 = 32 << 20;

/// How much a hint gives away. Each level includes the ones before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum HintLevel {
    Winnable,
    Where,
    Move,
    Solution,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Hint {
    /// It is `None` if the solver could not decide within its budget.
    pub winnable: Option<bool>,
    /// From the level `where` on, this names the piece to move, or the string.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cells: Option<Vec<Cell>>,
    /// From the level `move` on, this is the next move of a winning line.
    #[serde(rename = "move", skip_serializing_if = "Option::is_none")]
    pub next_move: Option<String>,
    /// At the level `solution`, this is the whole line.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<Vec<Played>>,
}

impl Hint {
    /// Gives away as much of a winning line as `level` allows, and writes out no more than that.
    pub(crate) fn of_win(
        level: HintLevel,
        cells: Option<Vec<Cell>>,
        line: impl Iterator<Item = Played>,
    ) -> Self {
        let shown = match level {
            HintLevel::Winnable | HintLevel::Where => 0,
            HintLevel::Move => 1,
            HintLevel::Solution => usize::MAX,
        };
        let line: Vec<Played> = line.take(shown).collect();
        Self {
            winnable: Some(true),
            cells: cells.filter(|_| level >= HintLevel::Where),
            next_move: line.first().map(|played| played.notation.clone()),
            line: (level == HintLevel::Solution).then_some(line),
        }
    }
}

pub(crate) fn hint(game: &impl Playable, level: HintLevel) -> Hint {
    let finding = game.solve(&Solver { budget: BUDGET, memory: MEMORY, ..Solver::default() });
    if finding.solvable != Some(true) {
        return Hint { winnable: finding.solvable, ..Hint::default() };
    }
    let plies = game.replay(&finding.line);
    let cells = plies.first().map(|ply| game.effect(ply).focus);
    Hint::of_win(level, cells, plies.iter().map(|ply| Played::of(game, ply, game.notation(ply))))
}
