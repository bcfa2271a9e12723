//! Judging and hints. A refused move, equation or position is an answer, and so has status 200.

use axum::Json;
use axum::extract::State;
use axum::response::IntoResponse;
use hiptrix_play::{
    EquationRequest, GameKind, HintRequest, MoveRequest, Played, Puzzle, Situation,
};
use serde::Serialize;
use serde_json::json;

use super::NO_SUCH_GAME;
use super::puzzles::start_of;
use crate::Entry;
use crate::reply::{Reply, bad_request};
use crate::routes::Shared;

#[derive(Serialize)]
struct Legal {
    legal: bool,
    #[serde(flatten)]
    played: Played,
}

pub(super) async fn make_move(State(site): Shared, Json(request): Json<MoveRequest>) -> Reply {
    let judge = move || {
        let game = daily(&request.situation)?.set_up().map_err(bad_request)?;
        match game.play(&request.notation) {
            Ok(played) => answer(Legal { legal: true, played }),
            Err(reason) => answer(json!({ "legal": false, "reason": reason.to_string() })),
        }
    };
    site.judges.run(judge).await
}

pub(super) async fn hint(State(site): Shared, Json(request): Json<HintRequest>) -> Reply {
    let solve = move || {
        answer(
            daily(&request.situation)?
                .set_up()
                .map_err(bad_request)?
                .hint(request.id.as_ref(), request.level),
        )
    };
    site.solvers.run(solve).await
}

pub(super) async fn equation(State(site): Shared, Json(request): Json<EquationRequest>) -> Reply {
    let judge = move || match request.judge() {
        Ok(()) => answer(json!({ "valid": true })),
        Err(reason) => answer(json!({ "valid": false, "reason": reason.to_string() })),
    };
    site.judges.run(judge).await
}

pub(super) async fn position(State(site): Shared, Json(situation): Json<Situation>) -> Reply {
    let read = move || match start_of(daily(&situation)?.puzzle().and_then(Puzzle::with_a_move)) {
        Ok(start) => answer(json!({ "valid": true, "puzzle": Entry::from(start) })),
        Err(reason) => answer(json!({ "valid": false, "reason": reason.to_string() })),
    };
    site.judges.run(read).await
}

/// Refuses a game that the site does not have.
fn daily(situation: &Situation) -> Reply<&Situation> {
    let is_daily = GameKind::DAILY.contains(&situation.game);
    is_daily.then_some(situation).ok_or_else(|| bad_request(NO_SUCH_GAME))
}

fn answer(value: impl Serialize) -> Reply {
    Ok(Json(value).into_response())
}
