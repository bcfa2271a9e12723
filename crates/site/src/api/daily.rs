//! The released days.

use axum::Json;
use axum::extract::{Path, Query, State};
use axum::http::HeaderMap;
use axum::response::{IntoResponse, Response};
use hiptrix_play::GameKind;
use jiff::ToSpan;
use jiff::civil::Date;
use serde::Deserialize;
use serde_json::json;

use super::{NO_SUCH_GAME, date_of, game_named};
use crate::Entry;
use crate::days::Days;
use crate::reply::{
    NO_STORE, Reply, bad_request, changing, lasting, not_found, to_json, unavailable,
};
use crate::routes::{Shared, Site};

pub(super) async fn today(State(site): Shared, Path(game): Path<String>) -> Reply {
    Ok(changing("json", to_json(&released(&site, &game, None)?)))
}

pub(super) async fn dated(
    State(site): Shared,
    Path((game, date)): Path<(String, String)>,
) -> Reply {
    let date = date_of(&date).ok_or_else(|| not_found("write a date as YYYY-MM-DD"))?;
    Ok(lasting("json", to_json(&released(&site, &game, Some(date))?)))
}

/// The date is today's unless one is given.
fn released(site: &Site, game: &str, date: Option<Date>) -> Reply<Entry> {
    let game = game_named(game).ok_or_else(|| not_found(NO_SUCH_GAME))?;
    let (catalogue, now) = site.calendar.look();
    let date = date.unwrap_or_else(|| catalogue.settings.today(now));
    // The words are the same for a day that is filled but secret, so they give nothing away.
    let missing = || not_found(format!("no {game} puzzle has been released for {date}"));
    catalogue.daily(game, date, now).cloned().ok_or_else(missing)
}

pub(super) async fn health(State(site): Shared) -> Reply<&'static str> {
    let (catalogue, now) = site.calendar.look();
    if !site.calendar.is_sound() {
        return Err(unavailable("the archive cannot be read: see the server's log"));
    }
    let today = catalogue.settings.today(now);
    match GameKind::DAILY.iter().find(|&&game| catalogue.daily(game, today, now).is_none()) {
        Some(game) => Err(unavailable(format!(
            "today's {game} puzzle cannot be served: see the server's log"
        ))),
        None => Ok("ok\n"),
    }
}

#[derive(Deserialize)]
pub(super) struct MonthQuery {
    month: Option<String>,
}

pub(super) async fn month(State(site): Shared, Query(query): Query<MonthQuery>) -> Reply {
    let (catalogue, now) = site.calendar.look();
    let settings = &catalogue.settings;
    let today = settings.today(now);
    let month = query.month.unwrap_or_else(|| today.strftime("%Y-%m").to_string());
    let start =
        date_of(&format!("{month}-01")).ok_or_else(|| bad_request("write a month as YYYY-MM"))?;
    let released = catalogue.released(now);
    let is_in_month = |puzzle: &&Entry| puzzle.date.map(Date::first_of_month) == Some(start);
    let next_release = settings.release_of(today.saturating_add(1.day()));
    let month = json!({
        "today": today,
        "first": released.iter().find_map(|puzzle| puzzle.date),
        "time_zone": settings.zone_name(),
        "seconds_until_next": next_release.as_second() - now.as_second(),
        "month": month,
        "puzzles": released.iter().filter(is_in_month).collect::<Vec<_>>(),
    });
    Ok((NO_STORE, Json(month)).into_response())
}

/// A header gives the server's time, as the player cannot trust its device's clock.
pub(super) async fn days(State(site): Shared) -> impl IntoResponse {
    let (catalogue, now) = site.calendar.look();
    let days = to_json(&Days::new(&catalogue, catalogue.released(now), now));
    ([("hiptrix-time", now.as_millisecond().to_string())], changing("json", days))
}

pub(super) async fn feed(State(site): Shared, request: HeaderMap) -> Response {
    let (catalogue, now) = site.calendar.look();
    let look = &site.player.presentation.look;
    changing("atom", crate::feed::feed(&catalogue, now, look, site.public_url(&request).as_ref()))
}
