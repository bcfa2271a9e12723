//! Drawings as SVG. Only presentation attributes are used, which a content security policy allows.
//!
//! Layout programs ignore a font that is embedded in an SVG. So the file holds the outline of each
//! glyph that it uses, and the words lie over their outlines, invisibly, to be found and copied.

use std::collections::BTreeSet;
use std::fmt::{self, Display, Formatter};

use skrifa::instance::{LocationRef, Size};
use skrifa::outline::pen::SvgPen;
use skrifa::{GlyphId, MetadataProvider};

use crate::drawing::{Colour, Drawing, Font, Paint, Point, Shape, Text};

/// An outline is drawn at this font size, so that whole numbers are exact enough.
const OUTLINE_SIZE: f32 = 1000.0;

/// The size is in pixels.
pub fn image(title: &str, drawing: &Drawing) -> String {
    Svg { title, pages: std::slice::from_ref(drawing), unit: "" }.to_string()
}

/// The pages stand one below another. The size is in points, so that it prints as large as the PDF.
pub fn document(title: &str, pages: &[Drawing]) -> String {
    Svg { title, pages, unit: "pt" }.to_string()
}

struct Svg<'a> {
    title: &'a str,
    /// There is at least one, and all are of one size.
    pages: &'a [Drawing],
    unit: &'a str,
}

impl Display for Svg<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self { title, pages, unit } = self;
        let (width, page_height) = pages[0].printed_size();
        let top_of = |page: usize| rounded(page as f32 * page_height);
        let width = rounded(width);
        let height = top_of(pages.len());
        writeln!(
            f,
            "<svg xmlns=\"http://www.w3.org/2000/svg\" xmlns:xlink=\"http://www.w3.org/1999/xlink\" \
             width=\"{width}{unit}\" height=\"{height}{unit}\" viewBox=\"0 0 {width} {height}\" \
             font-family=\"sans-serif\">\n<title>{}</title>",
            escaped(title)
        )?;
        outlines(f, pages)?;
        for (index, page) in pages.iter().enumerate() {
            writeln!(f, "<g transform=\"translate(0 {}) scale({})\">", top_of(index), page.zoom)?;
            let size = [("width", page.width), ("height", page.height)];
            element(f, "rect", &size, Paint::fill(page.background))?;
            page.shapes.iter().try_for_each(|each| shape(f, each))?;
            f.write_str("</g>\n")?;
        }
        f.write_str("</svg>\n")
    }
}

impl Display for Colour {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "#{:06x}", self.0)
    }
}

/// This is finer than any printer, and it keeps files short.
fn rounded(length: f32) -> f32 {
    (length * 100.0).round() / 100.0
}

/// For an element's content. No text goes into an attribute.
fn escaped(words: &str) -> String {
    words.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

fn outlines(f: &mut Formatter<'_>, pages: &[Drawing]) -> fmt::Result {
    let mut used = BTreeSet::<(Font, u32)>::new();
    for text in pages.iter().flat_map(Drawing::texts) {
        used.extend(text.run.glyphs.iter().map(|glyph| (text.style.font, glyph.id)));
    }
    f.write_str("<defs>\n")?;
    for (font, id) in used {
        let mut path = SvgPen::with_precision(0);
        let glyph = font.face().outline_glyphs().get(GlyphId::new(id)).ok_or(fmt::Error)?;
        let settings = (Size::new(OUTLINE_SIZE), LocationRef::default());
        glyph.draw(settings, &mut path).map_err(|_| fmt::Error)?;
        writeln!(f, "<path id=\"{font:?}{id}\" d=\"{}\"/>", &*path)?;
    }
    f.write_str("</defs>\n")
}

fn shape(f: &mut Formatter<'_>, shape: &Shape) -> fmt::Result {
    match *shape {
        Shape::Rectangle(area, paint) => {
            let lengths =
                [("x", area.left), ("y", area.top), ("width", area.width), ("height", area.height)];
            element(f, "rect", &lengths, paint)
        }
        Shape::Circle { centre: (x, y), radius, paint } => {
            element(f, "circle", &[("cx", x), ("cy", y), ("r", radius)], paint)
        }
        Shape::Line((x1, y1), (x2, y2), paint) => {
            element(f, "line", &[("x1", x1), ("y1", y1), ("x2", x2), ("y2", y2)], paint)
        }
        Shape::Polygons(ref polygons, paint) => {
            let point = |&(x, y): &Point| format!("{},{}", rounded(x), rounded(y));
            f.write_str("<path d=\"")?;
            for corners in polygons {
                write!(f, "M{}Z", corners.iter().map(point).collect::<Vec<_>>().join(" "))?;
            }
            f.write_str("\"")?;
            close(f, paint)
        }
        Shape::Text(ref words) => text(f, words),
        Shape::Link(..) => Ok(()),
    }
}

fn open(f: &mut Formatter<'_>, name: &str, lengths: &[(&str, f32)]) -> fmt::Result {
    write!(f, "<{name}")?;
    lengths.iter().try_for_each(|&(name, length)| write!(f, " {name}=\"{}\"", rounded(length)))
}

fn close(f: &mut Formatter<'_>, paint: Paint) -> fmt::Result {
    match paint.fill {
        Some(colour) => write!(f, " fill=\"{colour}\"")?,
        None => f.write_str(" fill=\"none\"")?,
    }
    if let Some((colour, thickness)) = paint.stroke {
        write!(f, " stroke=\"{colour}\" stroke-width=\"{}\"", rounded(thickness))?;
    }
    f.write_str("/>\n")
}

fn element(
    f: &mut Formatter<'_>,
    name: &str,
    lengths: &[(&str, f32)],
    paint: Paint,
) -> fmt::Result {
    open(f, name, lengths)?;
    close(f, paint)
}

fn text(f: &mut Formatter<'_>, Text { run, at: (x, y), style }: &Text) -> fmt::Result {
    // A font's y axis points up.
    let scale = style.size / OUTLINE_SIZE;
    let placing = format!("matrix({scale:.6} 0 0 -{scale:.6} {} {})", rounded(*x), rounded(*y));
    write!(f, "<g transform=\"{placing}\" fill=\"{}\">", style.colour)?;
    let mut pen = 0.0;
    for glyph in &run.glyphs {
        let [x, y] = [pen + glyph.offset.0, glyph.offset.1].map(|length| length * OUTLINE_SIZE);
        let font = style.font;
        write!(f, "<use xlink:href=\"#{font:?}{}\" x=\"{x:.0}\" y=\"{y:.0}\"/>", glyph.id)?;
        pen += glyph.advance;
    }
    f.write_str("</g>")?;

    let width = run.width * style.size;
    open(f, "text", &[("x", *x), ("y", *y), ("font-size", style.size), ("textLength", width)])?;
    writeln!(f, " fill-opacity=\"0\">{}</text>", escaped(&run.words))
}
