//! Measuring, wrapping and placing text.

use crate::font::{Font, printable};
use crate::shape::{Area, BLACK, Colour, Point, Shape};

/// Which part of a text stands at its point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Anchor {
    Start,
    Middle,
    End,
}

#[derive(Clone, Copy, Debug)]
pub struct Style {
    pub font: Font,
    pub size: f32,
    pub colour: Colour,
    pub anchor: Anchor,
}

/// One line, of printable characters only.
#[derive(Clone, Debug)]
pub struct Text {
    pub words: String,
    /// On the baseline.
    pub at: Point,
    pub style: Style,
}

impl Text {
    pub fn left(&self) -> f32 {
        match self.style.anchor {
            Anchor::Start => self.at.0,
            Anchor::Middle => self.at.0 - self.style.width(&self.words) / 2.0,
            Anchor::End => self.at.0 - self.style.width(&self.words),
        }
    }
}

impl Style {
    pub const fn new(font: Font, size: f32) -> Self {
        Self { font, size, colour: BLACK, anchor: Anchor::Start }
    }

    pub const fn coloured(self, colour: Colour) -> Self {
        Self { colour, ..self }
    }

    pub const fn anchored(self, anchor: Anchor) -> Self {
        Self { anchor, ..self }
    }

    pub fn width(self, words: &str) -> f32 {
        words.chars().map(|c| f32::from(self.font.advance(c))).sum::<f32>() * self.size / 1000.0
    }

    /// From one baseline to the next.
    pub const fn leading(self) -> f32 {
        self.size * 1.3
    }

    /// Smaller, if `words` would be wider than `width`.
    pub fn fitted(self, words: &str, width: f32) -> Self {
        Self { size: self.size * (width / self.width(words)).min(1.0), ..self }
    }

    pub fn write(self, words: &str, at: Point) -> Shape {
        Shape::Text(Text { words: printable(words), at, style: self })
    }

    /// For digits and capitals, whose middle is a little over a third of the size above the baseline.
    pub fn centre(self, words: &str, (x, y): Point) -> Shape {
        self.anchored(Anchor::Middle).write(words, (x, y + 0.35 * self.size))
    }

    /// Breaks at spaces, and inside a word only if it is wider than a line.
    pub fn wrap(self, words: &str, width: f32) -> Vec<String> {
        let mut lines = Vec::new();
        let mut line = String::new();
        for c in words.chars() {
            line.push(c);
            if c != ' ' && self.width(&line) > width {
                let cut = line.rfind(' ').map_or(line.len() - c.len_utf8(), |space| space + 1);
                let rest = line.split_off(cut);
                lines.push(line.trim_end().to_owned());
                line = rest;
            }
        }
        lines.push(line);
        lines
    }

    /// Writes from the top of `area`, and returns what is left of it.
    pub fn paragraph(self, shapes: &mut Vec<Shape>, words: &str, mut area: Area) -> Area {
        for line in self.wrap(words, area.width) {
            shapes.push(self.write(&line, (area.left, area.top + self.size)));
            area = area.below(area.top + self.leading());
        }
        area
    }
}
