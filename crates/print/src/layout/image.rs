//! One puzzle or one answer by itself, for a page that someone else lays out.

use super::answers;
use crate::diagram::board::picture;
use crate::diagram::code::{QUIET_ZONE, QrCode};
use crate::drawing::{Block, Drawing, Shape, WHITE};
use crate::{Brand, Document, Error, Item, check_link};

/// A cell is a centimetre wide.
const CELL: f32 = 28.35;
const BORDER: f32 = 8.0;

impl Document {
    /// An item's board, and nothing else but its QR code.
    pub fn board(item: &Item, brand: &Brand) -> Result<Self, Error> {
        check_link(item)?;
        let mut image =
            Drawing { background: WHITE, ..picture(&item.start, CELL, &brand.palette()) };
        if let Some(code) = item.link.as_deref().map(QrCode::new) {
            image.height = image.height.max(code.side() + 2.0 * QUIET_ZONE);
            image.shapes.extend(code.draw((image.width, (image.height - code.side()) / 2.0)));
            image.width += code.clearance();
        }
        Self::single(item, image, brand)
    }

    /// An item's answer, and nothing else. It is at most so many points wide.
    pub fn answer(item: &Item, widest: f32, brand: &Brand) -> Result<Self, Error> {
        let answer = Block::from_iter(answers::rows(item, widest - 2.0 * BORDER, brand)?);
        let width = answer.shapes.iter().map(Shape::right).fold(0.0, f32::max) + 2.0 * BORDER;
        let size = (width, answer.height + BORDER);
        Self::single(item, Drawing::new(size, answer.at((BORDER, BORDER)).collect()), brand)
    }

    fn single(item: &Item, page: Drawing, brand: &Brand) -> Result<Self, Error> {
        let title = brand.game_name(item.start.game());
        Self::of(title, vec![page]).if_printable()
    }
}
