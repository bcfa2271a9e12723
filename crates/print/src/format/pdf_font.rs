//! Text in a PDF, and the part of the font that is embedded for it.
//!
//! A page's text is a string of codes. The font's tables give each code a glyph, so that it can be
//! drawn, and characters, so that it can be found and copied.

use std::collections::BTreeMap;

use pdf_writer::types::{CidFontType, FontFlags, SystemInfo, UnicodeCmap};
use pdf_writer::{Content, Filter, Name, Pdf, Rect, Ref, Str};
use rustybuzz::ttf_parser::GlyphId;
use subsetter::GlyphRemapper;

use super::{deflated, rounded};
use crate::drawing::{Font, Glyph, Text, UNITS_PER_EM};

/// This says that the codes follow no standard set of characters.
const OWN_CODES: SystemInfo =
    SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"Identity"), supplement: 0 };

pub struct PdfFont {
    pub id: Ref,
    font: Font,
    /// A glyph gets a code for each meaning, as one glyph can show either kind of space, for example.
    /// Codes count from 1, because 0 stands for a missing character.
    codes: BTreeMap<(GlyphId, String), u16>,
}

impl PdfFont {
    pub fn new(font: Font, id: Ref) -> Self {
        Self { id, font, codes: BTreeMap::new() }
    }

    pub fn name(&self) -> Name<'static> {
        match self.font {
            Font::Regular => Name(b"DejaVuSansCondensed"),
            Font::Bold => Name(b"DejaVuSansCondensed-Bold"),
        }
    }

    pub fn is_used(&self) -> bool {
        !self.codes.is_empty()
    }

    pub fn show(&mut self, content: &mut Content, text: &Text) {
        content.begin_text().set_font(self.name(), text.style.size);
        for glyphs in text.lettering.glyphs.chunk_by(|one, next| one.at.1 == next.at.1) {
            let baseline = text.at.1 - glyphs[0].at.1 as f32 * text.scale();
            content.set_text_matrix([1.0, 0.0, 0.0, -1.0, rounded(text.at.0), rounded(baseline)]);
            let mut operation = content.show_positioned();
            let mut items = operation.items();
            // A reader moves on by each glyph's own width, so it must be told of any kerning.
            let mut pen = 0;
            for Glyph { id, characters, at: (x, _) } in glyphs {
                if pen != *x {
                    items.adjust(thousandths(pen - x));
                }
                let unused = self.codes.len() as u16 + 1;
                let code = self.codes.entry((*id, characters.clone())).or_insert(unused);
                items.show(Str(&code.to_be_bytes()));
                pen = x + self.width(*id);
            }
        }
        content.end_text();
    }

    fn width(&self, glyph: GlyphId) -> i32 {
        self.font.face().glyph_hor_advance(glyph).unwrap_or(0).into()
    }

    pub fn embed(&self, pdf: &mut Pdf, next: &mut Ref) {
        let mut kept = GlyphRemapper::new();
        let mut glyphs = vec![[0; 2]; self.codes.len() + 1];
        let mut widths = vec![0.0; self.codes.len() + 1];
        let mut meanings = UnicodeCmap::new(Name(b"Custom"), OWN_CODES);
        for ((glyph, characters), &code) in &self.codes {
            glyphs[usize::from(code)] = kept.remap(glyph.0).to_be_bytes();
            widths[usize::from(code)] = thousandths(self.width(*glyph));
            if !characters.is_empty() {
                meanings.pair_with_multiple(code, characters.chars());
            }
        }
        let subset = subsetter::subset(self.font.file(), 0, &kept).expect("the font is valid");
        let name = [tag_of(&subset).as_bytes(), b"+", self.name().0].concat();
        let name = Name(&name);

        let [descendant, descriptor, file, to_glyph, to_unicode] = [(); 5].map(|()| next.bump());
        pdf.stream(file, &deflated(&subset))
            .filter(Filter::FlateDecode)
            .pair(Name(b"Length1"), subset.len() as i32);
        pdf.stream(to_glyph, glyphs.as_flattened());
        pdf.cmap(to_unicode, &meanings.finish());
        pdf.type0_font(self.id)
            .base_font(name)
            .encoding_predefined(Name(b"Identity-H"))
            .descendant_font(descendant)
            .to_unicode(to_unicode);
        pdf.cid_font(descendant)
            .subtype(CidFontType::Type2)
            .base_font(name)
            .system_info(OWN_CODES)
            .font_descriptor(descriptor)
            .cid_to_gid_map_stream(to_glyph)
            .widths()
            .consecutive(0, widths);

        // PDF requires these figures, though a reader needs few of them for a font that is embedded.
        let face = self.font.face();
        let all = face.global_bounding_box();
        let [left, bottom, right, top, ascent, descent] =
            [all.x_min, all.y_min, all.x_max, all.y_max, face.ascender(), face.descender()]
                .map(|units| thousandths(units.into()));
        pdf.font_descriptor(descriptor)
            .name(name)
            .flags(FontFlags::SYMBOLIC)
            .bbox(Rect::new(left, bottom, right, top))
            .italic_angle(0.0)
            .ascent(ascent)
            .descent(descent)
            .cap_height(ascent)
            .stem_v(0.0)
            .font_file2(file);
    }
}

/// PDF measures glyphs in thousandths of the font size.
fn thousandths(units: i32) -> f32 {
    units as f32 * 1000.0 / UNITS_PER_EM
}

/// A subset's name begins with six capitals. They depend on its bytes, so that a program that joins
/// two files does not take one subset for the other.
fn tag_of(subset: &[u8]) -> String {
    let hash = crc32fast::hash(subset);
    (0..6).map(|place| char::from(b'A' + (hash / 26u32.pow(place) % 26) as u8)).collect()
}
