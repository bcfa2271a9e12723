//! What a printer of books demands of a page. The figures are those that Amazon's KDP publishes for
//! paperbacks in black ink on white paper.

use crate::drawing::{BLACK, Colour, Drawing, Paint, Shape, WHITE};
use crate::paper::POINTS_PER_INCH;
use crate::{Document, Error};

pub const SMALLEST_TYPE: f32 = 7.0;
const THINNEST_LINE: f32 = 0.75;
/// A fill needs at least a tenth of the ink.
const LIGHTEST_FILL: u8 = 229;
pub const FEWEST_PAGES: usize = 24;
/// Every size of paper may have this many.
pub const MOST_PAGES: usize = 590;
/// The inner margin, which is enough for up to 700 pages.
pub const GUTTER: f32 = 0.75 * POINTS_PER_INCH;
/// A cover reaches this far beyond each edge that is cut.
pub const BLEED: f32 = 0.125 * POINTS_PER_INCH;
pub const SPINE_PER_PAGE: f32 = 0.002252 * POINTS_PER_INCH;
/// Words on a spine keep this far from its folds.
pub const SPINE_MARGIN: f32 = 0.0625 * POINTS_PER_INCH;
/// The press puts its bar code in this much of the foot of the back cover.
pub const BAR_CODE_HEIGHT: f32 = 1.5 * POINTS_PER_INCH;

impl Document {
    /// Thickens the lines and drops the links. Type cannot be enlarged once it is set, so it is checked.
    pub(crate) fn for_press(title: String, mut pages: Vec<Drawing>) -> Result<Self, Error> {
        for page in &mut pages {
            if let Some(text) = page.texts().find(|text| text.style.size < SMALLEST_TYPE) {
                return Err(Error::TypeTooSmall(text.lettering.words.clone()));
            }
            page.shapes.retain(|shape| !matches!(shape, Shape::Link(..)));
            for (_, thickness) in paints(page).filter_map(|paint| paint.stroke.as_mut()) {
                *thickness = thickness.max(THINNEST_LINE);
            }
        }
        Ok(Self { is_for_press: true, ..Self::of(title, pages) })
    }
}

/// Grey type would be printed as dots, so it becomes black.
pub fn in_black_ink(mut page: Drawing) -> Drawing {
    let grey = |colour: &mut Colour| {
        if *colour != WHITE {
            *colour = Colour(0x010101 * u32::from(colour.lightness().min(LIGHTEST_FILL)));
        }
    };
    for Paint { fill, stroke } in paints(&mut page) {
        fill.iter_mut().chain(stroke.iter_mut().map(|(colour, _)| colour)).for_each(grey);
    }
    for shape in &mut page.shapes {
        match shape {
            Shape::Text(text) if text.style.colour != WHITE => text.style.colour = BLACK,
            Shape::Picture(_, picture) => *picture = picture.in_grey(),
            _ => {}
        }
    }
    page
}

fn paints(page: &mut Drawing) -> impl Iterator<Item = &mut Paint> {
    page.shapes.iter_mut().filter_map(|shape| match shape {
        Shape::Rectangle(_, paint)
        | Shape::Circle { paint, .. }
        | Shape::Line(_, _, paint)
        | Shape::Polygons(_, paint) => Some(paint),
        Shape::Text(_) | Shape::Picture(..) | Shape::Link(..) => None,
    })
}
