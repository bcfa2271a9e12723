//! Telling a near copy of a puzzle from a new one.

use hiptrix_notation::{Grid, Mark};

/// Whether a player who knew one of `others` would recognise `start`, turned or shifted.
pub fn resembles_any<'a>(
    start: &Grid<Mark>,
    others: impl IntoIterator<Item = &'a Grid<Mark>>,
) -> bool {
    let images = start.images().map(|image| places(&image));
    let mut others = others.into_iter().map(places);
    others.any(|theirs| images.iter().any(|ours| share_most_pieces(ours, &theirs)))
}

/// Numbers the pieces' cells in rows of 16, so that the difference of two says how far apart they are.
fn places(grid: &Grid<Mark>) -> Vec<usize> {
    let pieces = grid.cells().filter(|&(_, mark)| mark == Mark::Piece);
    pieces.map(|(cell, _)| usize::from(cell.rank) * 16 + usize::from(cell.file)).collect()
}

/// Whether some shift matches all the pieces, all but one of seven or more, or all but two of ten or more.
fn share_most_pieces(ours: &[usize], theirs: &[usize]) -> bool {
    let mut matches_by_shift = [0u8; 256];
    for our_place in ours {
        for their_place in theirs {
            matches_by_shift[128 + our_place - their_place] += 1;
        }
    }
    let most_matches = usize::from(matches_by_shift.into_iter().fold(0, u8::max));
    let pieces = ours.len().max(theirs.len());
    let allowed_to_differ = usize::from(pieces >= 7) + usize::from(pieces >= 10);
    most_matches + allowed_to_differ >= pieces
}
