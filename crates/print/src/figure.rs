//! A line of play as a figure: a small board for each move, with what the move does drawn on it.

use hiptrix_notation::Cell;
use hiptrix_play::{Frame, Symbol};

use crate::board::{BoardFigure, PRINT};
use crate::font::Font;
use crate::shape::{Area, Colour, Drawing, Paint, Point, Shape, WHITE};
use crate::text::Style;

const CELL: f32 = 28.0;
const GAP: f32 = 14.0;
const CAPTION: Style = Style::new(Font::Bold, 13.0);
const CAPTION_HEIGHT: f32 = 20.0;
/// A narrow board still needs this much room for its caption.
const LEAST_PANEL_WIDTH: f32 = 110.0;
const MOST_PANELS_ACROSS: usize = 5;

/// These are Okabe and Ito's colours, which stay apart for colour-blind readers.
const SQUARE: Colour = Colour(0x0072b2);
const REMOVED: Colour = Colour(0xd55e00);
const STEP: Colour = Colour(0x009e73);
const STRING: Colour = Colour(0xbfe1f6);
const OFF_BOARD: Colour = Colour(0xdddddd);

/// There must be at least one frame.
pub fn drawing(frames: &[Frame]) -> Drawing {
    let board_at = |left, top| {
        let room = Area { left, top, width: f32::INFINITY, height: f32::INFINITY };
        BoardFigure::fit_size(frames[0].cells.size(), room, CELL)
    };
    let width = board_at(0.0, 0.0).right().max(LEAST_PANEL_WIDTH);
    let height = board_at(0.0, CAPTION_HEIGHT).bottom();
    let rows = frames.len().div_ceil(MOST_PANELS_ACROSS);
    let across = frames.len().div_ceil(rows);
    let mut shapes = Vec::new();
    for (index, frame) in frames.iter().enumerate() {
        let left = GAP + (index % across) as f32 * (width + GAP);
        let top = GAP + (index / across) as f32 * (height + GAP);
        let board = board_at(left, top + CAPTION_HEIGHT);
        let indent = board.centre(Cell { file: 0, rank: 0 }).0 - CELL / 2.0;
        let style = CAPTION.fitted(&frame.caption, left + width - indent);
        shapes.push(style.write(&frame.caption, (indent, top + CAPTION.size)));
        draw_frame(&mut shapes, board, frame);
    }
    Drawing {
        width: GAP + across as f32 * (width + GAP),
        height: GAP + rows as f32 * (height + GAP),
        background: WHITE,
        shapes,
    }
}

fn draw_frame(shapes: &mut Vec<Shape>, board: BoardFigure, frame: &Frame) {
    let off_board = frame.cells.cells().filter(|&(_, symbol)| symbol == Symbol::OffBoard);
    shapes.extend(off_board.map(|(cell, _)| board.tile(cell, OFF_BOARD)));
    shapes.extend(frame.string.iter().map(|&cell| board.tile(cell, STRING)));
    board.draw_grid(shapes, &PRINT);
    board.draw_labels(shapes, &PRINT);
    for corners in &frame.squares {
        let side = |n: usize| (board.centre(corners[n]), board.centre(corners[(n + 1) % 4]));
        shapes.extend(
            (0..4).map(side).map(|(from, to)| Shape::Line(from, to, Paint::stroke(SQUARE, 1.8))),
        );
    }
    for (cell, symbol) in frame.cells.cells() {
        match symbol {
            Symbol::Piece => board.draw_piece(shapes, cell, &PRINT),
            Symbol::Faced(sign) => board.draw_coin(shapes, cell, &sign.to_string(), &PRINT),
            Symbol::OffBoard | Symbol::Empty => {}
        }
    }
    shapes.extend(
        frame.removed.iter().map(|&cell| board.disc(cell, 0.42, Paint::stroke(REMOVED, 3.0))),
    );
    if let Some((from, to)) = frame.step {
        shapes.push(board.disc(to, 0.29, Paint::fill(WHITE).outlined(STEP, 2.0)));
        shapes.extend(arrow(board.centre(from), board.centre(to)));
    }
}

fn arrow(from: Point, to: Point) -> [Shape; 3] {
    let paint = Paint::stroke(STEP, 2.5);
    let backward = (from.1 - to.1).atan2(from.0 - to.0);
    let barb = |turn: f32| {
        let (down, right) = (backward + turn).sin_cos();
        Shape::Line(to, (to.0 + 0.25 * CELL * right, to.1 + 0.25 * CELL * down), paint)
    };
    [Shape::Line(from, to, paint), barb(0.55), barb(-0.55)]
}
