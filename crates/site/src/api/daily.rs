//! The released days.

use axum::Json;
use axum::extract::rejection::{PathRejection, QueryRejection};
use axum::extract::{Path, Query, State};
use axum::http::header::CACHE_CONTROL;
use axum::http::{HeaderMap, StatusCode};
use axum::response::IntoResponse;
use hiptrix_play::DailyGame;
use jiff::ToSpan;
use jiff::civil::Date;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::{Card, GameName};
use crate::reply::{HttpError, Lifetime, Reply, Resource};
use crate::{Shared, Site};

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
    Ok(released(&site, game?.0.into(), site.calendar.today())
        .await?
        .reply(&request, Lifetime::Changing))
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
    Ok(released(&site, game.into(), date).await?.reply(&request, Lifetime::Lasting))
}

/// Whether the server is up, and has today's puzzles.
#[utoipa::path(get, path = "/healthz", responses(
    (status = 200, description = "It is", body = String),
    (status = 503, description = "A puzzle of today is missing", body = HttpError),
))]
pub(crate) async fn health(State(site): Shared) -> Reply<&'static str> {
    let today = site.calendar.today();
    for &game in DailyGame::ALL {
        released(&site, game, today).await.map_err(|_| {
            let cause = format!("today's {game} puzzle cannot be served: see the server's log");
            HttpError::new(StatusCode::SERVICE_UNAVAILABLE, cause)
        })?;
    }
    Ok("ok\n")
}

fn date_of(text: &str) -> Option<Date> {
    text.parse().ok().filter(|date: &Date| date.to_string() == text)
}

async fn released(site: &Site, game: DailyGame, date: Date) -> Reply<Resource> {
    if let Some(known) = site.calendar.replies.get(&(game, date)) {
        return Ok(known.clone());
    }
    let calendar = site.calendar.clone();
    let dailies = site
        .judges
        .run(move || Ok(calendar.read(|archive, now| archive.released(date..=date, now))?))
        .await?;
    // The same words whether or not the day is filled.
    let missing = || HttpError::not_found(format!("no {game} puzzle has been released for {date}"));
    let reply = Resource::json(&Card::from(
        dailies.iter().find(|daily| daily.game() == game).ok_or_else(missing)?,
    ));
    site.calendar.replies.insert((game, date), reply.clone());
    Ok(reply)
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
    let calendar = site.calendar.clone();
    let read = move || {
        Ok(calendar.read(|archive, now| {
            let settings = archive.settings()?;
            let today = settings.today(now);
            let start = asked.unwrap_or(today.first_of_month());
            Ok(Month {
                today: today.to_string(),
                first: archive.first_released(now)?.map(|date| date.to_string()),
                time_zone: settings.zone_name().to_owned(),
                seconds_until_next: settings.release_of(today.saturating_add(1.day())).as_second()
                    - now.as_second(),
                month: start.strftime("%Y-%m").to_string(),
                puzzles: archive
                    .released(start..=start.last_of_month(), now)?
                    .iter()
                    .map(Card::from)
                    .collect(),
            })
        })?)
    };
    Ok(([(CACHE_CONTROL, "no-store")], Json(site.judges.run(read).await?)).into_response())
}
