//! Drawings as PDF. No time or random id is written, so equal input gives equal bytes.

use miniz_oxide::deflate::compress_to_vec_zlib;
use pdf_writer::{Content, Filter, Finish, Pdf, Rect, Ref, Str, TextStr};

use crate::font::RADICAL;
use crate::pdf_fonts;
use crate::shape::{Colour, Drawing, Paint, Point, Shape, rounded};
use crate::text::Text;

const COMPRESSION_LEVEL: u8 = 4;

pub fn document(title: &str, pages: &[Drawing]) -> Vec<u8> {
    let mut pdf = Pdf::new();
    let mut next = Ref::new(1);
    let tree = next.bump();
    pdf.catalog(next.bump()).pages(tree).lang(TextStr("en"));
    pdf.document_info(next.bump()).title(TextStr(title));
    let fonts = pdf_fonts::write(&mut pdf, &mut next);

    let mut kids = Vec::new();
    for drawing in pages {
        let id = next.bump();
        let contents = next.bump();
        let mut page = pdf.page(id);
        page.parent(tree).media_box(Rect::new(0.0, 0.0, drawing.width, drawing.height));
        page.contents(contents).resources().fonts().pairs(fonts.iter().copied());
        page.finish();

        let mut canvas = Canvas { content: Content::new(), height: drawing.height };
        drawing.shapes.iter().for_each(|shape| canvas.draw(shape));
        let compressed = compress_to_vec_zlib(&canvas.content.finish(), COMPRESSION_LEVEL);
        pdf.stream(contents, &compressed).filter(Filter::FlateDecode);
        kids.push(id);
    }
    pdf.pages(tree).count(kids.len() as i32).kids(kids);
    pdf.finish()
}

struct Canvas {
    content: Content,
    height: f32,
}

impl Canvas {
    /// PDF measures upwards from the bottom.
    fn place(&self, (x, y): Point) -> Point {
        (rounded(x), rounded(self.height - y))
    }

    fn draw(&mut self, shape: &Shape) {
        match *shape {
            Shape::Rectangle(area, paint) => {
                let (x, y) = self.place((area.left, area.bottom()));
                self.paint(paint, |path| {
                    path.rect(x, y, rounded(area.width), rounded(area.height));
                });
            }
            Shape::Circle { centre, radius, paint } => {
                let centre = self.place(centre);
                self.paint(paint, |path| circle(path, centre, radius));
            }
            Shape::Line(from, to, paint) => {
                let from = self.place(from);
                let to = self.place(to);
                self.paint(paint, |path| {
                    path.move_to(from.0, from.1).line_to(to.0, to.1);
                });
            }
            Shape::Text(ref text) => self.write(text),
        }
    }

    fn paint(&mut self, paint: Paint, path: impl FnOnce(&mut Content)) {
        if let Some([red, green, blue]) = paint.fill.map(channels) {
            self.content.set_fill_rgb(red, green, blue);
        }
        if let Some((colour, thickness)) = paint.stroke {
            let [red, green, blue] = channels(colour);
            self.content.set_stroke_rgb(red, green, blue).set_line_width(rounded(thickness));
        }
        path(&mut self.content);
        match (paint.fill, paint.stroke) {
            (Some(_), Some(_)) => self.content.fill_nonzero_and_stroke(),
            (Some(_), None) => self.content.fill_nonzero(),
            (None, _) => self.content.stroke(),
        };
    }

    fn write(&mut self, text: &Text) {
        let (x, y) = self.place((text.left(), text.at.1));
        let [red, green, blue] = channels(text.style.colour);
        self.content.set_fill_rgb(red, green, blue).begin_text().next_line(x, y);
        let characters: Vec<char> = text.words.chars().collect();
        for run in characters.chunk_by(|&a, &b| (a == RADICAL) == (b == RADICAL)) {
            let codes: Vec<u8> = run.iter().map(|&c| pdf_fonts::code(c)).collect();
            let font = pdf_fonts::name(text.style.font, run[0]);
            self.content.set_font(font, text.style.size).show(Str(&codes));
        }
        self.content.end_text();
    }
}

fn channels(colour: Colour) -> [f32; 3] {
    let [_, channels @ ..] = colour.0.to_be_bytes();
    channels.map(|channel| rounded(f32::from(channel) / 255.0))
}

/// PDF has no arcs, so this is four Bézier curves.
fn circle(path: &mut Content, (x, y): Point, radius: f32) {
    const HANDLE: f32 = 0.5523;
    path.move_to(rounded(x + radius), y);
    for (dx, dy) in [(radius, 0.0), (0.0, radius), (-radius, 0.0), (0.0, -radius)] {
        let [(x1, y1), (x2, y2), (x3, y3)] =
            [(1.0, HANDLE), (HANDLE, 1.0), (0.0, 1.0)].map(|(out, round)| {
                (rounded(x + out * dx - round * dy), rounded(y + out * dy + round * dx))
            });
        path.cubic_to(x1, y1, x2, y2, x3, y3);
    }
    path.close_path();
}
