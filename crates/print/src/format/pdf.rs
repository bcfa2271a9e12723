//! Drawings as PDF. The file holds no date or random number, so the same pages give the same bytes.

use pdf_writer::types::{ActionType, AnnotationFlags, AnnotationType};
use pdf_writer::{Content, Filter, Name, Pdf, Rect, Ref, Str, TextStr};
use tiny_skia::{Path, PathSegment, Transform};

use super::pdf_font::PdfFont;
use super::{deflated, rounded};
use crate::drawing::{Colour, Drawing, Font, Paint, Picture, Shape};

/// A document has only one picture, which is its logo.
const LOGO: Name = Name(b"Logo");

/// Every file begins so. Its second line may be any four bytes that are not ASCII, and these mark it as ours.
pub const SIGNATURE: [u8; 14] = *b"%PDF-1.7\n%\xc8\xe9\xf0\xf8";

/// The paper is the background of every page, so none is painted.
pub fn document(title: Option<&str>, pages: &[Drawing]) -> Vec<u8> {
    let mut pdf = Pdf::new();
    pdf.set_binary_marker(SIGNATURE.last_chunk().expect("it is long enough"));
    let mut next = Ref::new(1);
    let [catalog, tree] = [(); 2].map(|()| next.bump());
    let mut fonts = Font::ALL.map(|font| PdfFont::new(font, next.bump()));
    let logo = pages.iter().flat_map(|page| &page.shapes).find_map(|shape| match shape {
        Shape::Picture(_, picture) => Some(write_picture(&mut pdf, &mut next, picture)),
        _ => None,
    });
    let mut page_ids = Vec::new();
    for drawing in pages {
        let [id, contents] = [(); 2].map(|()| next.bump());
        page_ids.push(id);
        pdf.stream(contents, &deflated(&paint(drawing, &mut fonts))).filter(Filter::FlateDecode);
        let links = write_links(&mut pdf, &mut next, drawing);
        let (width, height) = drawing.printed_size();
        let mut page = pdf.page(id);
        page.parent(tree).media_box(Rect::new(0.0, 0.0, width, height)).contents(contents);
        if !links.is_empty() {
            page.annotations(links);
        }
        let used = fonts.iter().filter(|font| font.is_used());
        let mut resources = page.resources();
        resources.fonts().pairs(used.map(|font| (font.name(), font.id)));
        resources.x_objects().pairs(logo.map(|id| (LOGO, id)));
    }
    for font in fonts.iter().filter(|font| font.is_used()) {
        font.embed(&mut pdf, &mut next);
    }
    pdf.pages(tree).kids(page_ids).count(pages.len() as i32);
    pdf.catalog(catalog).pages(tree);
    if let Some(title) = title {
        pdf.document_info(next.bump()).title(TextStr(title)).creator(TextStr("Hiptrix"));
    }
    pdf.finish()
}

/// It always lies on white paper, so it is mixed with that here. Presses do not all take transparency.
fn write_picture(pdf: &mut Pdf, next: &mut Ref, Picture(pixels): &Picture) -> Ref {
    let on_white = |&[red, green, blue, alpha]: &[u8; 4]| {
        [red, green, blue].map(|ink| ink + (u8::MAX - alpha))
    };
    let colours = pixels.data().as_chunks().0.iter().map(on_white);
    let is_grey = colours.clone().all(|[red, green, blue]| red == green && green == blue);
    let channels = if is_grey { 1 } else { 3 };
    let samples =
        deflated(&Vec::from_iter(colours.flat_map(|colour| colour.into_iter().take(channels))));
    let id = next.bump();
    let mut image = pdf.image_xobject(id, &samples);
    image.filter(Filter::FlateDecode);
    image.width(pixels.width() as i32).height(pixels.height() as i32).bits_per_component(8);
    image.color_space_name(Name(if is_grey { b"DeviceGray" } else { b"DeviceRGB" }));
    id
}

/// A link is placed in the page's own points, from its bottom left corner.
fn write_links(pdf: &mut Pdf, next: &mut Ref, drawing: &Drawing) -> Vec<Ref> {
    let mut ids = Vec::new();
    for shape in &drawing.shapes {
        let Shape::Link(area, address) = shape else { continue };
        let [left, bottom, right, top] =
            [area.left, drawing.height - area.bottom(), area.right(), drawing.height - area.top]
                .map(|length| length * drawing.zoom);
        let id = next.bump();
        let mut link = pdf.annotation(id);
        link.subtype(AnnotationType::Link).rect(Rect::new(left, bottom, right, top));
        link.border(0.0, 0.0, 0.0, None).flags(AnnotationFlags::PRINT);
        link.action().action_type(ActionType::Uri).uri(Str(address.as_bytes()));
        ids.push(id);
    }
    ids
}

fn paint(drawing: &Drawing, fonts: &mut [PdfFont]) -> Vec<u8> {
    let mut content = Content::new();
    // A drawing's y axis points down, and a PDF's points up.
    content.transform([drawing.zoom, 0.0, 0.0, -drawing.zoom, 0.0, drawing.printed_size().1]);
    for shape in &drawing.shapes {
        if let Shape::Text(text) = shape {
            set_colour(&mut content, text.style.colour, FILL);
            let turning = text.turning();
            if let Some(Transform { sx, ky, kx, sy, tx, ty }) = turning {
                content.save_state().transform([sx, ky, kx, sy, tx, ty]);
            }
            fonts[text.style.font as usize].show(&mut content, text);
            if turning.is_some() {
                content.restore_state();
            }
        } else if let Shape::Picture(area, _) = shape {
            let placing = [area.width, 0.0, 0.0, -area.height, area.left, area.bottom()];
            content.save_state().transform(placing).x_object(LOGO).restore_state();
        } else if let Some((path, paint)) = shape.path() {
            paint_path(&mut content, &path, paint);
        }
    }
    content.finish().into_vec()
}

fn paint_path(content: &mut Content, path: &Path, Paint { fill, stroke }: Paint) {
    if let Some(colour) = fill {
        set_colour(content, colour, FILL);
    }
    if let Some((colour, thickness)) = stroke {
        set_colour(content, colour, STROKE);
        content.set_line_width(rounded(thickness));
    }
    for segment in path.segments() {
        let (operator, points): (_, &[_]) = match segment {
            PathSegment::MoveTo(to) => ("m", &[to]),
            PathSegment::LineTo(to) => ("l", &[to]),
            PathSegment::CubicTo(first, second, to) => ("c", &[first, second, to]),
            PathSegment::Close => ("h", &[]),
            PathSegment::QuadTo(..) => unreachable!("only glyphs have quadratic curves"),
        };
        content.op(operator).operands(points.iter().flat_map(|at| [at.x, at.y].map(rounded)));
    }
    match (fill, stroke) {
        (Some(_), Some(_)) => content.fill_nonzero_and_stroke(),
        (Some(_), None) => content.fill_nonzero(),
        (None, _) => content.stroke(),
    };
}

/// These are PDF's operators that set a grey and a colour.
const FILL: [&str; 2] = ["g", "rg"];
const STROKE: [&str; 2] = ["G", "RG"];

/// A grey is given as such, so that a press prints it with black alone and does not mix three inks.
fn set_colour(content: &mut Content, colour: Colour, [as_grey, as_colour]: [&str; 2]) {
    match colour.channels().map(|channel| f32::from(channel) / 255.0) {
        [red, green, blue] if red == green && green == blue => content.op(as_grey).operand(red),
        channels => content.op(as_colour).operands(channels),
    };
}
