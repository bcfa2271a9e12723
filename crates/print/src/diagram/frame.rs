//! Moves, each drawn on the board before it. The marks differ in form too, so they survive a photocopier.

use hiptrix_notation::{Cell, Step};
use hiptrix_play::{Frame, Symbol};

use super::board::{BoardFigure, PIECE_RADIUS, PLAIN, extent};
use crate::drawing::{BLUE, Colour, Drawing, GREEN, ORANGE, Paint, Point, Shape, Style, WHITE};

pub const SQUARE: Colour = BLUE;
pub const STEP: Colour = GREEN;
const REMOVED: Colour = ORANGE;
const INSIDE_SQUARE: Colour = Colour(0xe3f1fb);
const STRING: Colour = Colour(0xbfe1f6);
const OFF_BOARD: Colour = Colour(0xdddddd);
const BYSTANDER: Colour = Colour(0xb0b0b0);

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

/// Draws a line of play, with a small board for each frame. There must be at least one.
pub fn figure(frames: &[Frame]) -> Drawing {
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
        draw(&mut shapes, board, frame);
    }
    let whole = (GAP + across as f32 * (width + GAP), GAP + down as f32 * (height + GAP));
    Drawing::new(whole, shapes)
}

pub fn draw(shapes: &mut Vec<Shape>, board: BoardFigure, frame: &Frame) {
    let Frame { cells, effect, .. } = frame;
    let off_board = cells.cells().filter(|&(_, symbol)| symbol == Symbol::OffBoard);
    shapes.extend(off_board.map(|(cell, _)| board.tile(cell, OFF_BOARD)));
    if effect.step.is_none() {
        shapes.extend(effect.focus.iter().map(|&cell| board.tile(cell, STRING)));
    }
    let squares = |paint| {
        let outline = |corners: &[Cell; 4]| corners.map(|corner| board.centre(corner)).to_vec();
        effect.squares.iter().map(move |corners| Shape::Polygons(vec![outline(corners)], paint))
    };
    shapes.extend(squares(Paint::fill(INSIDE_SQUARE)));
    board.draw_grid(shapes, &PLAIN);
    shapes.extend(squares(Paint::stroke(SQUARE, 0.08 * board.cell)));

    for (cell, symbol) in cells.cells() {
        let is_removed = effect.removed.contains(&cell);
        match symbol {
            Symbol::Piece if is_removed => draw_captured(shapes, board, cell),
            Symbol::Piece if is_bystander(frame, cell) => {
                shapes.push(board.disc(cell, 0.27, Paint::fill(BYSTANDER)));
            }
            Symbol::Piece => board.draw_piece(shapes, cell, &PLAIN),
            Symbol::Faced(sign) => {
                board.draw_coin(shapes, cell, &sign.to_string(), &PLAIN);
                if is_removed {
                    draw_struck_out(shapes, board, cell);
                }
            }
            Symbol::OffBoard | Symbol::Empty => {}
        }
    }
    if let Some(Step { from, to }) = effect.step {
        let ring = Paint::fill(WHITE).outlined(STEP, 0.08 * board.cell);
        shapes.push(board.disc(to, PIECE_RADIUS, ring));
        shapes.extend(arrow(board.centre(from), board.centre(to), board.cell));
    }
}

/// Ticks a coin at its upper right, as a pupil does who plans from the end.
pub fn tick(board: BoardFigure, cell: Cell) -> Shape {
    const OUTLINE: [Point; 6] =
        [(0.04, -0.3), (0.12, -0.38), (0.23, -0.27), (0.4, -0.56), (0.5, -0.48), (0.25, -0.08)];
    let (x, y) = board.centre(cell);
    let corners = OUTLINE.map(|(across, down)| (x + across * board.cell, y + down * board.cell));
    Shape::Polygons(vec![corners.to_vec()], Paint::fill(STEP).outlined(WHITE, 0.02 * board.cell))
}

/// A piece that has no part in a square is faded, so that the square stands out.
fn is_bystander(Frame { effect, .. }: &Frame, cell: Cell) -> bool {
    let is_moving = effect.step.is_some_and(|step| step.from == cell);
    !effect.squares.is_empty() && !is_moving && !effect.squares.as_flattened().contains(&cell)
}

fn draw_captured(shapes: &mut Vec<Shape>, board: BoardFigure, cell: Cell) {
    let thickness = 0.09 * board.cell;
    shapes.push(board.disc(cell, PIECE_RADIUS, Paint::fill(WHITE).outlined(REMOVED, thickness)));
    let (x, y) = board.centre(cell);
    let reach = 0.36 * board.cell;
    let pen = Paint::stroke(REMOVED, thickness);
    shapes.extend(
        [reach, -reach].map(|rise| Shape::Line((x - reach, y - rise), (x + reach, y + rise), pen)),
    );
}

/// One stroke leaves the coin's value readable.
fn draw_struck_out(shapes: &mut Vec<Shape>, board: BoardFigure, cell: Cell) {
    shapes.push(board.disc(cell, 0.4, Paint::stroke(REMOVED, 0.09 * board.cell)));
    let (x, y) = board.centre(cell);
    let reach = 0.42 * board.cell;
    let pen = Paint::stroke(REMOVED, 0.06 * board.cell);
    shapes.push(Shape::Line((x - reach, y + reach), (x + reach, y - reach), pen));
}

fn arrow(from: Point, to: Point, cell: f32) -> [Shape; 2] {
    let (down, right) = (to.1 - from.1).atan2(to.0 - from.0).sin_cos();
    // Both distances are in cells, from the middle of the cell that the arrow points at.
    let point = |ahead: f32, aside: f32| {
        (to.0 + (ahead * right - aside * down) * cell, to.1 + (ahead * down + aside * right) * cell)
    };
    let head = vec![point(0.12, 0.0), point(-0.3, 0.21), point(-0.3, -0.21)];
    [
        Shape::Line(from, point(-0.2, 0.0), Paint::stroke(STEP, 0.13 * cell)),
        Shape::Polygons(vec![head], Paint::fill(STEP)),
    ]
}
