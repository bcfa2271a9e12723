//! The whole site as files, for a plain file server.

use std::collections::BTreeMap;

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
pub(crate) const PLAIN_PAGES: [&str; 6] = ["", "calendar/", "make/", "more/", "practice/", "p/"];

/// Many hosts show this file for an address that they lack. Some show the front page if there is none.
pub const MISSING_PAGE: &str = "404.html";

pub(crate) const FEED_FILE: &str = "feed.atom";

/// Its content is made only when it is asked for, as a large site would not fit in memory.
pub struct File<'a> {
    /// It is the same in every export of one [`Export::edition`] that has this puzzle.
    pub puzzle: Option<&'a Entry>,
    pub content: Box<dyn Fn() -> Bytes + Send + Sync + 'a>,
}

/// Files by their paths, which start at the top of the site and have `/` between their parts.
pub type Files<'a> = BTreeMap<String, File<'a>>;

/// Holds all of a catalogue, released or not.
pub struct Export<'a> {
    catalogue: &'a Catalogue,
    player: Player,
    now: Timestamp,
}

fn file<'a, T: Into<Bytes>>(
    puzzle: Option<&'a Entry>,
    content: impl Fn() -> T + Send + Sync + 'a,
) -> File<'a> {
    File { puzzle, content: Box::new(move || content().into()) }
}

impl<'a> Export<'a> {
    pub fn new(catalogue: &'a Catalogue, presentation: Presentation, now: Timestamp) -> Self {
        Self { catalogue, player: Player::new(presentation), now }
    }

    /// It changes with the program and the presentation, but not with the puzzles.
    pub fn edition(&self) -> String {
        format!("{} {}", env!("CARGO_PKG_VERSION"), self.player.folder)
    }

    /// Each file is in a later stage than those that it names, so that a site stays whole while it is written over.
    pub fn stages(&self) -> [Files<'_>; 5] {
        let Self { catalogue, player, now } = self;
        let Presentation { look, public_url, .. } = &player.presentation;
        let page = move |path: String, puzzle| {
            let name = format!("{path}index.html");
            (name, file(puzzle, move || player.page(&path, puzzle, public_url.as_ref())))
        };
        let [mut parts, mut puzzle_pages, mut lists, mut pages, mut top] = <[Files; 5]>::default();

        for (name, asset) in &player.assets {
            parts.insert(format!("{}{name}", player.folder), file(None, || asset.clone()));
        }
        let puzzles = catalogue.entries();
        for puzzle @ Entry { start, date, .. } in puzzles {
            let card = || file(Some(puzzle), move || to_json(puzzle));
            let by_id = format!("api/v1/puzzles/{}", start.id());
            parts.insert(
                format!("{by_id}/board.svg"),
                file(Some(puzzle), || board_svg(start, &player.brand)),
            );
            parts.insert(
                format!("{by_id}/board.png"),
                file(Some(puzzle), || board_png(start, &player.brand)),
            );
            parts.insert(format!("{by_id}.json"), card());
            parts.extend(
                date.map(|date| (format!("api/v1/daily/{}/{date}.json", start.game()), card())),
            );
            puzzle_pages.extend([page(puzzle.path(), Some(puzzle))]);
        }
        for &game in GameKind::DAILY {
            let is_daily = |puzzle: &&Entry| puzzle.date.is_some() && puzzle.start.game() == game;
            if let Some(latest) = catalogue.released(*now).iter().rfind(is_daily) {
                lists.insert(
                    format!("api/v1/daily/{game}.json"),
                    file(None, move || to_json(latest)),
                );
            }
            if puzzles.iter().any(|puzzle| is_daily(&puzzle)) {
                pages.extend([page(format!("daily/{game}/"), None)]);
            }
        }
        lists.insert(
            DAYS_FILE.to_owned(),
            file(None, || to_json(&Days::new(catalogue, puzzles, *now))),
        );
        lists.insert(
            FEED_FILE.to_owned(),
            file(None, || feed(catalogue, *now, look, public_url.as_ref())),
        );
        pages.extend(PLAIN_PAGES.map(|path| page(path.to_owned(), None)));
        pages.insert(MISSING_PAGE.to_owned(), file(None, || player.missing_page()));
        for (name, content) in player.top_files() {
            top.insert(name.to_owned(), file(None, move || content.clone()));
        }
        [parts, puzzle_pages, lists, pages, top]
    }
}
