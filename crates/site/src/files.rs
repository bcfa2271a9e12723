//! The whole site as files, for a plain file server.

use axum::body::Bytes;
use hiptrix_play::GameKind;
use hiptrix_print::{board_png, board_svg};
use jiff::Timestamp;

use crate::days::{DAYS_FILE, Days};
use crate::feed::feed;
use crate::player::Player;
use crate::reply::to_json;
use crate::{Catalogue, Entry, Presentation};

/// The folders of the pages that show no one puzzle.
pub(crate) const PLAIN_PAGES: [&str; 5] = ["", "calendar/", "more/", "practice/", "p/"];

/// Many hosts show this file for an address that they lack. Some show the front page if there is none.
pub const MISSING_PAGE: &str = "404.html";

pub(crate) const FEED_FILE: &str = "feed.atom";

pub struct File {
    /// From the top of the site, with `/` between its parts.
    pub path: String,
    pub content: Bytes,
}

/// Holds all of the catalogue, released or not. Each file comes after those that it names, so that a site stays
/// whole while it is written over.
pub fn files(catalogue: &Catalogue, presentation: Presentation, now: Timestamp) -> Vec<File> {
    let player = Player::new(presentation);
    let Presentation { title, public_url, .. } = &player.presentation;
    let mut files = Vec::new();
    let mut add = |path, content| files.push(File { path, content });
    let page = |path: &str, puzzle| player.page(path, puzzle, public_url.as_ref()).into();

    for (name, asset) in &player.assets {
        add(format!("{}{name}", player.folder), asset.clone());
    }
    let puzzles = catalogue.entries();
    for puzzle @ Entry { start, date, .. } in puzzles {
        let card = to_json(puzzle);
        let by_id = format!("api/v1/puzzles/{}", start.id());
        add(format!("{by_id}/board.svg"), board_svg(start).into());
        add(format!("{by_id}/board.png"), board_png(start).into());
        add(format!("{by_id}.json"), card.clone());
        if let Some(date) = date {
            add(format!("api/v1/daily/{}/{date}.json", start.game()), card);
        }
        add(format!("{}index.html", puzzle.path()), page(&puzzle.path(), Some(puzzle)));
    }
    for &game in GameKind::DAILY {
        let is_daily = |puzzle: &&Entry| puzzle.date.is_some() && puzzle.start.game() == game;
        if let Some(latest) = catalogue.released(now).iter().rfind(is_daily) {
            add(format!("api/v1/daily/{game}.json"), to_json(latest));
        }
        if puzzles.iter().any(|puzzle| is_daily(&puzzle)) {
            let path = format!("daily/{game}/");
            add(format!("{path}index.html"), page(&path, None));
        }
    }
    add(DAYS_FILE.to_owned(), to_json(&Days::new(catalogue, puzzles, now)));
    add(FEED_FILE.to_owned(), feed(catalogue, now, title, public_url.as_ref()).into());
    for path in PLAIN_PAGES {
        add(format!("{path}index.html"), page(path, None));
    }
    add(MISSING_PAGE.to_owned(), player.missing_page().into());
    for (name, file) in player.top_files() {
        add(name.to_owned(), file);
    }
    files
}
