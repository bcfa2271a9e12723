//! How many deals of a board can be won, and on how many cells they can finish.

mod job;
mod method;
mod plan;
mod report;

use hiptrix_exec::{self as exec, Prepared};
use hiptrix_mathrix::{Deals, Measure, MergedDeals};
use hiptrix_play::OptionError;

use super::{CensusRequest, CensusResult};
use crate::{Error, RunOptions};
use job::MathrixCensusJob;
use method::Method;
pub use report::{FinishingCells, GoodPair, MathrixCensus};

/// The request must be normalised.
pub(super) fn prepare(
    request: CensusRequest,
    run: &RunOptions,
) -> Result<Box<dyn Prepared<CensusResult>>, Error> {
    let CensusRequest { board, ref options, .. } = request;
    let rules = options.rules.unwrap_or_default();
    let house = options.house_rules.clone().unwrap_or_default();
    let is_equation = |coins: &[u8]| house.difficulty(coins, rules).is_some();
    let deals = Deals::new(board, &is_equation).map_err(hiptrix_play::Error::from)?;
    let method = match options.sample {
        Some(0) => return Err(Error::EmptySample),
        Some(size) => Method::Sample { size, seed: options.seed.unwrap_or(0) },
        None if options.seed.is_some() => return Err(OptionError::Needs("seed", "sample").into()),
        None if u64::try_from(deals.total()).is_err() => {
            return Err(Error::TooManyDeals { board, deals: deals.total() });
        }
        None => MergedDeals::new(&deals, &is_equation)
            .map_or(Method::Ranked, |merged| Method::Merged(merged.into())),
    };
    let measure = if options.solvable_only { Measure::Solvable } else { Measure::FinishingCells };
    let job = MathrixCensusJob { request, deals, method, measure, kernel: run.kernel };
    Ok(exec::prepare(job, MathrixCensusJob::needs, CensusResult::Mathrix))
}
