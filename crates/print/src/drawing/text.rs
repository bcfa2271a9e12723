//! Measuring, wrapping and placing text.

use std::sync::Arc;

use tiny_skia::Transform;

use super::{BLACK, Colour, Font, Lettering, Point, Shape, UNITS_PER_EM};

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
    /// It runs from top to bottom, as on the spine of a book.
    pub is_turned: bool,
}

#[derive(Clone, Debug)]
pub struct Text {
    pub lettering: Arc<Lettering>,
    /// The left end of its baseline.
    pub at: Point,
    pub style: Style,
}

impl Text {
    /// Gives the length on the page of one of the font's units.
    pub fn scale(&self) -> f32 {
        self.style.size / UNITS_PER_EM
    }

    /// Gives the quarter turn about its beginning, if it has one.
    pub fn turning(&self) -> Option<Transform> {
        let (x, y) = self.at;
        self.style.is_turned.then(|| Transform::from_row(0.0, 1.0, -1.0, 0.0, x + y, y - x))
    }

    pub fn width(&self) -> f32 {
        self.lettering.width as f32 * self.scale()
    }
}

impl Style {
    pub const fn regular(size: f32) -> Self {
        Self { font: Font::Regular, size, colour: BLACK, anchor: Anchor::Start, is_turned: false }
    }

    pub const fn bold(size: f32) -> Self {
        Self { font: Font::Bold, ..Self::regular(size) }
    }

    pub const fn coloured(self, colour: Colour) -> Self {
        Self { colour, ..self }
    }

    pub const fn anchored(self, anchor: Anchor) -> Self {
        Self { anchor, ..self }
    }

    pub fn width(self, words: &str) -> f32 {
        self.font.letter(words).width as f32 / UNITS_PER_EM * self.size
    }

    /// The distance from one baseline to the next.
    pub const fn leading(self) -> f32 {
        self.size * 1.35
    }

    /// Makes it smaller, if `words` would be wider than `width`.
    pub fn fitted(self, words: &str, width: f32) -> Self {
        Self { size: self.size * (width / self.width(words)).min(1.0), ..self }
    }

    pub fn write(self, words: &str, at: Point) -> Shape {
        let mut text = Text { lettering: self.font.letter(words), at, style: self };
        text.at.0 -= match self.anchor {
            Anchor::Start => 0.0,
            Anchor::Middle => text.width() / 2.0,
            Anchor::End => text.width(),
        };
        Shape::Text(text)
    }

    pub fn write_within(self, words: &str, at: Point, width: f32) -> Shape {
        self.fitted(words, width).write(words, at)
    }

    /// For digits and capitals, whose middle is a little over a third of the size above the baseline.
    pub fn centre(self, words: &str, (x, y): Point) -> Shape {
        self.anchored(Anchor::Middle).write(words, (x, y + 0.365 * self.size))
    }

    /// Breaks at spaces, and within a word only if no line could hold it.
    pub fn wrap(self, words: &str, width: f32) -> Vec<String> {
        let mut lines: Vec<String> = Vec::new();
        for word in words.split(' ') {
            match lines.last_mut() {
                Some(line) if self.width(&format!("{line} {word}")) <= width => {
                    line.extend([" ", word]);
                }
                _ => lines.extend(self.pieces(word, width)),
            }
        }
        lines
    }

    fn pieces(self, mut word: &str, width: f32) -> Vec<String> {
        let mut pieces = Vec::new();
        while self.width(word) > width + 0.01 {
            let ends = word.char_indices().skip(1).map(|(end, _)| end);
            let Some(end) = ends.take_while(|&end| self.width(&word[..end]) <= width).last() else {
                break;
            };
            pieces.push(word[..end].to_owned());
            word = &word[end..];
        }
        pieces.push(word.to_owned());
        pieces
    }
}
