//! Hints, each of which gives away no more than was asked for.

use axum::Json;
use axum::extract::State;
use hiptrix_jobs::{GameOptions, Puzzle, SolveOptions, analysis};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::play::{Played, play};
use super::{Board, Body, names};
use crate::Shared;
use crate::reply::{Fault, Reply};

/// The positions that one hint may examine: a fraction of a second.
const BUDGET: u64 = 400_000;
const MEMORY: u64 = 32 << 20;

#[derive(Clone, Copy, PartialEq, PartialOrd, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Step {
    Winnable,
    Where,
    Move,
    Solution,
}

#[derive(Deserialize, ToSchema)]
pub(crate) struct HintRequest {
    #[serde(flatten)]
    board: Board,
    step: Step,
}

#[derive(Default, Serialize, ToSchema)]
pub(crate) struct Hint {
    /// Null if the solver could not decide in time.
    winnable: Option<bool>,
    /// From `where` on: the piece to move, or the string.
    #[serde(skip_serializing_if = "Option::is_none")]
    cells: Option<Vec<String>>,
    /// From `move` on.
    #[serde(skip_serializing_if = "Option::is_none")]
    r#move: Option<String>,
    /// For `solution`.
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<Vec<Played>>,
}

/// Says whether a position can be won, and as much of how as is asked for.
#[utoipa::path(post, path = "/api/v1/hint", request_body = HintRequest, responses(
    (status = 200, description = "The hint", body = Hint),
    (status = "default", description = "The request is malformed or too long, or the solver is busy", body = Fault),
))]
pub(crate) async fn hint(State(site): Shared, body: Body<HintRequest>) -> Reply<Json<Hint>> {
    let Json(HintRequest { board, step }) = body?;
    site.solvers.run(move || find(&board, step)).await.map(Json)
}

fn find(board: &Board, step: Step) -> Reply<Hint> {
    let (puzzle, mut options) = (board.puzzle()?, SolveOptions::default());
    (options.budget, options.threads, options.memory) = (BUDGET, 1, MEMORY);
    let solution = puzzle.solve(&options)?;
    let mut hint = Hint { winnable: solution.solvable, ..Hint::default() };
    if solution.solvable != Some(true) {
        return Ok(hint);
    }
    if let Some(first) = solution.line.first().filter(|_| step >= Step::Where) {
        hint.cells = Some(names(&analysis(&puzzle).effect(&first.notation)?.focus));
        hint.r#move = (step >= Step::Move).then(|| first.notation.clone());
    }
    if step == Step::Solution {
        let mut rules = GameOptions::default();
        rules.rules = analysis(&puzzle).rules();
        let (mut line, mut here) = (Vec::new(), puzzle);
        for turn in &solution.line {
            let played = play(&here, &turn.notation).map_err(Fault::internal)?;
            here = Puzzle::new(here.kind(), Some(&played.position), &rules)?;
            line.push(played);
        }
        hint.line = Some(line);
    }
    Ok(hint)
}
