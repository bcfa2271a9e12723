//! What a page is made of. Lengths are in points, from the top left corner.

use crate::text::Text;

pub type Point = (f32, f32);

/// `0xRRGGBB`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Colour(pub u32);

pub const BLACK: Colour = Colour(0x000000);
pub const DARK_GREY: Colour = Colour(0x444444);
pub const GREY: Colour = Colour(0x999999);
pub const WHITE: Colour = Colour(0xffffff);

#[derive(Clone, Copy, Debug)]
pub struct Area {
    pub left: f32,
    pub top: f32,
    pub width: f32,
    pub height: f32,
}

impl Area {
    pub fn right(self) -> f32 {
        self.left + self.width
    }

    pub fn bottom(self) -> f32 {
        self.top + self.height
    }

    /// The part from `top` down.
    pub fn below(self, top: f32) -> Self {
        Self { top, height: self.bottom() - top, ..self }
    }

    /// The part from `left` on.
    pub fn right_of(self, left: f32) -> Self {
        Self { left, width: self.right() - left, ..self }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Paint {
    pub fill: Option<Colour>,
    /// With its thickness.
    pub stroke: Option<(Colour, f32)>,
}

impl Paint {
    pub const fn fill(colour: Colour) -> Self {
        Self { fill: Some(colour), stroke: None }
    }

    pub const fn stroke(colour: Colour, thickness: f32) -> Self {
        Self { fill: None, stroke: Some((colour, thickness)) }
    }

    pub const fn outlined(self, colour: Colour, thickness: f32) -> Self {
        Self { stroke: Some((colour, thickness)), ..self }
    }
}

#[derive(Clone, Debug)]
pub enum Shape {
    Rectangle(Area, Paint),
    Circle { centre: Point, radius: f32, paint: Paint },
    Line(Point, Point, Paint),
    Text(Text),
}

impl Shape {
    pub fn horizontal(left: f32, right: f32, y: f32, paint: Paint) -> Self {
        Self::Line((left, y), (right, y), paint)
    }
}

/// A page or an image. Later shapes cover earlier ones.
#[derive(Clone, Debug)]
pub struct Drawing {
    pub width: f32,
    pub height: f32,
    pub background: Colour,
    pub shapes: Vec<Shape>,
}

/// Finer than any printer, and it keeps files short.
pub fn rounded(length: f32) -> f32 {
    (length * 100.0).round() / 100.0
}
