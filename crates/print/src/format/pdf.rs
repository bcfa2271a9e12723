//! Drawings as PDF. `krilla` writes the file, and embeds the glyphs that it uses.

use krilla::action::LinkAction;
use krilla::annotation::{LinkAnnotation, Target};
use krilla::color::{luma, rgb};
use krilla::geom::{self, PathBuilder, Rect, Transform};
use krilla::metadata::Metadata;
use krilla::page::PageSettings;
use krilla::paint::{Fill, Stroke};
use krilla::surface::Surface;
use krilla::text::{GlyphId, KrillaGlyph};

use crate::drawing::{Area, Colour, Drawing, Font, Glyph, Paint, Point, Shape, Text, WHITE};

pub fn document(title: &str, pages: &[Drawing]) -> Vec<u8> {
    let fonts = Font::ALL
        .map(|font| krilla::text::Font::new(font.file().into(), 0).expect("the font is valid"));
    let mut document = krilla::Document::new();
    document.set_metadata(Metadata::new().title(title.to_owned()).creator("Hiptrix".to_owned()));
    for drawing in pages {
        let (width, height) = drawing.printed_size();
        let settings = PageSettings::from_wh(width, height).expect("a page has a size");
        let mut page = document.start_page_with(settings);
        let zoom = Transform::from_scale(drawing.zoom, drawing.zoom);
        for shape in &drawing.shapes {
            if let Shape::Link(area, address) = shape {
                let area = rectangle(*area).transform(zoom).expect("it is only scaled");
                let target = Target::Action(LinkAction::new(address.clone()).into());
                page.add_annotation(LinkAnnotation::new(area, target).into());
            }
        }
        let mut surface = page.surface();
        surface.push_transform(&zoom);
        if drawing.background != WHITE {
            let whole = Area { left: 0.0, top: 0.0, width: drawing.width, height: drawing.height };
            draw(&mut surface, &Shape::Rectangle(whole, Paint::fill(drawing.background)), &fonts);
        }
        drawing.shapes.iter().for_each(|shape| draw(&mut surface, shape, &fonts));
        surface.pop();
    }
    document.finish().expect("our own shapes and font are valid")
}

fn draw(surface: &mut Surface, shape: &Shape, fonts: &[krilla::text::Font]) {
    let mut path = PathBuilder::new();
    let paint = match shape {
        Shape::Rectangle(area, paint) => {
            path.push_rect(rectangle(*area));
            paint
        }
        Shape::Circle { centre, radius, paint } => {
            push_circle(&mut path, *centre, *radius);
            paint
        }
        Shape::Line(from, to, paint) => {
            push_lines(&mut path, &[*from, *to]);
            paint
        }
        Shape::Polygons(polygons, paint) => {
            for corners in polygons {
                push_lines(&mut path, corners);
                path.close();
            }
            paint
        }
        Shape::Text(text) => return write(surface, text, &fonts[text.style.font as usize]),
        Shape::Link(..) => return,
    };
    set_paint(surface, *paint);
    surface.draw_path(&path.finish().expect("a shape is not empty"));
}

fn write(surface: &mut Surface, Text { run, at, style }: &Text, font: &krilla::text::Font) {
    let glyph = |Glyph { id, source, advance, offset: (right, up) }: &Glyph| {
        KrillaGlyph::new(GlyphId::new(*id), *advance, *right, *up, 0.0, source.clone(), None)
    };
    let glyphs: Vec<KrillaGlyph> = run.glyphs.iter().map(glyph).collect();
    set_paint(surface, Paint::fill(style.colour));
    let start = geom::Point::from_xy(at.0, at.1);
    surface.draw_glyphs(start, &glyphs, font.clone(), &run.words, style.size, false);
}

fn set_paint(surface: &mut Surface, Paint { fill, stroke }: Paint) {
    let stroke_of = |(colour, width)| Stroke { paint: ink(colour), width, ..Stroke::default() };
    surface.set_fill(fill.map(|colour| Fill { paint: ink(colour), ..Fill::default() }));
    surface.set_stroke(stroke.map(stroke_of));
}

/// A press prints a grey with black alone, where it would mix one from red, green and blue.
fn ink(colour: Colour) -> krilla::paint::Paint {
    match colour.channels() {
        [red, green, blue] if red == green && green == blue => luma::Color::new(red).into(),
        [red, green, blue] => rgb::Color::new(red, green, blue).into(),
    }
}

fn rectangle(area: Area) -> Rect {
    Rect::from_xywh(area.left, area.top, area.width, area.height).expect("an area has a size")
}

fn push_lines(path: &mut PathBuilder, points: &[Point]) {
    path.move_to(points[0].0, points[0].1);
    points[1..].iter().for_each(|&(x, y)| path.line_to(x, y));
}

/// PDF has no circles. With handles of this length, four curves are within 0.03% of one.
fn push_circle(path: &mut PathBuilder, (x, y): Point, radius: f32) {
    let handle = 0.5523 * radius;
    path.move_to(x + radius, y);
    path.cubic_to(x + radius, y + handle, x + handle, y + radius, x, y + radius);
    path.cubic_to(x - handle, y + radius, x - radius, y + handle, x - radius, y);
    path.cubic_to(x - radius, y - handle, x - handle, y - radius, x, y - radius);
    path.cubic_to(x + handle, y - radius, x + radius, y - handle, x + radius, y);
    path.close();
}
