//! How many deals of a board can be won, and on how many cells they can finish.

mod interval;
mod job;
mod report;

use hiptrix_equation::table;
use hiptrix_mathrix::Deals;
use hiptrix_play::{Error, bad_input};

use super::{CensusRequest, CensusResult};
use crate::{Engine, Prepared, identity};
pub use interval::wilson_interval;
use job::{MathrixCensusJob, Scope};
pub use report::{FinishingCells, MathrixCensus};

pub(super) fn prepare(
    request: &CensusRequest,
    engine: &Engine,
) -> Result<Prepared<CensusResult>, Error> {
    let board = request.board;
    let rules = request.rules.unwrap_or_default();
    let deals =
        Deals::new(board, |coins| table::cost(coins, rules).is_some()).map_err(bad_input)?;
    let scope = scope(request, deals.total())?;
    let identity = match scope {
        Scope::Every => identity::exact_mathrix_census(board, rules),
        Scope::Sample { deals, seed } => {
            identity::sampled_mathrix_census(board, rules, deals, seed)
        }
    };
    let job = MathrixCensusJob { deals, scope, identity, kernel: engine.kernel() };
    let present = move |tally: Vec<u64>| {
        CensusResult::Mathrix(MathrixCensus::new(board, rules, scope, &tally))
    };
    Ok(Prepared::new(engine, job, MathrixCensusJob::needs, present))
}

/// Says which of a board's `total` deals the request asks for.
fn scope(request: &CensusRequest, total: u128) -> Result<Scope, Error> {
    match request.sample {
        Some(0) => Err(bad_input("a sample needs at least one deal")),
        Some(deals) => Ok(Scope::Sample { deals, seed: request.seed.unwrap_or(0) }),
        None if request.seed.is_some() => Err(bad_input("--seed needs --sample N")),
        None if u64::try_from(total).is_err() => Err(bad_input(format!(
            "{} has {total} deals, and an exact census takes fewer than 2^64: use --sample N",
            request.board
        ))),
        None => Ok(Scope::Every),
    }
}
