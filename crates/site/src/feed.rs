//! The Atom feed of the latest released puzzles.

use atom_syndication::{Content, Feed, FixedDateTime, Link, Person};
use html_escape::encode_double_quoted_attribute as escaped;
use jiff::civil::Date;
use jiff::{Timestamp, ToSpan};

use crate::reply::Resource;
use crate::{Catalogue, Entry, PublicUrl};

const DAYS: i32 = 30;

/// With no public URL, its links are relative to the feed itself.
pub(crate) fn feed(
    catalogue: &Catalogue,
    now: Timestamp,
    title: &str,
    public_url: Option<&PublicUrl>,
) -> Resource {
    let base = public_url.map_or("./".to_owned(), ToString::to_string);
    let today = catalogue.settings.today(now);
    let release = |date: Option<Date>| -> FixedDateTime {
        let moment = catalogue.settings.release_of(date.unwrap_or(today));
        moment.to_string().parse().unwrap_or_default()
    };
    let oldest = today.saturating_sub((DAYS - 1).days());
    let released = catalogue.released(now);
    let recent =
        released.iter().rev().filter(|puzzle| puzzle.date.is_none_or(|date| date >= oldest));
    let feed = Feed {
        id: format!("urn:hiptrix:archive:{:016x}", catalogue.feed_id),
        title: format!("{title} daily puzzles").into(),
        updated: release(released.last().and_then(|puzzle| puzzle.date)),
        authors: vec![Person { name: title.to_owned(), ..Person::default() }],
        links: vec![link("self", format!("{base}feed.atom")), link("alternate", base.clone())],
        entries: recent.map(|puzzle| entry(puzzle, release(puzzle.date), &base)).collect(),
        ..Feed::default()
    };
    Resource::new("application/atom+xml; charset=utf-8", feed.to_string())
}

fn link(rel: &str, href: String) -> Link {
    Link { rel: rel.to_owned(), href, ..Link::default() }
}

fn entry(puzzle: &Entry, updated: FixedDateTime, base: &str) -> atom_syndication::Entry {
    let id = puzzle.start.id();
    let date = puzzle.date.map(|date| format!("{date}:")).unwrap_or_default();
    let task = puzzle.task();
    let position = puzzle.start.position().replace('/', ", ");
    let image = format!(
        "<img src=\"{}api/v1/puzzles/{id}/board.png\" alt=\"The board, in rows from the top: {position}\">",
        escaped(base)
    );
    atom_syndication::Entry {
        id: format!("urn:hiptrix:{date}{id}"),
        title: puzzle.heading().into(),
        updated,
        links: vec![link("alternate", format!("{base}{}", puzzle.path()))],
        summary: Some(task.into()),
        content: Some(Content {
            value: Some(format!("<p>{task}</p><p>{image}</p>")),
            content_type: Some("html".to_owned()),
            ..Content::default()
        }),
        ..Default::default()
    }
}
