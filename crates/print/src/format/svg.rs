//! Drawings as SVG. Only presentation attributes are used, which a content security policy allows.
//!
//! Layout programs ignore a font that is embedded in an SVG. So the file holds the outline of each
//! glyph that it uses, and the words lie over their outlines, invisibly, to be found and copied.

use std::collections::BTreeSet;
use std::fmt::{self, Display, Formatter, Write};

use tiny_skia::{Path, PathSegment, Transform};

use super::rounded;
use crate::drawing::{Area, Colour, Drawing, Glyph, Paint, Point, Shape, Text};

/// The size is in pixels.
pub fn image(title: &str, drawing: &Drawing) -> String {
    file(title, std::slice::from_ref(drawing), "").expect("memory can be written to")
}

/// The pages stand one below another. The size is in points, so that it prints as large as the PDF.
pub fn document(title: &str, pages: &[Drawing]) -> String {
    file(title, pages, "pt").expect("memory can be written to")
}

/// There must be at least one page, and all must be of one size.
fn file(title: &str, pages: &[Drawing], unit: &str) -> Result<String, fmt::Error> {
    let (width, page_height) = pages[0].printed_size();
    let top_of = |page: usize| rounded(page as f32 * page_height);
    let width = rounded(width);
    let height = top_of(pages.len());
    let mut svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" xmlns:xlink=\"http://www.w3.org/1999/xlink\" \
         width=\"{width}{unit}\" height=\"{height}{unit}\" viewBox=\"0 0 {width} {height}\" \
         font-family=\"sans-serif\">\n<title>{}</title>\n",
        escaped(title)
    );
    outlines(&mut svg, pages)?;
    for (index, page) in pages.iter().enumerate() {
        writeln!(svg, "<g transform=\"translate(0 {}) scale({})\">", top_of(index), page.zoom)?;
        let whole = Area { left: 0.0, top: 0.0, width: page.width, height: page.height };
        shape(&mut svg, &Shape::Rectangle(whole, Paint::fill(page.background)))?;
        page.shapes.iter().try_for_each(|each| shape(&mut svg, each))?;
        svg.push_str("</g>\n");
    }
    Ok(svg + "</svg>\n")
}

impl Display for Colour {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "#{:06x}", self.0)
    }
}

/// Quotes are left as they are, because no text goes into an attribute.
fn escaped(words: &str) -> String {
    words.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

fn outlines(f: &mut String, pages: &[Drawing]) -> fmt::Result {
    let mut used = BTreeSet::new();
    for text in pages.iter().flat_map(Drawing::texts) {
        used.extend(text.lettering.glyphs.iter().map(|glyph| (text.style.font, glyph.id)));
    }
    f.write_str("<defs>\n")?;
    for (font, id) in used {
        write!(f, "<path id=\"{font:?}{}\" d=\"", id.0)?;
        for segment in font.outline(id).iter().flat_map(Path::segments) {
            match segment {
                PathSegment::MoveTo(to) => write!(f, "M{},{}", to.x, to.y),
                PathSegment::LineTo(to) => write!(f, "L{},{}", to.x, to.y),
                PathSegment::QuadTo(by, to) => write!(f, "Q{},{} {},{}", by.x, by.y, to.x, to.y),
                PathSegment::Close => f.write_str("Z"),
                PathSegment::CubicTo(..) => unreachable!("a TrueType font has no cubic curves"),
            }?;
        }
        f.write_str("\"/>\n")?;
    }
    f.write_str("</defs>\n")
}

fn shape(f: &mut String, shape: &Shape) -> fmt::Result {
    let paint = match *shape {
        Shape::Rectangle(Area { left, top, width, height }, paint) => {
            open(f, "rect", &[("x", left), ("y", top), ("width", width), ("height", height)])?;
            paint
        }
        Shape::Circle { centre: (x, y), radius, paint } => {
            open(f, "circle", &[("cx", x), ("cy", y), ("r", radius)])?;
            paint
        }
        Shape::Line((x1, y1), (x2, y2), paint) => {
            open(f, "line", &[("x1", x1), ("y1", y1), ("x2", x2), ("y2", y2)])?;
            paint
        }
        Shape::Polygons(ref polygons, paint) => {
            let point = |&(x, y): &Point| format!("{},{}", rounded(x), rounded(y));
            f.write_str("<path d=\"")?;
            for corners in polygons {
                write!(f, "M{}Z", corners.iter().map(point).collect::<Vec<_>>().join(" "))?;
            }
            f.write_str("\"")?;
            paint
        }
        Shape::Text(ref words) => {
            let Some(Transform { sx, ky, kx, sy, tx, ty }) = words.turning() else {
                return text(f, words);
            };
            write!(f, "<g transform=\"matrix({sx} {ky} {kx} {sy} {tx} {ty})\">")?;
            text(f, words)?;
            return f.write_str("</g>\n");
        }
        Shape::Picture(Area { left, top, width, height }, ref picture) => {
            // That is over 300 pixels to the inch, and each page has its own copy.
            let file = String::from(picture.shrunk((5.0 * width, 5.0 * height)));
            open(f, "image", &[("x", left), ("y", top), ("width", width), ("height", height)])?;
            return writeln!(f, " xlink:href=\"data:image/png;base64,{file}\"/>");
        }
        Shape::Link(..) => return Ok(()),
    };
    match paint.fill {
        Some(colour) => write!(f, " fill=\"{colour}\"")?,
        None => f.write_str(" fill=\"none\"")?,
    }
    if let Some((colour, thickness)) = paint.stroke {
        write!(f, " stroke=\"{colour}\" stroke-width=\"{}\"", rounded(thickness))?;
    }
    f.write_str("/>\n")
}

fn open(f: &mut String, name: &str, lengths: &[(&str, f32)]) -> fmt::Result {
    write!(f, "<{name}")?;
    lengths.iter().try_for_each(|&(name, length)| write!(f, " {name}=\"{}\"", rounded(length)))
}

fn text(f: &mut String, text: &Text) -> fmt::Result {
    let Text { ref lettering, at: (x, y), style } = *text;
    // A font's y axis points up.
    let placing =
        format!("matrix({0:.7} 0 0 -{0:.7} {1} {2})", text.scale(), rounded(x), rounded(y));
    write!(f, "<g transform=\"{placing}\" fill=\"{}\">", style.colour)?;
    for Glyph { id, at: (x, y), .. } in &lettering.glyphs {
        write!(f, "<use xlink:href=\"#{:?}{}\" x=\"{x}\" y=\"{y}\"/>", style.font, id.0)?;
    }
    f.write_str("</g>")?;
    let lengths = [("x", x), ("y", y), ("font-size", style.size), ("textLength", text.width())];
    open(f, "text", &lengths)?;
    writeln!(f, " fill-opacity=\"0\">{}</text>", escaped(&lettering.words))
}
