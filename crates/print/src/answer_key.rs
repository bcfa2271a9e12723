//! Small diagrams with their lines, flowing down the pages.

use hiptrix_play::Start;

use crate::board::{BoardFigure, PRINT};
use crate::font::Font;
use crate::page::GUTTER;
use crate::shape::{Area, DARK_GREY, GREY, Paint, Shape};
use crate::text::{Anchor, Style};
use crate::{Item, heading};

const NOTE: &str = "Any legal line wins if it leaves three Hip pieces or one Mathrix coin, so a pupil's \
    answer may differ from the one here. A Hip move names the cells that a piece steps from and to. \
    A Mathrix move is an equation and, in square brackets, the coin removed.";

const MOVE: Style = Style::new(Font::Regular, 9.0);
const NUMBER: Style = Style::new(Font::Regular, 7.5).coloured(DARK_GREY).anchored(Anchor::End);
const NUMBER_WIDTH: f32 = 22.0;
const DIAGRAM_WIDTH: f32 = 100.0;
const DIAGRAM_HEIGHT: f32 = 80.0;
const PADDING: f32 = 5.0;
/// A column is as deep as the diagram before another is begun.
const LEAST_DEPTH: usize = (DIAGRAM_HEIGHT / MOVE.leading()) as usize;

/// A move, or a part of one that is too wide. Only its first part is numbered.
#[derive(Clone)]
struct Row {
    number: Option<usize>,
    words: String,
}

/// One puzzle's answer, or as much of it as a page holds.
struct Entry<'a> {
    number: usize,
    item: &'a Item,
    width: f32,
    rows: Vec<Row>,
    columns: usize,
}

pub fn bodies(items: &[Item], body: Area) -> Vec<Vec<Shape>> {
    let mut note = Vec::new();
    let room = MOVE.paragraph(&mut note, NOTE, body);
    let room = room.below(room.top + PADDING);

    let mut pages = Vec::new();
    let mut shapes = note.clone();
    let mut left = room.left;
    let mut top = room.top;
    let mut bottom = room.top;
    for entry in items.iter().zip(1..).flat_map(|(item, number)| entries(number, item, room)) {
        let width = entry.width;
        let height = entry.height();
        // The slack keeps rounding from parting two halves.
        if left + width > room.right() + 0.01 {
            left = room.left;
            top = bottom;
        }
        if top + height > room.bottom() {
            pages.push(std::mem::replace(&mut shapes, note.clone()));
            left = room.left;
            top = room.top;
            bottom = room.top;
        }
        entry.draw(&mut shapes, Area { left, top, width, height });
        left = left + width + GUTTER;
        bottom = bottom.max(top + height);
    }
    pages.push(shapes);
    pages
}

fn entries(number: usize, item: &Item, room: Area) -> Vec<Entry<'_>> {
    let width = match item.start {
        Start::Hip(_) => (room.width - GUTTER) / 2.0,
        Start::Mathrix(..) => room.width,
    };
    let mut rows = Vec::new();
    for (words, number) in item.line.iter().zip(1..) {
        let mut number = Some(number);
        let parts = MOVE.wrap(words, width - DIAGRAM_WIDTH - NUMBER_WIDTH);
        rows.extend(parts.into_iter().map(|words| Row { number: number.take(), words }));
    }
    if rows.is_empty() {
        rows.push(Row { number: None, words: "No line is given.".to_owned() });
    }
    let widest = rows.iter().map(|row| MOVE.width(&row.words)).fold(0.0, f32::max);
    let columns = (((width - DIAGRAM_WIDTH) / (NUMBER_WIDTH + widest)) as usize).clamp(1, 4);
    let deepest = ((room.height - heading::HEIGHT - 2.0 * PADDING) / MOVE.leading()) as usize;
    let entry = |rows: &[Row]| Entry { number, item, width, rows: rows.to_vec(), columns };
    rows.chunks(columns * deepest).map(entry).collect()
}

impl Entry<'_> {
    fn depth(&self) -> usize {
        self.rows.len().div_ceil(self.columns).max(LEAST_DEPTH)
    }

    fn height(&self) -> f32 {
        heading::HEIGHT + DIAGRAM_HEIGHT.max(self.depth() as f32 * MOVE.leading()) + 2.0 * PADDING
    }

    fn draw(&self, shapes: &mut Vec<Shape>, area: Area) {
        shapes.push(Shape::horizontal(area.left, area.right(), area.top, Paint::stroke(GREY, 0.5)));
        let area = heading::draw(shapes, self.number, self.item, area.below(area.top + PADDING));

        let diagram = Area { width: DIAGRAM_WIDTH, height: DIAGRAM_HEIGHT, ..area };
        BoardFigure::fit(&self.item.start, diagram, 16.0).draw(shapes, &self.item.start, &PRINT);

        let moves = area.right_of(diagram.right());
        let pitch = moves.width / self.columns as f32;
        for (place, row) in self.rows.iter().enumerate() {
            let x = moves.left + (place / self.depth()) as f32 * pitch + NUMBER_WIDTH;
            let y = moves.top + (place % self.depth()) as f32 * MOVE.leading() + MOVE.size;
            shapes
                .extend(row.number.map(|number| NUMBER.write(&format!("{number}."), (x - 4.0, y))));
            shapes.push(MOVE.write(&row.words, (x, y)));
        }
    }
}
