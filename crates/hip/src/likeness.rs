//! Telling a near copy of a puzzle from a new one.

use hiptrix_notation::{Grid, Mark, Size};

/// Whether a player who knew one of `others` would recognise `start`, turned or shifted.
pub fn resembles_any<'a>(
    start: &Grid<Mark>,
    others: impl IntoIterator<Item = &'a Grid<Mark>>,
) -> bool {
    let images = start.images().map(|image| places(&image));
    let is_cramped = is_cramped(start.size());
    others.into_iter().map(places).any(|theirs| {
        let pieces = images[0].len().max(theirs.len());
        let may_differ = if is_cramped { 0 } else { allowed_to_differ(pieces) };
        images.iter().any(|ours| most_matches(ours, &theirs) + may_differ >= pieces)
    })
}

/// Whether a board has so few puzzles that they cannot be told apart by more than one piece.
pub(crate) fn is_cramped(board: Size) -> bool {
    board.cells() <= 16
}

fn allowed_to_differ(pieces: usize) -> usize {
    usize::from(pieces >= 7) + usize::from(pieces >= 10)
}

/// Numbers the pieces' cells in rows of 16, so that the difference of two says how far apart they are.
fn places(grid: &Grid<Mark>) -> Vec<usize> {
    let pieces = grid.cells().filter(|&(_, mark)| mark == Mark::Piece);
    pieces.map(|(cell, _)| usize::from(cell.rank) * 16 + usize::from(cell.file)).collect()
}

/// The most pieces that any shift matches.
fn most_matches(ours: &[usize], theirs: &[usize]) -> usize {
    let mut matches_by_shift = [0u8; 256];
    for our_place in ours {
        for their_place in theirs {
            matches_by_shift[128 + our_place - their_place] += 1;
        }
    }
    matches_by_shift.into_iter().fold(0, u8::max).into()
}
