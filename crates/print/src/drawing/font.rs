//! The font, DejaVu Sans Condensed. It is in the binary, so every computer prints the same page.

use std::cell::RefCell;
use std::collections::HashMap;
use std::sync::{Arc, LazyLock};

use rustybuzz::ttf_parser::{GlyphId, OutlineBuilder};
use rustybuzz::{BufferClusterLevel, Direction, Face, UnicodeBuffer};
use tiny_skia::{Path, PathBuilder};
use unicode_bidi::ParagraphBidiInfo;

/// The font gives its lengths in these units, so many to the font size.
pub const UNITS_PER_EM: f32 = 2048.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Font {
    Regular,
    Bold,
}

/// One line of text as glyphs, from left to right. Its lengths are in the font's units.
#[derive(Debug, Default)]
pub struct Lettering {
    pub words: String,
    pub glyphs: Vec<Glyph>,
    pub width: i32,
}

#[derive(Debug)]
pub struct Glyph {
    pub id: GlyphId,
    /// The characters that it shows. If one character takes several glyphs, the first has it.
    pub characters: String,
    /// It stands this far to the right of the line's beginning, and this far above its baseline.
    pub at: (i32, i32),
}

impl Font {
    pub const ALL: [Self; 2] = [Self::Regular, Self::Bold];

    pub fn file(self) -> &'static [u8] {
        match self {
            Self::Regular => dejavu::sans_condensed::regular(),
            Self::Bold => dejavu::sans_condensed::bold(),
        }
    }

    pub fn face(self) -> &'static Face<'static> {
        static FACES: LazyLock<[Face; 2]> = LazyLock::new(|| {
            Font::ALL.map(|font| Face::from_slice(font.file(), 0).expect("the font is valid"))
        });
        &FACES[self as usize]
    }

    /// Gives a glyph's outline in the font's units, with y upwards. A space has none.
    pub fn outline(self, glyph: GlyphId) -> Option<Path> {
        let mut pen = Pen(PathBuilder::new());
        self.face().outline_glyph(glyph, &mut pen)?;
        pen.0.finish()
    }

    /// A booklet repeats a few hundred labels very many times, so each text is shaped only once.
    pub fn letter(self, words: &str) -> Arc<Lettering> {
        type Cache = HashMap<(Font, String), Arc<Lettering>>;
        thread_local!(static SHAPED: RefCell<Cache> = RefCell::default());
        SHAPED.with_borrow_mut(|shaped| {
            let entry = shaped.entry((self, words.to_owned()));
            entry.or_insert_with(|| Arc::new(self.shape(words))).clone()
        })
    }

    /// The shaper takes one direction at a time, so a line that mixes them is split first.
    fn shape(self, words: &str) -> Lettering {
        let mut line = Lettering { words: words.to_owned(), ..Lettering::default() };
        if !words.is_empty() {
            let (levels, parts) = ParagraphBidiInfo::new(words, None).visual_runs(0..words.len());
            for part in parts {
                let is_backward = levels[part.start].is_rtl();
                let direction =
                    if is_backward { Direction::RightToLeft } else { Direction::LeftToRight };
                self.append(&mut line, &words[part], direction);
            }
        }
        line
    }

    fn append(self, line: &mut Lettering, words: &str, direction: Direction) {
        let mut buffer = UnicodeBuffer::new();
        buffer.push_str(words);
        buffer.set_direction(direction);
        // An accent's glyph then stands for the accent, and not for its letter as well.
        buffer.set_cluster_level(BufferClusterLevel::Characters);
        let shaped = rustybuzz::shape(self.face(), &[], buffer);

        // A glyph's cluster is the index in `words` of the first byte that it shows.
        let starts = || shaped.glyph_infos().iter().map(|info| info.cluster as usize);
        let mut previous = None;
        for (info, position) in shaped.glyph_infos().iter().zip(shaped.glyph_positions()) {
            let start = info.cluster as usize;
            let end = starts().filter(|&other| other > start).min().unwrap_or(words.len());
            let is_first = previous.replace(start) != Some(start);
            line.glyphs.push(Glyph {
                id: GlyphId(info.glyph_id as u16),
                characters: if is_first { words[start..end].to_owned() } else { String::new() },
                at: (line.width + position.x_offset, position.y_offset),
            });
            line.width += position.x_advance;
        }
    }
}

struct Pen(PathBuilder);

impl OutlineBuilder for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to(x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.0.quad_to(x1, y1, x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.0.cubic_to(x1, y1, x2, y2, x, y);
    }

    fn close(&mut self) {
        self.0.close();
    }
}
