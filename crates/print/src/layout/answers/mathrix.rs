//! An answer of The Mathrix: the coins numbered in order of removal, and a list of the equations.

use std::ops::Range;

use hiptrix_notation::Cell;
use hiptrix_play::{Frame, Start, Symbol};

use super::PADDING;
use crate::diagram::board::{BoardFigure, PLAIN, size_of};
use crate::diagram::frame::{SQUARE, STEP};
use crate::drawing::{Anchor, Block, DARK_GREY, Paint, Shape, Style, WHITE};

const CELL: f32 = 26.0;
const GAP: f32 = 8.0;
/// In large print a page has no room for more moves, so the rest go into a second list.
const LONGEST_LIST: usize = 24;
const NARROWEST_LIST: f32 = 150.0;
const NUMBER: Style = Style::bold(9.0).coloured(SQUARE).anchored(Anchor::End);
const NUMBER_WIDTH: f32 = 24.0;
const MOVE: Style = Style::regular(9.5);
const DISCOVERY: Style = Style::bold(9.5);
const CELLS: Style = Style::regular(7.5).coloured(DARK_GREY);

pub fn rows(start: &Start, frames: &[Frame], width: f32) -> Vec<Block> {
    let (end, moves) = frames.split_last().expect("a line has an end");
    let board = BoardFigure::labelled(size_of(start), (0.0, 2.0), CELL);
    let mut shapes = Vec::new();
    board.draw(&mut shapes, start, &PLAIN);
    let last_coins = end.cells.cells().filter(|&(_, symbol)| symbol != Symbol::Empty);
    shapes.extend(last_coins.map(|(cell, _)| board.disc(cell, 0.39, Paint::stroke(STEP, 2.4))));
    for (frame, number) in moves.iter().zip(1..) {
        shapes.extend(badge(board, frame.effect.removed[0], number));
    }

    let left = board.grid.right() + GAP;
    let (left, most_beside) =
        if width - left < NARROWEST_LIST { (0.0, 0) } else { (left, LONGEST_LIST) };
    let (beside, below) = moves.split_at(moves.len().min(most_beside));
    let beside = list(beside, 1, left..width, board.grid.height);
    let below = list(below, most_beside + 1, left..width, 0.0);
    shapes.extend(beside.shapes);
    vec![
        Block { height: beside.height.max(board.bottom()), shapes },
        Block { height: below.height + PADDING, ..below },
    ]
}

/// Writes a move with a proper minus sign, and stars a discovery.
pub fn notation(frame: &Frame) -> String {
    let star = frame.is_discovery.then_some("★");
    Vec::from_iter(star.into_iter().chain(frame.caption.split_whitespace()))
        .join(" ")
        .replace('-', "−")
}

/// It sits on the coin's upper right, clear of its value.
fn badge(board: BoardFigure, cell: Cell, number: usize) -> [Shape; 2] {
    let (x, y) = board.centre(cell);
    let centre = (x + 0.31 * CELL, y - 0.31 * CELL);
    let paint = Paint::fill(SQUARE).outlined(WHITE, 0.5);
    [
        Shape::Circle { centre, radius: 0.22 * CELL, paint },
        Style::bold(7.0).coloured(WHITE).centre(&number.to_string(), centre),
    ]
}

/// A column is `least_height` deep before another is begun.
fn list(moves: &[Frame], first_number: usize, span: Range<f32>, least_height: f32) -> Block {
    let entry = |frame: &Frame| {
        let cells = Vec::from_iter(frame.effect.focus.iter().map(Cell::to_string)).join(" ");
        (if frame.is_discovery { DISCOVERY } else { MOVE }, notation(frame), cells)
    };
    let entries = Vec::from_iter(moves.iter().map(entry));
    let width = span.end - span.start;
    let widest_move =
        entries.iter().map(|(style, notation, _)| style.width(notation)).fold(0.0, f32::max);
    let widest_cells = entries.iter().map(|(.., cells)| CELLS.width(cells)).fold(0.0, f32::max);
    let move_width = widest_move.min(width - NUMBER_WIDTH - GAP - widest_cells);
    let column_width = NUMBER_WIDTH + move_width + GAP + widest_cells;
    let most_columns = ((width / column_width) as usize).max(1);
    let least_depth = ((least_height / MOVE.leading()) as usize).max(1);
    let depth = entries.len().div_ceil(most_columns).max(least_depth);
    let columns = entries.len().div_ceil(depth);

    let mut shapes = Vec::new();
    for (index, (style, notation, cells)) in entries.iter().enumerate() {
        let x = span.start + (index / depth) as f32 * width / columns as f32 + NUMBER_WIDTH;
        let y = (index % depth) as f32 * MOVE.leading() + MOVE.size;
        shapes.push(NUMBER.write(&format!("{}.", first_number + index), (x - 3.0, y)));
        shapes.push(style.write_within(notation, (x, y), move_width));
        shapes.push(CELLS.write(cells, (x + move_width + GAP, y)));
    }
    Block { height: depth.min(entries.len()) as f32 * MOVE.leading(), shapes }
}
