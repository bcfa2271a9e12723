//! The routes that other programs call. `openapi.json` describes them: change it along with them,
//! as the tests compare it with this list and with real replies.

mod daily;
mod play;
mod puzzles;

use std::sync::Arc;

use axum::routing::{MethodRouter, get, post};
use hiptrix_play::GameKind;
use jiff::civil::Date;

use crate::routes::Site;

pub(crate) const DESCRIPTION: &str = include_str!("openapi.json");
const NO_SUCH_GAME: &str = "the games here are hip and mathrix";

pub(crate) fn routes() -> Vec<(&'static str, MethodRouter<Arc<Site>>)> {
    vec![
        ("/api/v1/calendar", get(daily::month)),
        ("/api/v1/daily/{game}", get(daily::today)),
        ("/api/v1/daily/{game}/{date}", get(daily::dated)),
        ("/api/v1/days.json", get(daily::days)),
        ("/api/v1/equation", post(play::equation)),
        ("/api/v1/hint", post(play::hint)),
        ("/api/v1/move", post(play::make_move)),
        ("/api/v1/originals/{game}", get(puzzles::original)),
        ("/api/v1/positions", post(play::position)),
        ("/api/v1/puzzles/{id}", get(puzzles::by_id)),
        ("/api/v1/puzzles/{id}/board.png", get(puzzles::preview)),
        ("/api/v1/puzzles/{id}/board.svg", get(puzzles::board)),
        ("/api/v1/shuffle", get(puzzles::shuffle)),
        ("/feed.atom", get(daily::feed)),
        ("/healthz", get(daily::health)),
    ]
}

/// A date has only one spelling, `YYYY-MM-DD`, so that a day has only one address.
pub(crate) fn date_of(text: &str) -> Option<Date> {
    text.parse().ok().filter(|date: &Date| date.to_string() == text)
}

/// The site has only the daily games.
pub(crate) fn game_named(name: &str) -> Option<GameKind> {
    GameKind::DAILY.iter().copied().find(|game| game.to_string() == name)
}

#[test]
fn the_description_lists_exactly_the_routes() {
    let description: serde_json::Value = serde_json::from_str(DESCRIPTION).unwrap();
    let described: Vec<_> = description["paths"].as_object().unwrap().keys().collect();
    assert_eq!(described, routes().iter().map(|&(path, _)| path).collect::<Vec<_>>());
}
