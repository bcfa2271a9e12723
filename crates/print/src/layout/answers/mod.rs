//! Each puzzle's answer, drawn, flowing down the pages.

mod hip;
pub mod list;
mod mathrix;

use hiptrix_play::{Frame, Start};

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
    Ok(flow(
        std::iter::once(vec![legend(items, "legend", width, brand)?, rule(width)]).chain(entries),
        height,
    ))
}

fn rule(width: f32) -> Block {
    let line = Shape::horizontal(0.0, width, 0.0, Paint::stroke(GREY, 0.5));
    Block { height: PADDING, shapes: vec![line] }
}

/// Draws an answer as rows, between which a page may break. It ends with a little space.
pub fn rows(item: &Item, width: f32, brand: &Brand) -> Result<Vec<Block>, Error> {
    let frames = frames(item, brand)?;
    Ok(match item.start {
        Start::Hip(_) => hip::rows(frames, &item.line, width, &brand.words),
        Start::Mathrix(..) => mathrix::rows(&item.start, &frames, width),
    })
}

fn frames(item: &Item, brand: &Brand) -> Result<Vec<Frame>, Error> {
    let mut frames = item.frames()?;
    for frame in &mut frames {
        frame.caption = brand.words.in_signs(&frame.caption);
    }
    Ok(frames)
}

/// Each game has a phrase of the given kind, which says how to read its answers.
fn legend(items: &[Item], kind: &str, width: f32, brand: &Brand) -> Result<Block, Error> {
    let mut legend = Block::default();
    legend.paragraph(NOTE, &brand.words.say("print-many-answers"), 0.0, width);
    for start in first_starts(items) {
        let how_to_read = brand.words.say(format!("print-{}-{kind}", start.game()));
        legend.paragraph(NOTE, &how_to_read, 0.0, width);
    }
    for item in items.iter().filter(|item| item.start.rules().is_some()) {
        if item.frames()?.iter().any(|frame| frame.is_discovery) {
            legend.paragraph(NOTE, &brand.words.say("print-discovery-legend"), 0.0, width);
            break;
        }
    }
    Ok(Block { height: legend.height + PADDING, ..legend })
}
