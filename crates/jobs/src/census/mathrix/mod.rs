//! How many deals of a board can be won, and on how many cells they can finish.

mod interval;
mod job;
mod method;
mod plan;
mod report;

use hiptrix_equation::table;
use hiptrix_mathrix::{Deals, Measure, MergedDeals};
use hiptrix_notation::grouped;
use hiptrix_play::{Error, bad_input};

use super::{CensusRequest, CensusResult};
use crate::{Engine, Prepared, identity};
pub use interval::wilson_interval;
use job::MathrixCensusJob;
use method::Method;
pub use report::{FinishingCells, GoodPair, MathrixCensus};

pub(super) fn prepare(
    request: &CensusRequest,
    engine: &Engine,
) -> Result<Prepared<CensusResult>, Error> {
    let request = request.clone().normalised();
    let rules = request.rules.unwrap_or_default();
    let is_equation = |coins: &[u8]| table::cost(coins, rules).is_some();
    let deals = Deals::new(request.board, is_equation).map_err(bad_input)?;
    let method = match request.sample {
        Some(0) => return Err(bad_input("a sample needs at least one deal")),
        Some(size) => Method::Sample { size, seed: request.seed.unwrap_or(0) },
        None if request.seed.is_some() => return Err(bad_input("--seed needs --sample N")),
        None if u64::try_from(deals.total()).is_err() => {
            return Err(bad_input(format!(
                "{} has {} deals, and an exact census takes fewer than 2^64: use --sample N",
                request.board,
                grouped(deals.total()),
            )));
        }
        None => MergedDeals::new(&deals, is_equation)
            .map_or(Method::Ranked, |merged| Method::Merged(merged.into())),
    };
    let measure = if request.solvable_only { Measure::Solvable } else { Measure::FinishingCells };
    let identity = identity::mathrix_census(&request);
    let job = MathrixCensusJob { deals, method, measure, identity, kernel: engine.kernel };
    let present = move |tallied| CensusResult::Mathrix(MathrixCensus::new(&request, tallied));
    Ok(Prepared::new(engine, job, MathrixCensusJob::needs, present))
}
