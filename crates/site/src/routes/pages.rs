//! The player's pages and files.

use axum::extract::State;
use axum::http::{HeaderMap, Method, StatusCode, Uri};
use axum::response::IntoResponse;

use super::Shared;
use crate::api::{date_of, game_named};
use crate::files::PLAIN_PAGES;
use crate::reply::{Reply, changing, lasting, not_found};

/// Answers whatever no other route does. The player itself tells a person that a page is unknown.
pub(super) async fn page(
    State(site): Shared,
    method: Method,
    uri: Uri,
    request: HeaderMap,
) -> Reply {
    let path = uri.path().strip_prefix('/').unwrap_or_default();
    let asset =
        path.strip_prefix(&site.player.folder).and_then(|name| site.player.assets.get(name));
    if asset.is_none() && (path.starts_with("api/") || path.starts_with("assets/")) {
        return Err(not_found("there is no such page"));
    }
    if method != Method::GET && method != Method::HEAD {
        return Ok(StatusCode::METHOD_NOT_ALLOWED.into_response());
    }
    if let Some(asset) = asset {
        return Ok(lasting(path, asset.clone()));
    }
    let (catalogue, now) = site.calendar.look();
    let with_id = |id: &str| Some(catalogue.entry_of(id.parse().ok()?, now));
    let daily = |game, date| catalogue.daily(game_named(game)?, date_of(date)?, now).cloned();
    let mut query = url::form_urlencoded::parse(uri.query().unwrap_or_default().as_bytes());
    let folder = path.trim_end_matches("index.html").trim_end_matches('/');
    let (is_known, puzzle) = match folder.split('/').collect::<Vec<_>>()[..] {
        ["p"] => (true, query.find(|(name, _)| name == "id").and_then(|(_, id)| with_id(&id))),
        ["p", id] => (true, with_id(id)),
        ["daily", _] => (true, None),
        ["daily", game, date] => (true, daily(game, date)),
        _ => (PLAIN_PAGES.iter().any(|page| page.trim_end_matches('/') == folder), None),
    };
    let html = site.player.page(path, puzzle.as_ref(), site.public_url(&request).as_ref());
    let status = if is_known { StatusCode::OK } else { StatusCode::NOT_FOUND };
    Ok((status, changing("html", html)).into_response())
}
