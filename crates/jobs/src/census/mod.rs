//! The censuses: the best result of every Hip position of a board, and how many Mathrix deals can be won.

pub(crate) mod hip;
mod mathrix;
mod request;

pub use hip::{BestResult, HipCensus, HipLayer, SolvedTable, TableError, TableFile};
pub use mathrix::{FinishingCells, GoodPair, MathrixCensus};
pub use request::{CensusOptions, CensusRequest, CensusResult};

/// Fails the job unless it counted as many of `what` as there must be.
fn check_total(what: &str, expected: u64, found: u64) -> hiptrix_exec::Result<()> {
    if found == expected {
        return Ok(());
    }
    let miscount = format!(
        "{what} should number {expected}, but {found} were counted; this is a bug or a hardware fault, and the result cannot be trusted"
    );
    Err(hiptrix_exec::Error::Untrustworthy(miscount.into()))
}
