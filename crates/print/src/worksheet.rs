//! Puzzles in two columns, with room to write. Never reads an item's line.

use hiptrix_play::Start;

use crate::board::{BoardFigure, PRINT};
use crate::page::GUTTER;
use crate::shape::{Area, GREY, Paint, Shape};
use crate::{Item, heading, rules};

const LARGEST_HIP_CELL: f32 = 32.0;
/// Small enough to leave a line for each of a standard deal's 23 equations.
const LARGEST_MATHRIX_CELL: f32 = 24.0;
const WRITING_HEIGHT: f32 = 16.0;
const RULED: Paint = Paint::stroke(GREY, 0.4);

/// Says how many rows of such puzzles fit on a page. Equations need more room than steps.
fn most_rows(item: &Item) -> usize {
    match item.start {
        Start::Hip(_) => 3,
        Start::Mathrix(..) => 2,
    }
}

pub fn bodies(mut items: &[Item], body: Area) -> Vec<Vec<Shape>> {
    let mut pages = Vec::new();
    let mut number = 0;
    while !items.is_empty() {
        let rows = items.iter().take(6).map(most_rows).min().unwrap_or(1);
        let (here, later) = items.split_at(items.len().min(2 * rows));

        let mut shapes = Vec::new();
        let room = rules::draw(&mut shapes, here, body);
        let width = (room.width - GUTTER) / 2.0;
        let height = room.height / rows as f32;
        for (place, item) in here.iter().enumerate() {
            let left = room.left + (place % 2) as f32 * (width + GUTTER);
            let top = room.top + (place / 2) as f32 * height;
            number += 1;
            let card = Area { left, top: top + 6.0, width, height: height - 12.0 };
            let card = heading::draw(&mut shapes, number, item, card);
            draw_puzzle(&mut shapes, &item.start, card);
        }
        pages.push(shapes);
        items = later;
    }
    pages
}

fn draw_puzzle(shapes: &mut Vec<Shape>, start: &Start, card: Area) {
    match start {
        Start::Hip(_) => {
            let board = BoardFigure::fit(
                start,
                Area { width: 0.72 * card.width, ..card },
                LARGEST_HIP_CELL,
            );
            board.draw(shapes, start, &PRINT);
            draw_lines(shapes, card.right_of(board.right() + 12.0), 1);
        }
        Start::Mathrix(..) => {
            let board = BoardFigure::fit(
                start,
                Area { height: 0.6 * card.height, ..card },
                LARGEST_MATHRIX_CELL,
            );
            board.draw(shapes, start, &PRINT);
            draw_lines(shapes, card.below(board.bottom()), 3);
        }
    }
}

/// As many as fit, so that their number says nothing of the answer.
fn draw_lines(shapes: &mut Vec<Shape>, area: Area, columns: u8) {
    const GAP: f32 = 8.0;
    let pitch = (area.width + GAP) / f32::from(columns);
    for row in 1..=(area.height / WRITING_HEIGHT) as u8 {
        let y = area.top + f32::from(row) * WRITING_HEIGHT;
        for left in (0..columns).map(|column| area.left + f32::from(column) * pitch) {
            shapes.push(Shape::horizontal(left, left + pitch - GAP, y, RULED));
        }
    }
}
