//! What a page is made of. Lengths are in points, from the top left corner.

mod font;
mod path;
mod picture;
mod shape;
mod text;

pub use font::{Font, Glyph, Lettering, UNITS_PER_EM};
pub use picture::Picture;
pub use shape::{
    Area, BLACK, BLUE, Colour, DARK_GREY, GREEN, GREY, ORANGE, Paint, Point, Shape, WHITE,
};
pub use text::{Anchor, Style, Text};

/// A page or an image. Later shapes cover earlier ones.
#[derive(Clone, Debug)]
pub struct Drawing {
    pub width: f32,
    pub height: f32,
    /// It prints this many times larger than it is drawn.
    pub zoom: f32,
    pub background: Colour,
    pub shapes: Vec<Shape>,
}

impl Drawing {
    pub fn new((width, height): Point, shapes: Vec<Shape>) -> Self {
        Self { width, height, zoom: 1.0, background: WHITE, shapes }
    }

    pub fn printed_size(&self) -> (f32, f32) {
        (self.width * self.zoom, self.height * self.zoom)
    }

    pub fn texts(&self) -> impl Iterator<Item = &Text> {
        self.shapes.iter().filter_map(|shape| match shape {
            Shape::Text(text) => Some(text),
            _ => None,
        })
    }
}

/// A part of a page that is drawn from the origin, so that it can be measured before it is placed.
#[derive(Clone, Debug, Default)]
pub struct Block {
    pub height: f32,
    pub shapes: Vec<Shape>,
}

impl Block {
    pub fn blank(height: f32) -> Self {
        Self { height, shapes: Vec::new() }
    }

    pub fn at(self, corner: Point) -> impl Iterator<Item = Shape> {
        self.shapes.into_iter().map(move |shape| shape.moved(corner))
    }

    /// Adds another block underneath.
    pub fn append(&mut self, below: Self) {
        let top = self.height;
        self.height += below.height;
        self.shapes.extend(below.at((0.0, top)));
    }

    /// Adds a paragraph underneath, between two distances from the left.
    pub fn paragraph(&mut self, style: Style, words: &str, left: f32, right: f32) {
        let x = match style.anchor {
            Anchor::Start => left,
            Anchor::Middle => left.midpoint(right),
            Anchor::End => right,
        };
        for line in style.wrap(words, right - left) {
            self.shapes.push(style.write(&line, (x, self.height + style.size)));
            self.height += style.leading();
        }
    }
}

impl FromIterator<Self> for Block {
    fn from_iter<I: IntoIterator<Item = Self>>(blocks: I) -> Self {
        let mut stack = Self::default();
        blocks.into_iter().for_each(|block| stack.append(block));
        stack
    }
}
