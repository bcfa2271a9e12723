//! The Atom feed of the latest released puzzles.

use atom_syndication::{Content, Entry, Feed, FixedDateTime, Link, Person};
use axum::extract::State;
use axum::http::HeaderMap;
use hiptrix_archive::{Archive, Daily, Settings};
use hiptrix_play::{Error, Start};
use jiff::civil::Date;
use jiff::{Timestamp, ToSpan};

use crate::Shared;
use crate::reply::{Lifetime, Reply, Resource};

const DAYS: i32 = 30;

/// The last 30 days, as an Atom feed.
#[utoipa::path(get, path = "/feed.atom", responses((status = 200, description = "The feed", content_type = "application/atom+xml", body = String)))]
pub(crate) async fn atom(State(site): Shared, request: HeaderMap) -> Reply {
    let calendar = site.calendar.clone();
    let base = site.public_url.clone();
    let feed = site
        .judges
        .run(move || Ok(calendar.read(|archive, now| feed(archive, now, &base))?))
        .await?;
    Ok(Resource::new("application/atom+xml; charset=utf-8", feed.to_string())
        .reply(&request, Lifetime::Changing))
}

fn link(rel: &str, href: String) -> Link {
    Link { rel: rel.to_owned(), href, ..Link::default() }
}

fn release(settings: &Settings, date: Date) -> FixedDateTime {
    settings.release_of(date).to_string().parse().unwrap_or_default()
}

fn feed(archive: &Archive, now: Timestamp, base: &str) -> Result<Feed, Error> {
    let settings = archive.settings()?;
    let today = settings.today(now);
    let dailies = archive.released(today.saturating_sub((DAYS - 1).days())..=today, now)?;
    Ok(Feed {
        id: format!("urn:hiptrix:archive:{:016x}", archive.derive("feed")?),
        title: "Hiptrix daily puzzles".into(),
        updated: release(&settings, dailies.last().map_or(today, |daily| daily.date)),
        authors: vec![Person { name: "Hiptrix".to_owned(), ..Person::default() }],
        links: vec![
            link("self", format!("{base}/feed.atom")),
            link("alternate", format!("{base}/")),
        ],
        entries: dailies.iter().rev().map(|daily| entry(daily, &settings, base)).collect(),
        ..Feed::default()
    })
}

fn entry(daily: &Daily, settings: &Settings, base: &str) -> Entry {
    let Daily { date, grade, start, .. } = daily;
    let name = start.game_name();
    let task = match start {
        Start::Hip(_) => "Complete squares to capture, until three pieces are left.",
        Start::Mathrix(..) => "Make equations to remove coins, until one is left.",
    };
    let id = start.id();
    let position = start.position().replace('/', ", ");
    let image = format!(
        "<img src=\"{base}/api/v1/puzzles/{id}/board.svg\" alt=\"The board, in rows from the top: {position}\">"
    );
    let value = Some(format!("<p>{task}</p><p>{image}</p>"));
    Entry {
        id: format!("urn:hiptrix:{date}:{id}"),
        title: format!("{name}, {date}: {grade}").into(),
        updated: release(settings, *date),
        links: vec![link("alternate", format!("{base}/p/{id}"))],
        summary: Some(task.into()),
        content: Some(Content {
            value,
            content_type: Some("html".to_owned()),
            ..Content::default()
        }),
        ..Entry::default()
    }
}
