//! Drawing for the games whose pieces are all alike and move by steps.

use hiptrix_games::Board;
use hiptrix_notation::{Cell, Step};

use crate::Turn;

/// `highlight` may give a cell a symbol of its own.
pub(super) fn diagram(
    board: &Board,
    pieces: u64,
    highlight: impl Fn(Cell) -> Option<char>,
) -> String {
    board.grid(pieces).diagram(|cell, mark| highlight(cell).unwrap_or(mark.symbol()))
}

/// A step with no explanation yet.
pub(super) fn turn(board: &Board, before: u64, step: Step, after: u64) -> Turn {
    let removed: Vec<Cell> =
        board.cells_in(before & !after).filter(|&cell| cell != step.from).collect();
    let diagram = diagram(board, after, |cell| match cell {
        _ if cell == step.to => Some('@'),
        _ if cell == step.from => Some('-'),
        _ => removed.contains(&cell).then_some('*'),
    });
    Turn {
        notation: step.to_string(),
        removed: removed.iter().map(Cell::to_string).collect(),
        explanation: String::new(),
        remaining: after.count_ones() as u8,
        diagram,
    }
}
