//! The censuses: the best result of every Hip position of a board, and how many Mathrix deals can be won.

pub(crate) mod hip;
mod mathrix;
mod miscount;
mod request;

pub use hip::{BestResult, HipCensus, HipLayer, SolvedTable, TableError, TableFile};
pub use mathrix::{FinishingCells, GoodPair, MathrixCensus};
pub(crate) use miscount::check_total;
pub use request::{CensusOptions, CensusRequest, CensusResult};
