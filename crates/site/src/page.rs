//! The HTML of the pages. All are the same document, which differs only in the way back to the top of
//! the site, and in what the preview of a link to it shows.

use quick_xml::escape::escape;

use crate::player::{POLICY, Player};
use crate::{Entry, PublicUrl};

const TEMPLATE: &str = include_str!("../assets/index.html");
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
        let value_of = |name: &str| match name {
            "base" => base.as_str(),
            "assets" => &self.folder,
            "policy" => POLICY,
            "site" => site,
            "title" => &title,
            "description" => puzzle.map_or(DESCRIPTION, Entry::task),
            "image" => &image,
            "card" if puzzle.is_some() => "summary_large_image",
            "card" => "summary",
            _ => unreachable!("the template has no {name}"),
        };

        // The template is filled in one pass, so that braces in a title are not taken for a slot.
        let mut parts = TEMPLATE.split("{{");
        let mut html = parts.next().unwrap_or_default().to_owned();
        for (name, rest) in parts.filter_map(|part| part.split_once("}}")) {
            html +=
                &if name == "preloads" { self.preloads() } else { escape(value_of(name)).into() };
            html += rest;
        }
        html
    }

    /// Names every module at once, as each level of imports would otherwise cost a round trip.
    fn preloads(&self) -> String {
        let is_module = |name: &&String| name.starts_with("js/") && !name.ends_with("worker.js");
        let link = |name| format!(r#"<link rel="modulepreload" href="{}{name}">"#, self.folder);
        self.assets.keys().filter(is_module).map(link).collect::<Vec<_>>().join("\n  ")
    }
}
