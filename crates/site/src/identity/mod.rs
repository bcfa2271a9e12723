//! What makes a site its editor's own. It is stored as text, and checked whenever it is used.

mod accent;
mod logo;

use hiptrix_print::{Brand, Link};
use hiptrix_words::{CATALOGUES, Words, is_printable};
use serde::{Deserialize, Serialize};
use url::Url;

pub use self::accent::Accent;
pub use self::logo::{MOST_LOGO_BYTES, read_logo};
use crate::Error;

pub const DEFAULT_TITLE: &str = "Hiptrix";
/// This takes back a title, a logo, a colour, or a list.
pub const NONE: &str = "none";
pub(crate) const MOST_CHARACTERS: usize = 80;
pub(crate) const MOST_LINKS: usize = 6;
pub(crate) const LONGEST_ADDRESS: usize = 200;

/// The choices that have been made. Its JSON is stored in archives and in exported sites.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Identity {
    pub title: Option<String>,
    /// A PNG, in base 64.
    pub logo: Option<String>,
    pub accent: Option<String>,
    /// Each is `LABEL=ADDRESS`.
    pub links: Option<Vec<String>>,
    /// The tag of a language that comes with Hiptrix, or else the text of a catalogue.
    pub language: Option<String>,
    pub other_languages: Option<Vec<String>>,
}

/// An identity that is ready for use.
#[derive(Clone, Debug, Default)]
pub struct Look {
    pub title: Option<String>,
    pub brand: Brand,
    pub(crate) accent: Option<Accent>,
    /// A reader can choose these in place of the brand's.
    pub(crate) other_languages: Vec<Words>,
}

impl Identity {
    /// Takes from `base` whatever this leaves open.
    pub fn over(self, base: Self) -> Self {
        Self {
            title: self.title.or(base.title),
            logo: self.logo.or(base.logo),
            accent: self.accent.or(base.accent),
            links: self.links.or(base.links),
            language: self.language.or(base.language),
            other_languages: self.other_languages.or(base.other_languages),
        }
    }

    /// Keeps only what differs from `base`.
    pub fn beyond(self, base: &Self) -> Self {
        fn own<T: PartialEq>(choice: Option<T>, base: &Option<T>) -> Option<T> {
            if choice == *base { None } else { choice }
        }
        Self {
            title: own(self.title, &base.title),
            logo: own(self.logo, &base.logo),
            accent: own(self.accent, &base.accent),
            links: own(self.links, &base.links),
            language: own(self.language, &base.language),
            other_languages: own(self.other_languages, &base.other_languages),
        }
    }

    pub fn look(&self) -> Result<Look, Error> {
        let language = self.language.as_deref().unwrap_or("en");
        let words = match Words::shipped(language) {
            Some(words) => words,
            None => hiptrix_words::read(language)?.words,
        };
        let is_offered = |tag: &&str| {
            let is_listed = |tags: &Vec<String>| tags.iter().any(|listed| listed == tag);
            *tag != words.language() && self.other_languages.as_ref().is_none_or(is_listed)
        };
        let others = CATALOGUES.iter().map(|&(tag, _)| tag).filter(is_offered);
        let accent: Option<Accent> = chosen(&self.accent).next().map(str::parse).transpose()?;
        let links = chosen(self.links.iter().flatten()).map(link).collect::<Result<Vec<_>, _>>()?;
        if links.len() > MOST_LINKS {
            return Err(Error::TooManyLinks);
        }
        Ok(Look {
            title: chosen(&self.title).next().map(title).transpose()?,
            other_languages: others.filter_map(Words::shipped).collect(),
            brand: Brand {
                logo: chosen(&self.logo).next().map(logo::stored).transpose()?,
                accent: accent.map(|accent| accent.light.ink),
                links,
                words,
            },
            accent,
        })
    }
}

impl Look {
    pub(crate) fn site_name(&self) -> &str {
        self.title.as_deref().unwrap_or(DEFAULT_TITLE)
    }
}

fn chosen<'a>(texts: impl IntoIterator<Item = &'a String>) -> impl Iterator<Item = &'a str> {
    texts.into_iter().map(String::as_str).filter(|&text| text != NONE)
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

/// Reads `LABEL=ADDRESS`. Any other kind of address could run a script.
pub fn link(text: &str) -> Result<Link, Error> {
    let (label, written) = text.split_once('=').ok_or(Error::NotALink)?;
    let written = written.trim().to_owned();
    let address = Url::parse(&written).map_err(|_| Error::NotALink)?;
    let is_plain = ["https", "http", "mailto"].contains(&address.scheme());
    if !is_plain || !written.chars().all(is_printable) || address.as_str().len() > LONGEST_ADDRESS {
        return Err(Error::NotALink);
    }
    Ok(Link { label: title(label)?, address: address.into(), written })
}
