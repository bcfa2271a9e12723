//! Puzzles that need no date.

use axum::Json;
use axum::extract::rejection::PathRejection;
use axum::extract::{Path, State};
use axum::http::HeaderMap;
use axum::http::header::CACHE_CONTROL;
use axum::response::IntoResponse;
use hiptrix_play::{Error, GameOptions, Puzzle, Start, solvable_deal};
use serde::Serialize;
use utoipa::ToSchema;

use super::{Body, Card, GameName, PositionRequest};
use crate::Shared;
use crate::reply::{HttpError, Lifetime, Reply, Resource};

fn start_of(puzzle: Result<Puzzle, Error>) -> Result<Start, Error> {
    Ok(puzzle?.as_start().expect("the site's games and goals all have ids"))
}

fn start_with(id: Result<Path<String>, PathRejection>) -> Reply<Start> {
    start_of(Puzzle::from_id(&id?.0)).map_err(HttpError::not_found)
}

/// The puzzle that an id holds.
///
/// Any valid id works. Only a released daily puzzle has a date and a grade.
#[utoipa::path(get, path = "/api/v1/puzzles/{id}", operation_id = "get_puzzle", params(("id" = String, Path)), responses(
    (status = 200, description = "The puzzle", body = Card),
    (status = 404, description = "It is not an id", body = HttpError),
))]
pub(crate) async fn by_id(
    State(site): Shared,
    id: Result<Path<String>, PathRejection>,
    request: HeaderMap,
) -> Reply {
    let start = start_with(id)?;
    let (catalogue, now) = site.calendar.look();
    let card = Card::from(&catalogue.entry_of(start, now));
    Ok(Resource::json(&card).reply(&request, Lifetime::Changing))
}

/// A picture of a puzzle.
#[utoipa::path(get, path = "/api/v1/puzzles/{id}/board.svg", operation_id = "get_board_image", params(("id" = String, Path)), responses(
    (status = 200, description = "The picture", content_type = "image/svg+xml", body = String),
    (status = 404, description = "It is not an id", body = HttpError),
))]
pub(crate) async fn board(id: Result<Path<String>, PathRejection>, request: HeaderMap) -> Reply {
    Ok(Resource::svg(hiptrix_print::board_svg(&start_with(id)?)).reply(&request, Lifetime::Lasting))
}

/// A picture of a puzzle, 800 by 420 pixels, for the preview of a link.
#[utoipa::path(get, path = "/api/v1/puzzles/{id}/board.png", operation_id = "get_board_preview", params(("id" = String, Path)), responses(
    (status = 200, description = "The picture", content_type = "image/png", body = String),
    (status = 404, description = "It is not an id", body = HttpError),
))]
pub(crate) async fn preview(
    State(site): Shared,
    id: Result<Path<String>, PathRejection>,
    request: HeaderMap,
) -> Reply {
    let start = start_with(id)?;
    let image = site.judges.run(move || Ok(hiptrix_print::board_png(&start))).await?;
    Ok(Resource::png(image).reply(&request, Lifetime::Lasting))
}

/// The start that a game's inventor gave.
#[utoipa::path(get, path = "/api/v1/originals/{game}", params(("game" = GameName, Path)), responses(
    (status = 200, description = "The puzzle", body = Card),
    (status = 404, description = "There is no such game", body = HttpError),
))]
pub(crate) async fn original(
    game: Result<Path<GameName>, PathRejection>,
    request: HeaderMap,
) -> Reply {
    let start = start_of(Puzzle::new(game?.0.kind(), None, &GameOptions::default()))?;
    Ok(Resource::json(&Card::from(&start)).reply(&request, Lifetime::Lasting))
}

/// A freshly shuffled Mathrix deal that can be won.
#[utoipa::path(get, path = "/api/v1/shuffle", responses((status = 200, description = "The puzzle", body = Card)))]
pub(crate) async fn shuffle() -> Reply {
    let deal = solvable_deal(getrandom::u64().map_err(HttpError::internal)?);
    Ok(([(CACHE_CONTROL, "no-store")], Json(Card::from(&deal))).into_response())
}

#[derive(Serialize, ToSchema)]
pub(crate) struct Reading {
    valid: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    puzzle: Option<Card>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
}

/// Reads a position as a person typed it.
#[utoipa::path(post, path = "/api/v1/positions", request_body = PositionRequest, responses(
    (status = 200, description = "The puzzle, or why there is none", body = Reading),
    (status = "default", description = "The request is malformed or too long, or the server is busy", body = HttpError),
))]
pub(crate) async fn position(
    State(site): Shared,
    body: Body<PositionRequest>,
) -> Reply<Json<Reading>> {
    let Json(board) = body?;
    Ok(Json(
        match site
            .judges
            .run(move || Ok(start_of(board.puzzle().and_then(Puzzle::with_a_move))))
            .await?
        {
            Ok(start) => Reading { valid: true, puzzle: Some(Card::from(&start)), reason: None },
            Err(error) => Reading { valid: false, puzzle: None, reason: Some(error.to_string()) },
        },
    ))
}
