//! The font, DejaVu Sans Condensed. It is in the binary, so every computer prints the same page.

use std::cell::RefCell;
use std::collections::HashMap;
use std::ops::Range;
use std::sync::{Arc, LazyLock};

use harfrust::{Direction, ShaperData, UnicodeBuffer};
use skrifa::{FontRef, MetadataProvider};
use unicode_bidi::ParagraphBidiInfo;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Font {
    Regular,
    Bold,
}

/// One line of text as glyphs, from left to right. Its lengths are for a font size of 1.
#[derive(Debug)]
pub struct Run {
    pub words: String,
    pub glyphs: Vec<Glyph>,
    pub width: f32,
}

impl Run {
    /// In every font, glyph 0 is the box that stands for a missing character.
    pub fn lacks_a_glyph(&self) -> bool {
        self.glyphs.iter().any(|glyph| glyph.id == 0)
    }
}

#[derive(Debug)]
pub struct Glyph {
    pub id: u32,
    /// The bytes of the run's words that it shows.
    pub source: Range<usize>,
    pub advance: f32,
    /// An accent is moved this far right and up.
    pub offset: (f32, f32),
}

impl Font {
    pub const ALL: [Self; 2] = [Self::Regular, Self::Bold];

    pub fn file(self) -> &'static [u8] {
        match self {
            Self::Regular => dejavu::sans_condensed::regular(),
            Self::Bold => dejavu::sans_condensed::bold(),
        }
    }

    pub fn face(self) -> FontRef<'static> {
        FontRef::new(self.file()).expect("the font is valid")
    }

    pub fn first_missing(self, words: &str) -> Option<char> {
        let characters = self.face().charmap();
        words.chars().find(|&character| characters.map(character).is_none())
    }

    /// A booklet repeats a few hundred labels very many times, so each text is shaped only once.
    pub fn run(self, words: &str) -> Arc<Run> {
        thread_local!(static RUNS: RefCell<HashMap<(Font, String), Arc<Run>>> = RefCell::default());
        RUNS.with_borrow_mut(|runs| {
            let run = runs.entry((self, words.to_owned()));
            run.or_insert_with(|| Arc::new(self.shape(words))).clone()
        })
    }

    fn shape(self, words: &str) -> Run {
        let mut glyphs = Vec::new();
        if !words.is_empty() {
            let (levels, parts) = ParagraphBidiInfo::new(words, None).visual_runs(0..words.len());
            for part in parts {
                let is_backward = levels[part.start].is_rtl();
                let direction =
                    if is_backward { Direction::RightToLeft } else { Direction::LeftToRight };
                glyphs.extend(self.shape_part(words, part, direction));
            }
        }
        let width = glyphs.iter().map(|glyph| glyph.advance).sum();
        Run { words: words.to_owned(), glyphs, width }
    }

    fn shape_part(self, words: &str, part: Range<usize>, direction: Direction) -> Vec<Glyph> {
        static TABLES: LazyLock<[ShaperData; 2]> =
            LazyLock::new(|| Font::ALL.map(|font| ShaperData::new(&font.face())));
        let mut buffer = UnicodeBuffer::new();
        buffer.push_str(&words[part.clone()]);
        buffer.set_direction(direction);
        buffer.guess_segment_properties();
        let shaper = TABLES[self as usize].shaper(&self.face()).build();
        let shaped = shaper.shape(buffer, &[]);

        let scaled = |units: i32| units as f32 / shaper.units_per_em() as f32;
        let starts = || shaped.glyph_infos().iter().map(|info| part.start + info.cluster as usize);
        let glyphs = shaped.glyph_infos().iter().zip(shaped.glyph_positions()).zip(starts());
        let glyphs = glyphs.map(|((info, position), start)| Glyph {
            id: info.glyph_id,
            source: start..starts().filter(|&other| other > start).min().unwrap_or(part.end),
            advance: scaled(position.x_advance),
            offset: (scaled(position.x_offset), scaled(position.y_offset)),
        });
        glyphs.collect()
    }
}
