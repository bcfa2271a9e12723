//! What an operator or an editor chooses for a site.

use std::fs;
use std::path::Path;

use quick_xml::escape::unescape;
use serde_json::Value;

use crate::files::FEED_FILE;
use crate::player::MANIFEST;
use crate::{Origin, PublicUrl};

pub const DEFAULT_TITLE: &str = "Hiptrix";
const MOST_CHARACTERS: usize = 80;

/// How a site presents itself, as its operator or editor has chosen.
#[derive(Clone, Debug)]
pub struct Presentation {
    pub title: String,
    pub public_url: Option<PublicUrl>,
    /// These sites may show a page in a frame. Only a server can enforce that.
    pub embedders: Vec<Origin>,
}

/// Why a part of a [`Presentation`] is refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    #[error("write a URL with no ? or # part, such as https://example.org/puzzles/")]
    NotAPublicUrl,
    #[error("write a URL with no path, such as https://blog.example.org")]
    NotAnOrigin,
    #[error("U+{:04X} is not a printable character: leave it out", u32::from(*.0))]
    Unprintable(char),
    #[error("give a title of 1 to {MOST_CHARACTERS} printable characters")]
    TitleLength,
}

/// Reads a name that fits in a heading, on one line. It goes into HTML, XML, SVG and PDF, so it is
/// checked here once.
pub fn title(text: &str) -> Result<String, Error> {
    let title = text.split_whitespace().collect::<Vec<_>>().join(" ");
    if let Some(character) = title.chars().find(|&character| !is_printable(character)) {
        return Err(Error::Unprintable(character));
    }
    if !(1..=MOST_CHARACTERS).contains(&title.chars().count()) {
        return Err(Error::TitleLength);
    }
    Ok(title)
}

/// HTML forbids control characters and Unicode's 66 noncharacters, and XML forbids some of each.
fn is_printable(character: char) -> bool {
    let code = u32::from(character);
    let is_noncharacter = (0xFDD0..=0xFDEF).contains(&code) || code & 0xFFFF >= 0xFFFE;
    !character.is_control() && !is_noncharacter
}

impl Presentation {
    /// Reads back what an export of any release wrote, with the default for whatever it does not say.
    pub fn of_export(folder: &Path) -> Self {
        Self {
            title: title_of(folder).unwrap_or_else(|| DEFAULT_TITLE.to_owned()),
            public_url: public_url_of(folder),
            embedders: Vec::new(),
        }
    }
}

fn title_of(folder: &Path) -> Option<String> {
    let manifest: Value = serde_json::from_slice(&fs::read(folder.join(MANIFEST)).ok()?).ok()?;
    // Version 0.2 let noncharacters into a title.
    title(&manifest["name"].as_str()?.replace(|character| !is_printable(character), "")).ok()
}

/// The feed's first `alternate` link is the address of the site. Every release has written it as
/// `<link href="…" rel="alternate"/>`, and has escaped any quotation mark in its text.
fn public_url_of(folder: &Path) -> Option<PublicUrl> {
    let feed = fs::read_to_string(folder.join(FEED_FILE)).ok()?;
    let (_, address) = feed.split_once(r#"" rel="alternate""#)?.0.rsplit_once('"')?;
    unescape(address).ok()?.parse().ok()
}
