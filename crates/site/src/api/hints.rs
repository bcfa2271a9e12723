//! The route for hints.

use axum::Json;
use axum::extract::State;
use hiptrix_play::{Hint, HintLevel};
use serde::Deserialize;
use utoipa::ToSchema;

use super::{Body, PositionRequest};
use crate::Shared;
use crate::reply::{HttpError, Reply};

#[derive(Deserialize, ToSchema)]
pub(crate) struct HintRequest {
    #[serde(flatten)]
    board: PositionRequest,
    step: HintLevel,
}

/// Says whether a position can be won, and as much of how as is asked for.
#[utoipa::path(post, path = "/api/v1/hint", request_body = HintRequest, responses(
    (status = 200, description = "The hint", body = Hint),
    (status = "default", description = "The request is malformed or too long, or the solver is busy", body = HttpError),
))]
pub(crate) async fn hint(State(site): Shared, body: Body<HintRequest>) -> Reply<Json<Hint>> {
    let Json(HintRequest { board, step }) = body?;
    site.solvers.run(move || Ok(board.puzzle()?.hint(step))).await.map(Json)
}
