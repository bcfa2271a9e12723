//! Reading back what an export wrote. A site's own files say what it holds, whichever release wrote them.

use std::fs;
use std::path::Path;

use quick_xml::escape::unescape;
use serde_json::Value;

use crate::days::Days;
use crate::files::{DAYS_FILE, FEED_FILE};
use crate::player::MANIFEST;
use crate::title::is_printable;
use crate::{Catalogue, DEFAULT_TITLE, Presentation, PublicUrl, title};

impl Catalogue {
    /// Gives `None` if the site's list of days is missing or damaged.
    pub fn of_export(folder: &Path) -> Option<Self> {
        serde_json::from_slice::<Days>(&fs::read(folder.join(DAYS_FILE)).ok()?).ok()?.catalogue()
    }
}

impl Presentation {
    /// Gives the default for whatever the folder does not say.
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
