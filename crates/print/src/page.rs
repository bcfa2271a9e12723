//! What every page has: margins, a title, the credit and a number.

use crate::font::Font;
use crate::shape::{Area, BLACK, DARK_GREY, Drawing, Paint, Shape, WHITE};
use crate::text::{Anchor, Style};
use crate::{Item, Paper, Sheet, answer_key, worksheet};

/// The space between two puzzles that stand side by side.
pub const GUTTER: f32 = 24.0;

const MARGIN: f32 = 40.0;
const HEADER: f32 = 34.0;
const FOOTER: f32 = 20.0;
const CREDIT: &str = "Hip Solitaire is by Mark Thompson. The Mathrix is by Clark D. Rodeffer.";

pub fn pages(sheet: Sheet, items: &[Item], paper: Paper) -> Vec<Drawing> {
    let (width, height) = match paper {
        Paper::A4 => (595.28, 841.89),
        Paper::Letter => (612.0, 792.0),
    };
    let inside = Area {
        left: MARGIN,
        top: MARGIN,
        width: width - 2.0 * MARGIN,
        height: height - 2.0 * MARGIN,
    };
    let body = Area { top: inside.top + HEADER, height: inside.height - HEADER - FOOTER, ..inside };
    let bodies = match sheet {
        _ if items.is_empty() => {
            let style = Style::new(Font::Regular, 10.0);
            vec![vec![style.write("There are no puzzles.", (body.left, body.top + style.size))]]
        }
        Sheet::Worksheet => worksheet::bodies(items, body),
        Sheet::AnswerKey => answer_key::bodies(items, body),
    };
    let count = bodies.len();
    let page = |(body, number)| {
        let shapes = [header(sheet, inside), body, footer(number, count, inside)].concat();
        Drawing { width, height, background: WHITE, shapes }
    };
    bodies.into_iter().zip(1..).map(page).collect()
}

fn header(sheet: Sheet, inside: Area) -> Vec<Shape> {
    let baseline = inside.top + 16.0;
    let mut shapes = vec![
        Style::new(Font::Bold, 18.0).write(sheet.title(), (inside.left, baseline)),
        Shape::horizontal(inside.left, inside.right(), baseline + 9.0, Paint::stroke(BLACK, 1.2)),
    ];
    if sheet == Sheet::Worksheet {
        let left = inside.right() - 210.0;
        let label = Style::new(Font::Regular, 10.0).anchored(Anchor::End);
        shapes.push(label.write("Name", (left - 5.0, baseline)));
        shapes.push(Shape::horizontal(
            left,
            inside.right(),
            baseline + 1.0,
            Paint::stroke(DARK_GREY, 0.5),
        ));
    }
    shapes
}

fn footer(number: usize, count: usize, inside: Area) -> Vec<Shape> {
    let style = Style::new(Font::Regular, 8.0).coloured(DARK_GREY);
    let baseline = inside.bottom() - 2.0;
    let place = format!("Page {number} of {count}");
    vec![
        style.write(CREDIT, (inside.left, baseline)),
        style.anchored(Anchor::End).write(&place, (inside.right(), baseline)),
    ]
}
