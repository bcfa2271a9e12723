//! Position classes: what no sequence of jumps can change.
//!
//! Colour the diagonals in turn with the three non-zero two-bit numbers. Three cells in a line
//! have all three, which cancel under XOR, and a jump inverts just such cells. So the XOR over all
//! pegs never changes. Each direction of diagonal gives one such value: 16 classes in all.

use hiptrix_core::{Board, displacement, ones};

use crate::Position;

fn class(pegs: u64) -> usize {
    ones(pegs).fold(0, |class, cell| {
        let file = cell % 8;
        let rank = cell / 8;
        class ^ (1 + (file + rank) % 3) ^ (1 + (file + 2 * rank) % 3) << 2
    })
}

/// The cells where one last peg could stand. A marked peg also only ever moves by two cells.
pub(crate) fn last_peg_cells(board: &Board, start: Position) -> u64 {
    let marked_can_reach = |cell| {
        ones(start.marked)
            .map(|marked| displacement(marked, cell))
            .all(|(x, y)| x % 2 == 0 && y % 2 == 0)
    };
    let cells = ones(board.full()).filter(|&cell| class(1 << cell) == class(start.pegs));
    cells.filter(|&cell| marked_can_reach(cell)).fold(0, |set, cell| set | 1 << cell)
}

/// A lower bound on the pegs left by any game.
pub(crate) fn fewest_pegs(board: &Board, pegs: u64) -> u8 {
    let same_class = |set: u64| class(set) == class(pegs);
    let singles = || ones(board.full()).map(|cell| 1 << cell);
    if pegs == 0 {
        0
    } else if singles().any(same_class) {
        1
    } else if singles().any(|a| singles().any(|b| same_class(a | b))) {
        2
    } else {
        3
    }
}
