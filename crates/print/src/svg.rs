//! Drawings as SVG. Only presentation attributes are used, which a content security policy allows.

use std::fmt::{self, Display, Formatter};

use crate::font::Font;
use crate::shape::{Colour, Drawing, Paint, Shape, rounded};
use crate::text::{Anchor, Text};

const SANS: &str = "Helvetica, Arial, 'Liberation Sans', sans-serif";
const MONO: &str = "'Courier New', 'Liberation Mono', Courier, monospace";

/// Sized in pixels.
pub fn image(title: &str, drawing: &Drawing) -> String {
    root(title, (drawing.width, drawing.height), "", &drawing.to_string())
}

/// Sized in points, so that it prints as large as the PDF.
pub fn document(title: &str, pages: &[Drawing]) -> String {
    let mut body = String::new();
    let mut width = 0.0;
    let mut height = 0.0;
    for (page, earlier) in pages.iter().zip(0u32..) {
        // A running sum would drift over hundreds of pages.
        let top = earlier as f32 * page.height;
        body += &format!("<g transform=\"translate(0 {})\">\n{page}</g>\n", rounded(top));
        width = page.width;
        height = top + page.height;
    }
    root(title, (width, height), "pt", &body)
}

fn root(title: &str, (width, height): (f32, f32), unit: &str, body: &str) -> String {
    let width = rounded(width);
    let height = rounded(height);
    let title = escaped(title);
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}{unit}\" height=\"{height}{unit}\" \
         viewBox=\"0 0 {width} {height}\" font-family=\"{SANS}\">\n<title>{title}</title>\n{body}</svg>\n"
    )
}

/// For an element's content. No text goes into an attribute.
fn escaped(words: &str) -> String {
    words.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

impl Display for Drawing {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let size = [("width", self.width), ("height", self.height)];
        element(f, "rect", &size, Paint::fill(self.background))?;
        self.shapes.iter().try_for_each(|shape| match *shape {
            Shape::Rectangle(area, paint) => {
                let lengths = [
                    ("x", area.left),
                    ("y", area.top),
                    ("width", area.width),
                    ("height", area.height),
                ];
                element(f, "rect", &lengths, paint)
            }
            Shape::Circle { centre: (x, y), radius, paint } => {
                element(f, "circle", &[("cx", x), ("cy", y), ("r", radius)], paint)
            }
            Shape::Line((x1, y1), (x2, y2), paint) => {
                element(f, "line", &[("x1", x1), ("y1", y1), ("x2", x2), ("y2", y2)], paint)
            }
            Shape::Text(ref words) => text(f, words),
        })
    }
}

impl Display for Colour {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "#{:06x}", self.0)
    }
}

fn open(f: &mut Formatter<'_>, name: &str, lengths: &[(&str, f32)]) -> fmt::Result {
    write!(f, "<{name}")?;
    lengths.iter().try_for_each(|&(name, length)| write!(f, " {name}=\"{}\"", rounded(length)))
}

fn element(
    f: &mut Formatter<'_>,
    name: &str,
    lengths: &[(&str, f32)],
    paint: Paint,
) -> fmt::Result {
    open(f, name, lengths)?;
    match paint.fill {
        Some(colour) => write!(f, " fill=\"{colour}\"")?,
        None => f.write_str(" fill=\"none\"")?,
    }
    if let Some((colour, thickness)) = paint.stroke {
        write!(f, " stroke=\"{colour}\" stroke-width=\"{}\"", rounded(thickness))?;
    }
    f.write_str("/>\n")
}

fn text(f: &mut Formatter<'_>, Text { words, at: (x, y), style }: &Text) -> fmt::Result {
    open(f, "text", &[("x", *x), ("y", *y), ("font-size", style.size)])?;
    if words.len() > 1 {
        // Holds the text to its measure where the viewer has only a wider font.
        write!(f, " textLength=\"{}\"", rounded(style.width(words)))?;
    }
    match style.font {
        Font::Regular => {}
        Font::Bold => f.write_str(" font-weight=\"bold\"")?,
        Font::Mono => write!(f, " font-family=\"{MONO}\"")?,
    }
    match style.anchor {
        Anchor::Start => {}
        Anchor::Middle => f.write_str(" text-anchor=\"middle\"")?,
        Anchor::End => f.write_str(" text-anchor=\"end\"")?,
    }
    writeln!(f, " fill=\"{}\">{}</text>", style.colour, escaped(words))
}
