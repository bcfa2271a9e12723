//! Questions about every position or deal of a board.

use hiptrix_jobs::census::{CensusGame, CensusRequest, CensusResult};

use crate::{Error, HipCensus, MathrixCensus, RuleSet, RunOptions, Size};

/// Which Hip census.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct HipCensusOptions {
    /// Stop after the positions with so many pieces. The default is the whole board.
    pub max_pieces: Option<u8>,
    /// The result is to carry the solved table.
    pub table: bool,
}

/// Which Mathrix census.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct MathrixCensusOptions {
    /// The operations allowed. The default is classic.
    pub rules: RuleSet,
    /// Count only the deals that can be won, and not their finishing cells, which is far quicker.
    pub solvable_only: bool,
    /// Take so many random deals, and not all of them.
    pub sample: Option<u64>,
    /// Which sample. The default is 0.
    pub seed: Option<u64>,
}

/// Finds the fewest pieces that each Hip position of a board can be reduced to.
pub fn census_hip(
    board: Size,
    options: &HipCensusOptions,
    run: &RunOptions,
) -> Result<HipCensus, Error> {
    let HipCensusOptions { max_pieces, table } = *options;
    let request = CensusRequest { max_pieces, table, ..CensusRequest::new(CensusGame::Hip, board) };
    match run.answer(&request)? {
        CensusResult::Hip(census) => Ok(census),
        CensusResult::Mathrix(_) => unreachable!("a census of Hip was asked for"),
    }
}

/// Counts the deals of a board that can be won. Its cells must number a multiple of six.
pub fn census_mathrix(
    board: Size,
    options: &MathrixCensusOptions,
    run: &RunOptions,
) -> Result<MathrixCensus, Error> {
    let MathrixCensusOptions { rules, solvable_only, sample, seed } = *options;
    let whole = CensusRequest::new(CensusGame::Mathrix, board);
    match run.answer(&CensusRequest { rules: Some(rules), solvable_only, sample, seed, ..whole })? {
        CensusResult::Mathrix(census) => Ok(census),
        CensusResult::Hip(_) => unreachable!("a census of The Mathrix was asked for"),
    }
}
