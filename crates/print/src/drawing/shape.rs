//! Shapes and their paint.

use serde::{Deserialize, Serialize};

use super::{Picture, Text};

pub type Point = (f32, f32);

/// `0xRRGGBB`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Colour(pub u32);

impl Colour {
    pub fn channels(self) -> [u8; 3] {
        let [_, red, green, blue] = self.0.to_be_bytes();
        [red, green, blue]
    }

    /// The grey that looks as light, from 0 to 255, by the weights of ITU-R BT.601.
    pub(crate) fn lightness(self) -> u8 {
        let [red, green, blue] = self.channels().map(u32::from);
        ((299 * red + 587 * green + 114 * blue) / 1000) as u8
    }
}

pub const BLACK: Colour = Colour(0x000000);
pub const DARK_GREY: Colour = Colour(0x444444);
pub const GREY: Colour = Colour(0x999999);
pub const WHITE: Colour = Colour(0xffffff);
/// These three are Okabe and Ito's colours, which stay apart for colour-blind readers.
pub const BLUE: Colour = Colour(0x0072b2);
pub const GREEN: Colour = Colour(0x009e73);
pub const ORANGE: Colour = Colour(0xd55e00);

#[derive(Clone, Copy, Debug)]
pub struct Area {
    pub left: f32,
    pub top: f32,
    pub width: f32,
    pub height: f32,
}

impl Area {
    pub const fn square((left, top): Point, side: f32) -> Self {
        Self { left, top, width: side, height: side }
    }

    pub fn right(self) -> f32 {
        self.left + self.width
    }

    pub fn bottom(self) -> f32 {
        self.top + self.height
    }

    pub fn inset(self, by: f32) -> Self {
        let (width, height) = (self.width - 2.0 * by, self.height - 2.0 * by);
        Self { left: self.left + by, top: self.top + by, width, height }
    }

    /// The part from `top` down.
    pub fn below(self, top: f32) -> Self {
        Self { top, height: self.bottom() - top, ..self }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Paint {
    pub fill: Option<Colour>,
    /// The outline has this colour and this thickness.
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
    Circle {
        centre: Point,
        radius: f32,
        paint: Paint,
    },
    Line(Point, Point, Paint),
    /// The polygons are painted as one, so that no seam shows where two of them meet.
    Polygons(Vec<Vec<Point>>, Paint),
    Text(Text),
    Picture(Area, Picture),
    /// A link is invisible. In a PDF, a click on its area opens the address.
    Link(Area, String),
}

impl Shape {
    pub fn horizontal(left: f32, right: f32, y: f32, paint: Paint) -> Self {
        Self::Line((left, y), (right, y), paint)
    }

    pub fn right(&self) -> f32 {
        match self {
            Self::Rectangle(area, _) | Self::Picture(area, _) | Self::Link(area, _) => area.right(),
            Self::Circle { centre, radius, .. } => centre.0 + radius,
            Self::Line(from, to, _) => from.0.max(to.0),
            Self::Polygons(polygons, _) => {
                polygons.iter().flatten().map(|point| point.0).fold(f32::MIN, f32::max)
            }
            Self::Text(text) => text.at.0 + text.width(),
        }
    }

    pub fn moved(mut self, (across, down): Point) -> Self {
        let shift = |point: &mut Point| *point = (point.0 + across, point.1 + down);
        match &mut self {
            Self::Rectangle(area, _) | Self::Picture(area, _) | Self::Link(area, _) => {
                area.left += across;
                area.top += down;
            }
            Self::Circle { centre, .. } => shift(centre),
            Self::Line(from, to, _) => [from, to].into_iter().for_each(shift),
            Self::Polygons(polygons, _) => polygons.iter_mut().flatten().for_each(shift),
            Self::Text(text) => shift(&mut text.at),
        }
        self
    }
}
