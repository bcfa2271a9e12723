//! What makes pages a publisher's own.

use hiptrix_play::{GameKind, Grade};
use hiptrix_words::Words;
use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use crate::diagram::board::{COLOURED, Palette};
use crate::drawing::{Colour, Picture, Style};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Brand {
    pub words: Words,
    pub logo: Option<Picture>,
    /// It is dark enough to be read on white.
    pub accent: Option<Colour>,
    pub links: Vec<Link>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Link {
    pub label: String,
    pub address: String,
    /// The address as its editor wrote it, which a reader can type more easily than its encoded form.
    pub written: String,
}

impl Brand {
    pub fn game_name(&self, game: GameKind) -> String {
        self.words.say(format!("{game}-name"))
    }

    pub fn grade_name(&self, grade: Grade) -> String {
        self.words.say(format!("grade-{grade}"))
    }

    pub fn date(&self, date: Date) -> String {
        self.words.date(date.year(), date.month(), date.day())
    }

    pub(crate) fn palette(&self) -> Palette {
        Palette { piece: self.accent.unwrap_or(COLOURED.piece), ..COLOURED }
    }

    /// Paper cannot be clicked, so it spells out each address. Gives the lines that this takes.
    pub(crate) fn imprint(&self, style: Style, width: f32) -> Vec<String> {
        let mut lines: Vec<String> = Vec::new();
        for Link { label, written, .. } in &self.links {
            let bare = written.trim_start_matches("https://").trim_start_matches("mailto:");
            let link = format!("{label}: {}", bare.trim_end_matches('/'));
            let joined = lines.last().map(|line| format!("{line}  ·  {link}"));
            match joined.filter(|joined| style.width(joined) <= width).zip(lines.last_mut()) {
                Some((joined, line)) => *line = joined,
                None => lines.push(link),
            }
        }
        lines
    }
}
