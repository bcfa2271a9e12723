//! Judging. A refusal is an answer, and so has status 200.

use axum::Json;
use axum::extract::State;
use hiptrix_jobs::{Puzzle, analysis, check_equation_of};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Board, Body, names, rule_set};
use crate::Shared;
use crate::reply::{Fault, Reply};

#[derive(Deserialize, ToSchema)]
pub(crate) struct MoveRequest {
    #[serde(flatten)]
    board: Board,
    /// Such as `c3-b3` or `5-4=1 [e4]`.
    r#move: String,
}

/// What a legal move does.
#[derive(Serialize, ToSchema)]
pub(crate) struct Played {
    r#move: String,
    /// After the move.
    pub position: String,
    remaining: u8,
    solved: bool,
    /// No move is left, and it is not solved.
    stuck: bool,
    removed: Vec<String>,
    /// For Hip, the corners of each square, going round from the piece that moved.
    squares: Vec<Vec<String>>,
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

/// The error is the reason for refusing it.
pub(super) fn play(puzzle: &Puzzle, written: &str) -> Result<Played, String> {
    let verdict = puzzle.check(written).map_err(|error| error.to_string())?;
    match verdict.fault {
        Some(fault) if verdict.played == 0 => return Err(fault.reason),
        None if verdict.played == 1 => {}
        _ => return Err("give exactly one move".to_owned()),
    }
    let effect = analysis(puzzle).effect(written).map_err(|error| error.to_string())?;
    Ok(Played {
        r#move: written.to_owned(),
        position: verdict.position,
        remaining: verdict.remaining,
        solved: verdict.solved,
        stuck: verdict.moves_left == 0 && !verdict.solved,
        removed: names(&effect.removed),
        squares: effect.squares.iter().map(|corners| names(corners)).collect(),
    })
}

/// Judges one move.
#[utoipa::path(post, path = "/api/v1/move", request_body = MoveRequest, responses(
    (status = 200, description = "What it does, or why it is illegal", body = Judgement),
    (status = "default", description = "The request is malformed or too long, or the server is busy", body = Fault),
))]
pub(crate) async fn make_move(
    State(site): Shared,
    body: Body<MoveRequest>,
) -> Reply<Json<Judgement>> {
    let Json(MoveRequest { board, r#move }) = body?;
    Ok(Json(match site.judges.run(move || Ok(play(&board.puzzle()?, &r#move))).await? {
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
    (status = "default", description = "The request is malformed or too long, or the server is busy", body = Fault),
))]
pub(crate) async fn equation(
    State(site): Shared,
    body: Body<EquationRequest>,
) -> Reply<Json<Validity>> {
    let Json(EquationRequest { equation, coins, rules }) = body?;
    let rules = rule_set(rules.as_deref())?.unwrap_or_default();
    let reason =
        site.judges.run(move || Ok(check_equation_of(&coins, &equation, rules).err())).await?;
    Ok(Json(Validity { valid: reason.is_none(), reason }))
}
