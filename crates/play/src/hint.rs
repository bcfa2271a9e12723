//! Hints, each of which gives away no more than was asked for.

use hiptrix_core::{Game, Playable};
use hiptrix_hip::grading::graded_line;
use hiptrix_notation::Cell;
use serde::{Deserialize, Serialize};

use crate::{Played, Puzzle, Solver, with_game};

/// A hint examines at most this many positions, which takes a fraction of a second.
const BUDGET: u64 = 400_000;
const MEMORY: u64 = 32 << 20;
/// No generated Hip puzzle has more pieces. With more, following every game would take too long.
const MOST_PIECES_TO_SURVEY: u8 = 11;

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

/// Keeps to the line that the grade is about, for as long as that wins. `whole` is the puzzle that the
/// player began with. Hip needs none, as each move of its line depends on the position alone.
pub(crate) fn hint(puzzle: &Puzzle, whole: Option<&Puzzle>, level: HintLevel) -> Hint {
    let graded = match (puzzle, whole.unwrap_or(puzzle)) {
        _ if level == HintLevel::Winnable => None,
        (Puzzle::Hip(game), _) if game.pieces(game.start()) <= MOST_PIECES_TO_SURVEY => {
            graded_line(game).and_then(|line| following(game.as_ref(), &line, level))
        }
        (Puzzle::Mathrix(game), Puzzle::Mathrix(whole)) => {
            [whole, game].iter().find_map(|source| {
                let mut line = source.deal().graded_line()?;
                line.retain(|removal| game.bit(removal.cell) != 0);
                following(game.as_ref(), &line, level)
            })
        }
        _ => None,
    };
    graded.unwrap_or_else(|| with_game!(puzzle, |game| searched(game.as_ref(), level)))
}

/// Gives `None` unless the line wins.
fn following<G: Playable>(game: &G, line: &[G::WrittenMove], level: HintLevel) -> Option<Hint> {
    let mut position = game.start();
    let mut cells = None;
    let mut played = Vec::new();
    for written in line {
        let ply = game.judge(position, written).ok()?;
        cells.get_or_insert_with(|| game.as_written(&ply, written).1.focus);
        played.push(Played::of(game, &ply, written.to_string()));
        position = ply.after;
    }
    played.last()?.solved.then(|| Hint::of_win(level, cells, played.into_iter()))
}

fn searched(game: &impl Playable, level: HintLevel) -> Hint {
    let finding = game.solve(&Solver { budget: BUDGET, memory: MEMORY, ..Solver::default() });
    if finding.solvable != Some(true) {
        return Hint { winnable: finding.solvable, ..Hint::default() };
    }
    let plies = game.replay(&finding.line);
    let cells = plies.first().map(|ply| game.effect(ply).focus);
    Hint::of_win(level, cells, plies.iter().map(|ply| Played::of(game, ply, game.notation(ply))))
}
