//! People draw a cross by filling its corners with a spare mark, which here means an empty cell.

use crate::layout::Slot;
use crate::{Cell, Grid};

/// The mark that fills the four corners and nothing else, on a board with two more marks for
/// its pieces and holes.
pub(crate) fn filler(slots: &Grid<Slot>) -> Option<Slot> {
    let rows = slots.rows();
    let columns = slots.columns();
    let filler = slots.get(Cell { file: 0, rank: 0 })?;
    let is_filled = |file, rank| slots.get(Cell { file, rank }) == Some(filler);
    let is_in_corner = |Cell { file, rank }| {
        reaches_edge(file, columns, |file| is_filled(file, rank))
            && reaches_edge(rank, rows, |rank| is_filled(file, rank))
    };
    let fills_corners = [(columns - 1, 0), (0, rows - 1), (columns - 1, rows - 1)]
        .into_iter()
        .all(|(file, rank)| is_filled(file, rank));
    let mut others = slots.cells().filter_map(|(_, slot)| match slot {
        Slot::Marked(c) if slot != filler && c != '#' => Some(c.to_ascii_lowercase()),
        _ => None,
    });
    let has_two_others = others.next().is_some_and(|first| others.any(|c| c != first));
    let is_only_there = slots.cells().all(|(cell, slot)| slot != filler || is_in_corner(cell));
    (fills_corners && is_only_there && has_two_others).then_some(filler)
}

fn reaches_edge(place: u8, length: u8, is_filled: impl Fn(u8) -> bool) -> bool {
    (0..place).all(&is_filled) || (place..length).all(&is_filled)
}
