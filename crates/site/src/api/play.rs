//! Judging. A refusal is an answer, and so has status 200.

use axum::Json;
use axum::extract::State;
use hiptrix_play::{Played, check_equation_of};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Body, PositionRequest, rule_set};
use crate::Shared;
use crate::reply::{HttpError, Reply};

#[derive(Deserialize, ToSchema)]
pub(crate) struct MoveRequest {
    #[serde(flatten)]
    board: PositionRequest,
    /// Such as `c3-b3` or `5-4=1 [e4]`.
    r#move: String,
}

#[derive(Serialize, ToSchema)]
#[serde(untagged)]
pub(crate) enum Judgement {
    Legal {
        legal: bool,
        #[serde(flatten)]
        played: Played,
    },
    Illegal {
        legal: bool,
        reason: String,
    },
}

/// Judges one move.
#[utoipa::path(post, path = "/api/v1/move", request_body = MoveRequest, responses(
    (status = 200, description = "What it does, or why it is illegal", body = Judgement),
    (status = "default", description = "The request is malformed or too long, or the server is busy", body = HttpError),
))]
pub(crate) async fn make_move(
    State(site): Shared,
    body: Body<MoveRequest>,
) -> Reply<Json<Judgement>> {
    let Json(MoveRequest { board, r#move }) = body?;
    Ok(Json(match site.judges.run(move || Ok(board.puzzle()?.play(&r#move))).await? {
        Ok(played) => Judgement::Legal { legal: true, played },
        Err(reason) => Judgement::Illegal { legal: false, reason },
    }))
}

#[derive(Deserialize, ToSchema)]
pub(crate) struct EquationRequest {
    equation: String,
    /// The string that it must use, in either direction.
    #[schema(value_type = Vec<u32>)]
    coins: Vec<u8>,
    rules: Option<String>,
}

#[derive(Serialize, ToSchema)]
pub(crate) struct Validity {
    valid: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
}

/// Judges a Mathrix equation for a string.
#[utoipa::path(post, path = "/api/v1/equation", request_body = EquationRequest, responses(
    (status = 200, description = "Whether it is accepted, and if not, why", body = Validity),
    (status = "default", description = "The request is malformed or too long, or the server is busy", body = HttpError),
))]
pub(crate) async fn equation(
    State(site): Shared,
    body: Body<EquationRequest>,
) -> Reply<Json<Validity>> {
    let Json(EquationRequest { equation, coins, rules }) = body?;
    let rules = rule_set(rules.as_deref())?.unwrap_or_default();
    let verdict = site.judges.run(move || Ok(check_equation_of(&coins, &equation, rules))).await?;
    let reason = verdict.err().map(|refusal| refusal.to_string());
    Ok(Json(Validity { valid: reason.is_none(), reason }))
}
