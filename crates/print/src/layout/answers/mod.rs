//! Each puzzle's answer, drawn, flowing down the pages.

mod hip;
mod mathrix;

use hiptrix_play::{Puzzle, Start};

use super::sheet::flow;
use super::{first_starts, heading};
use crate::diagram::board::Palette;
use crate::drawing::{Block, GREY, Paint, Shape, Style};
use crate::{Brand, Error, Item};

const NOTE: Style = Style::regular(8.5);
const PADDING: f32 = 7.0;

pub fn bodies(
    items: &[Item],
    (width, height): (f32, f32),
    palette: &Palette,
    brand: &Brand,
) -> Result<Vec<Block>, Error> {
    let entry = |(item, number)| {
        let mut rows = rows(item, width, brand)?;
        // A heading never ends a page, and a rule never begins one.
        rows[0] = Block::from_iter([
            heading::block(number, item, width, palette, brand),
            rows[0].clone(),
        ]);
        rows.last_mut().expect("an answer has a row").append(rule(width));
        Ok(rows)
    };
    let entries = items.iter().zip(1..).map(entry).collect::<Result<Vec<_>, Error>>()?;
    Ok(flow(std::iter::once(vec![legend(items, width, brand), rule(width)]).chain(entries), height))
}

fn rule(width: f32) -> Block {
    let line = Shape::horizontal(0.0, width, 0.0, Paint::stroke(GREY, 0.5));
    Block { height: PADDING, shapes: vec![line] }
}

/// Draws an answer as rows, between which a page may break. It ends with a little space.
pub fn rows(item: &Item, width: f32, brand: &Brand) -> Result<Vec<Block>, Error> {
    let mut frames = Puzzle::from_start(&item.start)
        .and_then(|puzzle| puzzle.frames(&item.line.join("\n")))
        .map_err(|cause| Error::BadLine { start: item.start.clone(), cause: cause.into() })?;
    for frame in &mut frames {
        frame.caption = brand.words.in_signs(&frame.caption);
    }
    Ok(match item.start {
        Start::Hip(_) => hip::rows(frames, &item.line, width, &brand.words),
        Start::Mathrix(..) => mathrix::rows(&item.start, &frames, width),
    })
}

fn legend(items: &[Item], width: f32, brand: &Brand) -> Block {
    let mut legend = Block::default();
    legend.paragraph(NOTE, &brand.words.say("print-many-answers"), 0.0, width);
    for start in first_starts(items) {
        let how_to_read = brand.words.say(format!("print-{}-legend", start.game()));
        legend.paragraph(NOTE, &how_to_read, 0.0, width);
    }
    Block { height: legend.height + PADDING, ..legend }
}
