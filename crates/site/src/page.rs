//! Every page is the same document. Only the way to the top of the site differs, and what the preview
//! of a link to it shows.

use html_escape::encode_double_quoted_attribute as escaped;

use crate::player::{POLICY, Player};
use crate::reply::Resource;
use crate::{Entry, PublicUrl};

const DESCRIPTION: &str = "Two puzzles every day: Hip Solitaire, a game of squares, and The Mathrix, a game of equations.";

pub(crate) struct Page<'a> {
    /// From the top of the site, with no slash in front.
    pub path: &'a str,
    pub puzzle: Option<&'a Entry>,
}

pub(crate) fn render(player: &Player, page: &Page, public_url: Option<&PublicUrl>) -> Resource {
    let site = &player.presentation.title;
    let base = match page.path.matches('/').count() {
        0 => "./".to_owned(),
        depth => "../".repeat(depth),
    };
    let title = page.puzzle.map_or(site.clone(), |puzzle| format!("{} · {site}", puzzle.heading()));
    let image = match page.puzzle {
        Some(puzzle) => format!("api/v1/puzzles/{}/board.png", puzzle.start.id()),
        None => format!("{}icon-512.png", player.folder),
    };
    let image = public_url.map_or(base.clone(), ToString::to_string) + &image;
    let value_of = |name: &str| match name {
        "base" => base.as_str(),
        "assets" => &player.folder,
        "policy" => POLICY,
        "site" => site,
        "title" => &title,
        "description" => page.puzzle.map_or(DESCRIPTION, Entry::task),
        "image" => &image,
        "card" if page.puzzle.is_some() => "summary_large_image",
        "card" => "summary",
        _ => unreachable!("the template has no {name}"),
    };

    // One pass, so that braces in a title stay as they are.
    let mut parts = player.template.split("{{");
    let mut html = parts.next().unwrap_or_default().to_owned();
    for (name, rest) in parts.filter_map(|part| part.split_once("}}")) {
        html += &if name == "preloads" { preloads(player) } else { escaped(value_of(name)).into() };
        html += rest;
    }
    Resource::new("text/html; charset=utf-8", html)
}

/// Without these, each level of imports would cost a round trip.
fn preloads(player: &Player) -> String {
    let is_module = |name: &&String| name.starts_with("js/") && !name.ends_with("worker.js");
    let link = |name| format!(r#"<link rel="modulepreload" href="{}{name}">"#, player.folder);
    player.assets.keys().filter(is_module).map(link).collect::<Vec<_>>().join("\n  ")
}
