//! The player's pages and files, and the feed.

use axum::extract::{Path, State};
use axum::http::{HeaderMap, Method, StatusCode, Uri};
use axum::response::Response;
use hiptrix_play::{GameKind, Start};

use crate::api::daily::date_of;
use crate::files::PLAIN_PAGES;
use crate::page::{Page, render};
use crate::reply::{HttpError, Lifetime, Reply};
use crate::{Entry, PublicUrl, Shared, Site};

fn public_url(site: &Site, request: &HeaderMap) -> Option<PublicUrl> {
    site.player.presentation.public_url.clone().or_else(|| PublicUrl::of_request(request))
}

/// The last 30 days, as an Atom feed.
#[utoipa::path(get, path = "/feed.atom", responses((status = 200, description = "The feed", content_type = "application/atom+xml", body = String)))]
pub(super) async fn atom(State(site): Shared, request: HeaderMap) -> Response {
    let (catalogue, now) = site.calendar.look();
    let title = &site.player.presentation.title;
    crate::feed::feed(&catalogue, now, title, public_url(&site, &request).as_ref())
        .reply(&request, Lifetime::Changing)
}

/// A file in this version's folder never changes. Outside any, it is whichever is current.
pub(super) async fn asset(
    State(site): Shared,
    Path(name): Path<String>,
    request: HeaderMap,
) -> Reply {
    let path = format!("assets/{name}");
    let (name, lifetime) = match path.strip_prefix(&site.player.folder) {
        Some(name) => (name, Lifetime::Lasting),
        None => (name.as_str(), Lifetime::Changing),
    };
    let file = site.player.assets.get(name);
    Ok(file
        .ok_or_else(|| HttpError::not_found("there is no such file"))?
        .clone()
        .reply(&request, lifetime))
}

/// Answers whatever no other route does. The player itself tells a person that a page is unknown.
pub(super) async fn page(
    State(site): Shared,
    method: Method,
    uri: Uri,
    request: HeaderMap,
) -> Reply {
    let path = uri.path().strip_prefix('/').unwrap_or_default();
    if path.starts_with("api/") || path.starts_with("assets/") {
        return Err(HttpError::not_found("there is no such page"));
    }
    if method != Method::GET && method != Method::HEAD {
        return Err(super::wrong_method());
    }
    let folder = path.trim_end_matches("index.html").trim_end_matches('/');
    let (is_known, puzzle) = match folder.split('/').collect::<Vec<_>>()[..] {
        ["p"] => (true, id_in(&uri).and_then(|id| with_id(&site, &id))),
        ["p", id] => (true, with_id(&site, id)),
        ["daily", _] => (true, None),
        ["daily", game, date] => (true, daily(&site, game, date)),
        _ => (PLAIN_PAGES.iter().any(|page| page.trim_end_matches('/') == folder), None),
    };
    let page = Page { path, puzzle: puzzle.as_ref() };
    let page = render(&site.player, &page, public_url(&site, &request).as_ref());
    if is_known {
        return Ok(page.reply(&request, Lifetime::Changing));
    }
    let mut response = page.reply(&HeaderMap::new(), Lifetime::Changing);
    *response.status_mut() = StatusCode::NOT_FOUND;
    Ok(response)
}

fn id_in(uri: &Uri) -> Option<String> {
    let mut fields = url::form_urlencoded::parse(uri.query()?.as_bytes());
    fields.find(|(name, _)| name == "id").map(|(_, id)| id.into_owned())
}

fn with_id(site: &Site, id: &str) -> Option<Entry> {
    let (catalogue, now) = site.calendar.look();
    Some(catalogue.entry_of(id.parse::<Start>().ok()?, now))
}

fn daily(site: &Site, game: &str, date: &str) -> Option<Entry> {
    let (catalogue, now) = site.calendar.look();
    catalogue.daily(game.parse::<GameKind>().ok()?, date_of(date)?, now).cloned()
}
