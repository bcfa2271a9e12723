//! A line of play as a figure: a small board for each move.

use hiptrix_play::Frame;

use super::board::{BoardFigure, PLAIN, extent};
use super::frame;
use crate::drawing::{Drawing, Style};

const CELL: f32 = 28.0;
const GAP: f32 = 14.0;
const CAPTION: Style = Style::bold(13.0);
const CAPTION_HEIGHT: f32 = 20.0;
/// A narrow board still needs this much room for its caption.
const LEAST_PANEL_WIDTH: f32 = 110.0;
const MOST_PANELS_ACROSS: usize = 5;

/// Numbers the frame's move. The end of a line has no number.
pub fn caption(index: usize, frame: &Frame) -> String {
    if frame.effect.removed.is_empty() {
        frame.caption.clone()
    } else {
        format!("{}. {}", index + 1, frame.caption)
    }
}

/// There must be at least one frame.
pub fn drawing(frames: &[Frame]) -> Drawing {
    let size = frames[0].cells.size();
    let (columns, rows) = extent(size);
    let width = (columns * CELL).max(LEAST_PANEL_WIDTH);
    let height = CAPTION_HEIGHT + rows * CELL;
    let down = frames.len().div_ceil(MOST_PANELS_ACROSS);
    let across = frames.len().div_ceil(down);
    let mut shapes = Vec::new();
    for (index, frame) in frames.iter().enumerate() {
        let left = GAP + (index % across) as f32 * (width + GAP);
        let top = GAP + (index / across) as f32 * (height + GAP);
        let board = BoardFigure::labelled(size, (left, top + CAPTION_HEIGHT), CELL);
        let at = (board.grid.left, top + CAPTION.size);
        shapes.push(CAPTION.write_within(&caption(index, frame), at, left + width - at.0));
        board.draw_labels(&mut shapes, &PLAIN);
        frame::draw(&mut shapes, board, frame);
    }
    let whole = (GAP + across as f32 * (width + GAP), GAP + down as f32 * (height + GAP));
    Drawing::new(whole, shapes)
}
