//! The HTML of the pages. All are the same document, which differs only in the way back to the top of
//! the site, and in what the preview of a link to it shows.

use quick_xml::escape::escape;

use crate::player::{POLICY, Player};
use crate::{Entry, Presentation, PublicUrl};

const TEMPLATE: &str = include_str!("../assets/index.html");
const MISSING_TEMPLATE: &str = include_str!("../assets/404.html");
const DESCRIPTION: &str = "Two puzzles every day: Hip Solitaire, a game of squares, and The Mathrix, a game of equations.";

impl Player {
    /// `path` starts at the top of the site, with no slash in front.
    pub fn page(&self, path: &str, puzzle: Option<&Entry>, url: Option<&PublicUrl>) -> String {
        let site = &self.presentation.title;
        let base = match path.matches('/').count() {
            0 => "./".to_owned(),
            depth => "../".repeat(depth),
        };
        let title = puzzle.map_or(site.clone(), |puzzle| format!("{} · {site}", puzzle.heading()));
        let image = match puzzle {
            Some(puzzle) => format!("api/v1/puzzles/{}/board.png", puzzle.start.id()),
            None => format!("{}icon-512.png", self.folder),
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
            "site" => text(site),
            "title" => text(&title),
            "description" => text(puzzle.map_or(DESCRIPTION, Entry::task)),
            "image" => text(&image),
            "card" if puzzle.is_some() => text("summary_large_image"),
            "card" => text("summary"),
            "address" => {
                String::from_iter(address.iter().map(|address| {
                    format!(r#"<meta property="og:url" content="{}">"#, text(address))
                }))
            }
            "preloads" => self.preloads(),
            _ => unreachable!("the template has no {name}"),
        })
    }

    /// A host shows this at any depth, so it needs no other file.
    pub fn missing_page(&self) -> String {
        let Presentation { title, public_url, .. } = &self.presentation;
        let link = |url: &PublicUrl| {
            format!(r#"<p><a href="{}">Today’s puzzles</a></p>"#, text(&url.to_string()))
        };
        filled(MISSING_TEMPLATE, |name| match name {
            "site" => text(title),
            "link" => public_url.as_ref().map(link).unwrap_or_default(),
            _ => unreachable!("the template has no {name}"),
        })
    }

    /// Names every module at once, as each level of imports would otherwise cost a round trip.
    fn preloads(&self) -> String {
        let is_module = |name: &&String| name.starts_with("js/") && !name.ends_with("worker.js");
        let link = |name| format!(r#"<link rel="modulepreload" href="{}{name}">"#, self.folder);
        self.assets.keys().filter(is_module).map(link).collect::<Vec<_>>().join("\n  ")
    }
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
