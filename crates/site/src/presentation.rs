//! What an operator or an editor chooses for a site.

use std::fs;
use std::path::Path;

use hiptrix_words::is_printable;
use quick_xml::escape::unescape;
use serde_json::Value;

use crate::files::FEED_FILE;
use crate::identity::{LONGEST_ADDRESS, MOST_CHARACTERS, MOST_LINKS};
use crate::player::MANIFEST;
use crate::{DEFAULT_TITLE, Identity, Look, Origin, PublicUrl, title};

/// How a site presents itself, as its operator or editor has chosen.
#[derive(Clone, Debug, Default)]
pub struct Presentation {
    pub look: Look,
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
    #[error(
        "write LABEL=ADDRESS, with an https:, http: or mailto: address of up to {LONGEST_ADDRESS} characters, such as Imprint=https://example.org/imprint"
    )]
    NotALink,
    #[error("a site has at most {MOST_LINKS} links")]
    TooManyLinks,
    #[error("write an opaque colour, such as c8102e, '#c8102e' or teal")]
    NotAColour,
    #[error("cannot use the logo: {0}")]
    BadLogo(String),
    #[error(transparent)]
    Catalogue(#[from] hiptrix_words::Error),
}

impl Identity {
    /// An export of version 1 had only a title, and kept that in its manifest.
    pub fn of_export(folder: &Path) -> Self {
        Self { title: title_of(folder).filter(|title| title != DEFAULT_TITLE), ..Self::default() }
    }
}

fn title_of(folder: &Path) -> Option<String> {
    let manifest: Value = serde_json::from_slice(&fs::read(folder.join(MANIFEST)).ok()?).ok()?;
    // Version 0.2 let noncharacters into a title.
    title(&manifest["name"].as_str()?.replace(|character| !is_printable(character), "")).ok()
}

impl PublicUrl {
    /// The feed's first `alternate` link is the address of the site. Every release has written it as
    /// `<link href="…" rel="alternate"/>`, and has escaped any quotation mark in its text.
    pub fn of_export(folder: &Path) -> Option<Self> {
        let feed = fs::read_to_string(folder.join(FEED_FILE)).ok()?;
        let (_, address) = feed.split_once(r#"" rel="alternate""#)?.0.rsplit_once('"')?;
        unescape(address).ok()?.parse().ok()
    }
}
