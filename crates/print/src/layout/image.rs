//! One puzzle or one answer by itself, for a page that someone else lays out.

use super::answers;
use crate::diagram::board::picture;
use crate::diagram::code::{QUIET_ZONE, QrCode};
use crate::drawing::{Block, Drawing, Shape, WHITE};
use crate::{Error, Item};

/// A cell is a centimetre wide.
const CELL: f32 = 28.35;
const WIDEST_ANSWER: f32 = 500.0;
const BORDER: f32 = 8.0;

pub fn board(item: &Item) -> Drawing {
    let mut image = Drawing { background: WHITE, ..picture(&item.start, CELL) };
    if let Some(code) = item.link.as_deref().map(QrCode::new) {
        image.height = image.height.max(code.side() + 2.0 * QUIET_ZONE);
        image.shapes.extend(code.draw((image.width, (image.height - code.side()) / 2.0)));
        image.width += code.clearance();
    }
    image
}

pub fn answer(item: &Item) -> Result<Drawing, Error> {
    let answer = Block::from_iter(answers::rows(item, WIDEST_ANSWER)?);
    let width = answer.shapes.iter().map(Shape::right).fold(0.0, f32::max) + 2.0 * BORDER;
    Ok(Drawing::new((width, answer.height + BORDER), answer.at((BORDER, BORDER)).collect()))
}
