//! The HTML of the pages. All are the same document, which differs only in the way back to the top of
//! the site, and in what the preview of a link to it shows.

use hiptrix_words::Words;
use quick_xml::escape::escape;

use crate::player::{POLICY, Player};
use crate::{Entry, PublicUrl};

const TEMPLATE: &str = include_str!("../assets/index.html");
const MISSING_TEMPLATE: &str = include_str!("../assets/404.html");

impl Player {
    /// `path` starts at the top of the site, with no slash in front.
    pub fn page(&self, path: &str, puzzle: Option<&Entry>, url: Option<&PublicUrl>) -> String {
        let site = self.presentation.look.site_name();
        let brand = &self.brand;
        let base = match path.matches('/').count() {
            0 => "./".to_owned(),
            depth => "../".repeat(depth),
        };
        let title =
            puzzle.map_or(site.to_owned(), |puzzle| format!("{} · {site}", puzzle.heading(brand)));
        let image = match puzzle {
            Some(puzzle) => format!("api/v1/puzzles/{}/board.png", puzzle.start.id()),
            None => format!("{}app-icon-512.png", self.folder),
        };
        let image = url.map_or(base.clone(), ToString::to_string) + &image;
        let address = url.and_then(|url| match puzzle {
            Some(puzzle) if puzzle.date.is_none() => Some(url.page_of(&puzzle.start)),
            Some(puzzle) => Some(format!("{url}{}", puzzle.path())),
            // This page is the same file whichever puzzle its query names.
            None if path.starts_with("p/") => None,
            None => Some(format!("{url}{path}")),
        });
        filled(TEMPLATE, |name| match name {
            "base" => text(&base),
            "assets" => text(&self.folder),
            "policy" => text(POLICY),
            "title" => text(&title),
            "description" => text(&puzzle.map_or_else(
                || brand.words.say("static-description"),
                |puzzle| puzzle.task(brand),
            )),
            "image" => text(&image),
            "card" if puzzle.is_some() => text("summary_large_image"),
            "card" => text("summary"),
            "address" => {
                String::from_iter(address.iter().map(|address| {
                    format!(r#"<meta property="og:url" content="{}">"#, text(address))
                }))
            }
            "preloads" => self.preloads(),
            "logo" if brand.logo.is_some() => text("logo"),
            "logo" => text("icon"),
            "languages" => self.languages(),
            _ => self.common(name),
        })
    }

    /// A host shows this at any depth, so it needs no other file.
    pub fn missing_page(&self) -> String {
        let label = self.brand.words.say("todays-puzzles");
        let home = |url: &PublicUrl| anchor(&label, &url.to_string());
        let home = self.presentation.public_url.as_ref().map(home).unwrap_or_default();
        filled(
            MISSING_TEMPLATE,
            |name| if name == "home" { home.clone() } else { self.common(name) },
        )
    }

    /// Fills a slot that every template may have. One with no other meaning names a phrase.
    fn common(&self, name: &str) -> String {
        let site = self.presentation.look.site_name();
        match name {
            "site" => text(site),
            "links" => Vec::from_iter(
                self.brand.links.iter().map(|link| anchor(&link.label, &link.address)),
            )
            .join(" "),
            phrase => text(&self.brand.words.say_with(phrase, &[("site", &site)])),
        }
    }

    /// Each option's value names its file of words.
    fn languages(&self) -> String {
        let option = |(file, words): (&str, &Words)| {
            let name = text(&words.say("language-name"));
            format!(r#"<option value="{file}" lang="{}">{name}</option>"#, words.tag())
        };
        let others =
            self.presentation.look.other_languages.iter().map(|words| (words.language(), words));
        [("site", &self.brand.words)].into_iter().chain(others).map(option).collect()
    }

    /// Names every module at once, as each level of imports would otherwise cost a round trip.
    fn preloads(&self) -> String {
        let is_module = |name: &&String| name.starts_with("js/") && !name.ends_with("worker.js");
        let link = |name| format!(r#"<link rel="modulepreload" href="{}{name}">"#, self.folder);
        self.assets.keys().filter(is_module).map(link).collect::<Vec<_>>().join("\n  ")
    }
}

fn anchor(label: &str, address: &str) -> String {
    format!(r#"<a href="{}">{}</a>"#, text(address), text(label))
}

fn text(plain: &str) -> String {
    escape(plain).into()
}

/// Fills a template in one pass, so that braces in a title are not taken for a slot.
fn filled(template: &str, html_of: impl Fn(&str) -> String) -> String {
    let mut parts = template.split("{{");
    let mut html = parts.next().unwrap_or_default().to_owned();
    for (name, rest) in parts.filter_map(|part| part.split_once("}}")) {
        html += &html_of(name);
        html += rest;
    }
    html
}
