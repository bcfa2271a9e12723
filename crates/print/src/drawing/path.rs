//! Shapes as lines and curves, for the formats that have no circles or rectangles.

use tiny_skia::{Path, PathBuilder, Transform};

use super::{Paint, Point, Shape, Text};

impl Shape {
    /// Gives `None` if it has none, as with a picture, a link or a space.
    pub fn path(&self) -> Option<(Path, Paint)> {
        let mut path = PathBuilder::new();
        let paint = match *self {
            Self::Rectangle(area, paint) => {
                let (left, top, right, bottom) = (area.left, area.top, area.right(), area.bottom());
                polygon(&mut path, &[(left, top), (right, top), (right, bottom), (left, bottom)]);
                paint
            }
            Self::Circle { centre, radius, paint } => {
                circle(&mut path, centre, radius);
                paint
            }
            Self::Line(from, to, paint) => {
                path.move_to(from.0, from.1);
                path.line_to(to.0, to.1);
                paint
            }
            Self::Polygons(ref polygons, paint) => {
                polygons.iter().for_each(|corners| polygon(&mut path, corners));
                paint
            }
            Self::Text(ref text) => {
                glyphs(&mut path, text);
                Paint::fill(text.style.colour)
            }
            Self::Picture(..) | Self::Link(..) => return None,
        };
        Some((path.finish()?, paint))
    }
}

fn polygon(path: &mut PathBuilder, corners: &[Point]) {
    path.move_to(corners[0].0, corners[0].1);
    corners[1..].iter().for_each(|&(x, y)| path.line_to(x, y));
    path.close();
}

/// With handles of this length, four curves are within 0.03% of a circle.
fn circle(path: &mut PathBuilder, (x, y): Point, radius: f32) {
    let handle = 0.5523 * radius;
    path.move_to(x + radius, y);
    path.cubic_to(x + radius, y + handle, x + handle, y + radius, x, y + radius);
    path.cubic_to(x - handle, y + radius, x - radius, y + handle, x - radius, y);
    path.cubic_to(x - radius, y - handle, x - handle, y - radius, x, y - radius);
    path.cubic_to(x + handle, y - radius, x + radius, y - handle, x + radius, y);
    path.close();
}

fn glyphs(path: &mut PathBuilder, text: &Text) {
    // A font's y axis points up.
    let line = Transform::from_row(text.scale(), 0.0, 0.0, -text.scale(), text.at.0, text.at.1);
    let line = line.post_concat(text.turning().unwrap_or_default());
    for glyph in &text.lettering.glyphs {
        let placing = line.pre_translate(glyph.at.0 as f32, glyph.at.1 as f32);
        let outline = text.style.font.outline(glyph.id);
        if let Some(placed) = outline.and_then(|outline| outline.transform(placing)) {
            path.push_path(&placed);
        }
    }
}
