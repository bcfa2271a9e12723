//! The Atom feed of the latest released puzzles.

use hiptrix_print::Brand;
use jiff::civil::Date;
use jiff::tz::Offset;
use jiff::{Timestamp, ToSpan};
use quick_xml::escape::escape;

use crate::{Catalogue, Entry, Look, PublicUrl};

const DAYS: i32 = 30;

/// With no public URL, its links are relative to the feed itself.
pub(crate) fn feed(
    catalogue: &Catalogue,
    now: Timestamp,
    look: &Look,
    public_url: Option<&PublicUrl>,
) -> String {
    let base = escape(public_url.map_or("./".to_owned(), ToString::to_string));
    let words = &look.brand.words;
    let author = escape(look.site_name());
    let title = escape(words.say_with("static-feed-title", &[("site", &look.site_name())]));
    let language = words.tag();
    let today = catalogue.settings.today(now);
    let release = |date: Option<Date>| {
        let moment = catalogue.settings.release_of(date.unwrap_or(today));
        moment.display_with_offset(Offset::UTC).to_string()
    };
    let oldest = today.saturating_sub((DAYS - 1).days());
    let released = catalogue.released(now);
    let recent =
        released.iter().rev().filter(|puzzle| puzzle.date.is_none_or(|date| date >= oldest));
    let entries: String =
        recent.map(|puzzle| entry(puzzle, &release(puzzle.date), &base, &look.brand)).collect();
    let updated = release(released.last().and_then(|puzzle| puzzle.date));
    format!(
        "<?xml version=\"1.0\"?>\n<feed xmlns=\"http://www.w3.org/2005/Atom\" xml:lang=\"{language}\">\
         <title>{title}</title><id>urn:hiptrix:archive:{:016x}</id>\
         <updated>{updated}</updated><author><name>{author}</name></author>\
         <link href=\"{base}feed.atom\" rel=\"self\"/><link href=\"{base}\" rel=\"alternate\"/>\
         {entries}</feed>",
        catalogue.feed_id
    )
}

/// `base` is already escaped. The content is HTML within XML, and so it is escaped a second time.
fn entry(puzzle: &Entry, updated: &str, base: &str, brand: &Brand) -> String {
    let (heading, task) = (escape(puzzle.heading(brand)), escape(puzzle.task(brand)));
    let (id, path) = (puzzle.start.id(), puzzle.path());
    let date = puzzle.date.map(|date| format!("{date}:")).unwrap_or_default();
    let rows = puzzle.start.position().replace('/', ", ");
    let board = escape(brand.words.say_with("static-board", &[("rows", &rows)]));
    let content = escape(format!(
        "<p>{task}</p><p><img src=\"{base}api/v1/puzzles/{id}/board.png\" \
         alt=\"{board}\"></p>"
    ));
    format!(
        "<entry><title>{heading}</title><id>urn:hiptrix:{date}{id}</id><updated>{updated}</updated>\
         <link href=\"{base}{path}\" rel=\"alternate\"/><summary>{task}</summary>\
         <content type=\"html\">{content}</content></entry>"
    )
}
