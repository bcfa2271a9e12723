//! The PDF's fonts, and the bytes that stand for characters in them.

use pdf_writer::types::{SystemInfo, UnicodeCmap};
use pdf_writer::{Content, Finish, Name, Pdf, Rect, Ref, Str};

use crate::font::{Font, RADICAL, SIGNS};

/// Helvetica has no radical and many systems lack the Symbol font, so that one glyph is drawn here.
const RADICAL_FONT: Name = Name(b"Radical");
const RADICAL_OUTLINE: [(f32, f32); 9] = [
    (30.0, 390.0),
    (190.0, 460.0),
    (330.0, 130.0),
    (485.0, 800.0),
    (545.0, 800.0),
    (355.0, -30.0),
    (315.0, -30.0),
    (135.0, 385.0),
    (48.0, 348.0),
];

/// The signs follow ASCII.
const FIRST_SIGN: u8 = 128;

pub fn code(c: char) -> u8 {
    SIGNS.iter().position(|sign| sign.0 == c).map_or(c as u8, |index| FIRST_SIGN + index as u8)
}

/// The font that has `c`.
pub fn name(font: Font, c: char) -> Name<'static> {
    match font {
        _ if c == RADICAL => RADICAL_FONT,
        Font::Regular => Name(b"Helvetica"),
        Font::Bold => Name(b"Helvetica-Bold"),
        Font::Mono => Name(b"Courier"),
    }
}

pub fn write(pdf: &mut Pdf, next: &mut Ref) -> Vec<(Name<'static>, Ref)> {
    let unicode = write_unicode_map(pdf, next.bump());
    let mut fonts = vec![(RADICAL_FONT, write_radical(pdf, next, unicode))];
    for font in [Font::Regular, Font::Bold, Font::Mono] {
        let name = name(font, ' ');
        let id = next.bump();
        pdf.type1_font(id)
            .base_font(name)
            .to_unicode(unicode)
            .encoding_custom()
            .base_encoding(Name(b"WinAnsiEncoding"))
            .differences()
            .consecutive(FIRST_SIGN, SIGNS.map(|sign| Name(sign.1.as_bytes())));
        fonts.push((name, id));
    }
    fonts
}

/// Lets a reader search and copy the text.
fn write_unicode_map(pdf: &mut Pdf, id: Ref) -> Ref {
    let system = SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"UCS"), supplement: 0 };
    let mut map = UnicodeCmap::<u8>::new(Name(b"Hiptrix"), system);
    (' '..='~').chain(SIGNS.map(|sign| sign.0)).for_each(|c| map.pair(code(c), c));
    pdf.stream(id, &map.finish());
    id
}

fn write_radical(pdf: &mut Pdf, next: &mut Ref, unicode: Ref) -> Ref {
    let id = next.bump();
    let glyph = next.bump();
    let glyph_name = Name(b"radical");
    let width = f32::from(Font::Regular.advance(RADICAL));
    let bounds = Rect::new(0.0, -30.0, width, 800.0);

    let mut outline = Content::new();
    outline.start_shape_glyph(width, bounds.x1, bounds.y1, bounds.x2, bounds.y2);
    let [(x, y), rest @ ..] = RADICAL_OUTLINE;
    outline.move_to(x, y);
    for (x, y) in rest {
        outline.line_to(x, y);
    }
    outline.fill_nonzero();
    pdf.stream(glyph, &outline.finish());

    let mut font = pdf.type3_font(id);
    font.bbox(bounds).matrix([0.001, 0.0, 0.0, 0.001, 0.0, 0.0]).to_unicode(unicode);
    font.first_char(code(RADICAL)).last_char(code(RADICAL)).widths([width]);
    font.char_procs().pair(glyph_name, glyph);
    font.encoding_custom().differences().consecutive(code(RADICAL), [glyph_name]);
    font.finish();
    id
}
