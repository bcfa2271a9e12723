//! The released days.

use axum::Json;
use axum::extract::rejection::{PathRejection, QueryRejection};
use axum::extract::{Path, Query, State};
use axum::http::header::CACHE_CONTROL;
use axum::http::{HeaderMap, StatusCode};
use axum::response::IntoResponse;
use hiptrix_play::GameKind;
use jiff::civil::Date;
use jiff::tz::TimeZone;
use jiff::{Timestamp, ToSpan};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::{Card, GameName};
use crate::reply::{HttpError, Lifetime, Reply, Resource};
use crate::{Catalogue, Entry, Shared, Site};

/// Today's puzzle.
#[utoipa::path(get, path = "/api/v1/daily/{game}", operation_id = "get_today", params(("game" = GameName, Path)), responses(
    (status = 200, description = "The puzzle", body = Card),
    (status = 404, description = "There is no such game", body = HttpError),
))]
pub(crate) async fn today(
    State(site): Shared,
    game: Result<Path<GameName>, PathRejection>,
    request: HeaderMap,
) -> Reply {
    Ok(released(&site, game?.0.into(), None)?.reply(&request, Lifetime::Changing))
}

/// The puzzle of a released day.
#[utoipa::path(get, path = "/api/v1/daily/{game}/{date}", operation_id = "get_daily", params(("game" = GameName, Path), ("date" = String, Path, description = "YYYY-MM-DD")), responses(
    (status = 200, description = "The puzzle", body = Card),
    (status = 404, description = "The day is not released, or has no puzzle", body = HttpError),
))]
pub(crate) async fn dated(
    State(site): Shared,
    path: Result<Path<(GameName, String)>, PathRejection>,
    request: HeaderMap,
) -> Reply {
    let Path((game, date)) = path?;
    let date = date_of(&date).ok_or_else(|| HttpError::not_found("write a date as YYYY-MM-DD"))?;
    Ok(released(&site, game.into(), Some(date))?.reply(&request, Lifetime::Lasting))
}

/// Whether the server is up, can read its archive, and has today's puzzles.
#[utoipa::path(get, path = "/healthz", responses(
    (status = 200, description = "It is", body = String),
    (status = 503, description = "The archive is missing or damaged, or a puzzle of today is missing", body = HttpError),
))]
pub(crate) async fn health(State(site): Shared) -> Reply<&'static str> {
    let (catalogue, now) = site.calendar.look();
    if !site.calendar.is_sound() {
        let cause = "the archive cannot be read: see the server's log";
        return Err(HttpError::new(StatusCode::SERVICE_UNAVAILABLE, cause));
    }
    let today = catalogue.settings.today(now);
    for &game in GameKind::DAILY {
        if catalogue.daily(game, today, now).is_none() {
            let cause = format!("today's {game} puzzle cannot be served: see the server's log");
            return Err(HttpError::new(StatusCode::SERVICE_UNAVAILABLE, cause));
        }
    }
    Ok("ok\n")
}

pub(crate) fn date_of(text: &str) -> Option<Date> {
    text.parse().ok().filter(|date: &Date| date.to_string() == text)
}

/// The date is today's unless one is given.
fn released(site: &Site, game: GameKind, date: Option<Date>) -> Reply<Resource> {
    let (catalogue, now) = site.calendar.look();
    let date = date.unwrap_or_else(|| catalogue.settings.today(now));
    // The same words whether or not the day is filled.
    let missing = || HttpError::not_found(format!("no {game} puzzle has been released for {date}"));
    Ok(Resource::json(&Card::from(catalogue.daily(game, date, now).ok_or_else(missing)?)))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(crate) struct Which {
    /// `YYYY-MM`. The default is this month.
    month: Option<String>,
}

#[derive(Serialize, ToSchema)]
pub(crate) struct Month {
    today: String,
    /// The first released day.
    first: Option<String>,
    time_zone: String,
    /// Until the next day is released.
    seconds_until_next: i64,
    month: String,
    puzzles: Vec<Card>,
}

/// One month's released puzzles.
#[utoipa::path(get, path = "/api/v1/calendar", operation_id = "get_calendar", params(Which), responses(
    (status = 200, description = "The month", body = Month),
    (status = 400, description = "The month is unreadable", body = HttpError),
))]
pub(crate) async fn month(
    State(site): Shared,
    which: Result<Query<Which>, QueryRejection>,
) -> Reply {
    let first_day = |month| {
        date_of(&format!("{month}-01"))
            .ok_or_else(|| HttpError::bad_request("write a month as YYYY-MM"))
    };
    let asked = which?.0.month.map(first_day).transpose()?;
    let (catalogue, now) = site.calendar.look();
    let settings = &catalogue.settings;
    let today = settings.today(now);
    let start = asked.unwrap_or(today.first_of_month());
    let released = catalogue.released(now);
    let is_in_month = |puzzle: &&Entry| puzzle.date.map(Date::first_of_month) == Some(start);
    let next_release = settings.release_of(today.saturating_add(1.day()));
    let month = Month {
        today: today.to_string(),
        first: released.iter().find_map(|puzzle| puzzle.date).map(|date| date.to_string()),
        time_zone: settings.zone_name().to_owned(),
        seconds_until_next: next_release.as_second() - now.as_second(),
        month: start.strftime("%Y-%m").to_string(),
        puzzles: released.iter().filter(is_in_month).map(Card::from).collect(),
    };
    Ok(([(CACHE_CONTROL, "no-store")], Json(month)).into_response())
}

/// All that the player needs to know of a site.
#[derive(Serialize, Deserialize, ToSchema)]
pub(crate) struct Days {
    time_zone: String,
    /// The day on which this was written. An export may list later ones, which open on their day.
    released_through: String,
    /// The rule set of the latest Mathrix deal, which practice deals have too.
    rules: String,
    puzzles: Vec<Listing>,
}

/// The id holds the position and the rules.
#[derive(Serialize, Deserialize, ToSchema)]
struct Listing {
    date: Option<String>,
    game: GameName,
    id: String,
    grade: Option<String>,
}

impl Days {
    pub fn new(catalogue: &Catalogue, puzzles: &[Entry], now: Timestamp) -> Self {
        let listing = |Entry { start, date, grade }: &Entry| Listing {
            date: date.map(|date| date.to_string()),
            game: start.game().into(),
            id: start.id(),
            grade: grade.map(|grade| grade.to_string()),
        };
        let settings = &catalogue.settings;
        let latest_rules = puzzles.iter().rev().find_map(|puzzle| puzzle.start.rules());
        Self {
            time_zone: settings.zone_name().to_owned(),
            released_through: settings.today(now).to_string(),
            rules: latest_rules.unwrap_or(settings.rules).to_string(),
            puzzles: puzzles.iter().map(listing).collect(),
        }
    }

    /// Reads the list back, with the days open that the player would open.
    pub fn catalogue(self) -> Option<Catalogue> {
        let entry = |Listing { date, id, grade, .. }| {
            Some(Entry {
                start: id.parse().ok()?,
                date: date.map(|date| date.parse()).transpose().ok()?,
                grade: grade.map(|grade| grade.parse()).transpose().ok()?,
            })
        };
        let mut catalogue =
            Catalogue::of_list(self.puzzles.into_iter().map(entry).collect::<Option<_>>()?);
        catalogue.settings.time_zone = TimeZone::get(&self.time_zone).ok()?;
        catalogue.settings.released_through = Some(date_of(&self.released_through)?);
        Some(catalogue)
    }
}

/// Every released puzzle.
///
/// The header `hiptrix-time` gives the server's clock, in milliseconds since 1970.
#[utoipa::path(get, path = "/api/v1/days.json", operation_id = "get_days", responses((status = 200, description = "The list", body = Days)))]
pub(crate) async fn days(State(site): Shared, request: HeaderMap) -> impl IntoResponse {
    let (catalogue, now) = site.calendar.look();
    let days = Resource::json(&Days::new(&catalogue, catalogue.released(now), now));
    ([("hiptrix-time", now.as_millisecond().to_string())], days.reply(&request, Lifetime::Changing))
}
