//! Drawing for the games whose pieces are all alike and move by steps.

use hiptrix_notation::{Cell, Step};

use crate::Board;

/// Explains the symbols of [`diagram_after`].
pub const LEGEND: &str = "@ the piece that moved, - the cell it left, * captured";

/// Draws the pieces on a board. `highlight` may give a cell a symbol of its own.
pub fn diagram(board: &Board, pieces: u64, highlight: impl Fn(Cell) -> Option<char>) -> String {
    board.grid(pieces).diagram(|cell, mark| highlight(cell).unwrap_or(mark.symbol()))
}

/// Draws the pieces that a step leaves, and marks the step and what it removed.
pub fn diagram_after(board: &Board, pieces: u64, step: Step, removed: &[Cell]) -> String {
    diagram(board, pieces, |cell| match cell {
        _ if cell == step.to => Some('@'),
        _ if cell == step.from => Some('-'),
        _ => removed.contains(&cell).then_some('*'),
    })
}
