//! The options that make a site and its pages an editor's own.

use std::path::{Path, PathBuf};

use clap::builder::PossibleValuesParser;
use hiptrix_archive::{Changes, Settings};
use hiptrix_site::{Accent, Identity, Look, MOST_LOGO_BYTES, NONE, link, read_logo, title};
use hiptrix_words::{CATALOGUES, Reading, Words};

use crate::error::{Error, bad_input, failure};
use crate::input;
use crate::output::{counted, tell};

#[derive(clap::Args)]
#[group(id = "identity_options")]
#[command(next_help_heading = "Identity, which the archive remembers from `publish` and `serve`")]
pub struct IdentityArgs {
    /// The site's name, and the title of printed pages, or none [at first: Hiptrix, and the games' names]
    #[arg(long, value_name = "TEXT", value_parser = title)]
    pub title: Option<String>,
    /// An SVG, PNG or JPEG, or none
    #[arg(long, value_name = "FILE")]
    logo: Option<PathBuf>,
    /// The accent colour, such as c8102e or teal, or none
    #[arg(long, value_name = "COLOUR", value_parser = |text: &str| or_none(text, str::parse::<Accent>))]
    accent: Option<String>,
    /// A link for every footer, such as Imprint=https://example.org/imprint; repeat it for more, or give none
    #[arg(long, value_name = "LABEL=URL", value_parser = |text: &str| or_none(text, link))]
    link: Option<Vec<String>>,
    /// en, de, es, fr, or your own catalogue, such as `hiptrix catalogue` prints [at first: en]
    #[arg(long, value_name = "TAG|FILE")]
    language: Option<PathBuf>,
    /// Which of en, de, es and fr a reader can also choose, or none [at first: all]
    #[arg(long, value_name = "TAGS", value_delimiter = ',', hide_possible_values = true, value_parser = PossibleValuesParser::new(tags().chain([NONE])))]
    other_languages: Option<Vec<String>>,
}

pub fn tags() -> impl Iterator<Item = &'static str> {
    CATALOGUES.iter().map(|&(tag, _)| tag)
}

fn or_none<T, E>(text: &str, read: fn(&str) -> Result<T, E>) -> Result<String, E> {
    if text == NONE { Ok(NONE.to_owned()) } else { read(text).map(|_| text.to_owned()) }
}

impl IdentityArgs {
    /// Reads the files that the options name. Call it before anything is written.
    pub fn read(&self) -> Result<Identity, Error> {
        if let Some(Ok(Accent { given, light, .. })) = self.accent.as_deref().map(str::parse)
            && light.ink != given
        {
            tell(&format!(
                "note: {given} is too light to read on a page, so it is darkened to {}",
                light.ink
            ));
        }
        let identity = Identity {
            title: self.title.clone(),
            logo: self.logo.as_deref().map(logo).transpose()?,
            accent: self.accent.clone(),
            links: self.link.clone(),
            language: self.language.as_deref().map(language).transpose()?,
            other_languages: self.other_languages.clone(),
        };
        look_of(&identity).map(|_| identity)
    }
}

/// Names the options that would make these choices.
pub fn options_in(identity: &Identity) -> Vec<&'static str> {
    let Identity { title, logo, accent, links, language, other_languages } = identity;
    let options = [
        ("--title", title.is_some()),
        ("--logo", logo.is_some()),
        ("--accent", accent.is_some()),
        ("--link", links.is_some()),
        ("--language", language.is_some()),
        ("--other-languages", other_languages.is_some()),
    ];
    options.into_iter().filter_map(|(option, is_chosen)| is_chosen.then_some(option)).collect()
}

pub fn look_of(identity: &Identity) -> Result<Look, Error> {
    identity.look().map_err(bad_input)
}

pub fn stored_in(settings: &Settings) -> Result<Identity, Error> {
    let unreadable = |cause| failure(format!("the archive's identity cannot be read: {cause}"));
    serde_json::from_str(settings.identity.as_deref().unwrap_or("{}")).map_err(unreadable)
}

/// Adds what was given to the changes, if it is news to the archive.
pub fn remembered(given: Identity, changes: &Changes, old: &Settings) -> Result<Changes, Error> {
    let stored = stored_in(old)?;
    let whole = given.over(stored.clone());
    let json = || serde_json::to_string(&whole).expect("an identity is plain data");
    Ok(Changes { identity: (whole != stored).then(json), ..changes.clone() })
}

fn logo(path: &Path) -> Result<String, Error> {
    if path == Path::new(NONE) {
        return Ok(NONE.to_owned());
    }
    let file = input::read_bytes(path, MOST_LOGO_BYTES)?;
    read_logo(&file).map_err(|cause| bad_input(format!("{}: {cause}", path.display())))
}

fn language(given: &Path) -> Result<String, Error> {
    let name = given.to_string_lossy();
    if Words::shipped(&name.to_lowercase()).is_some() {
        return Ok(name.to_lowercase());
    }
    if !given.exists() && !input::is_standard_input(given) {
        let tags = Vec::from_iter(tags()).join(", ");
        return Err(bad_input(format!(
            "--language {name} is neither a file nor one of {tags}: `hiptrix catalogue` prints the phrases to translate"
        )));
    }
    let catalogue = input::read(given)?;
    let Reading { missing, unknown, shortened, .. } =
        hiptrix_words::read(&catalogue).map_err(|cause| bad_input(format!("{name}, {cause}")))?;
    for (ids, news) in [
        (missing, "lacks {}, for which English is used"),
        (unknown, "has {} that no page asks for"),
        (shortened, "leaves out a $value in {}"),
    ] {
        if !ids.is_empty() {
            let news = news.replace("{}", &counted(ids.len() as u64, "phrase"));
            tell(&format!("note: {name} {news}: {}", ids.join(", ")));
        }
    }
    Ok(catalogue)
}
