//! The result of a Mathrix census.

use hiptrix_notation::{Grid, Size};
use hiptrix_play::{AsOptionalText, AsText, RuleSet};
use serde::{Deserialize, Serialize};

use super::job::Tallied;
use super::wilson_interval;
use crate::census::CensusRequest;

/// How many deals of a board can be won. Mirror images are counted apart.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct MathrixCensus {
    /// The board that was dealt on.
    pub board: Size,
    /// The operations allowed.
    pub rules: RuleSet,
    /// Every deal with equally many coins of each value, or those of the sample.
    #[serde(with = "AsText")]
    pub deals: u64,
    /// Those that can be won.
    #[serde(with = "AsText")]
    pub solvable_deals: u64,
    /// A sample has the seed that chose it.
    #[serde(default, with = "AsOptionalText", skip_serializing_if = "Option::is_none")]
    pub seed: Option<u64>,
    /// A sample has Wilson's 95% interval for the solvable share.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub interval: Option<[f64; 2]>,
    /// It is missing only if version 0.1 began the census, as that did not count these deals.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub good_pair: Option<GoodPair>,
    /// A row for each number of cells, from none. It is empty if only the solvable deals were asked for.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub finishing_cells: Vec<FinishingCells>,
}

/// The deals in which some two neighbours make an equation, as Rodeffer's first tip asks.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct GoodPair {
    /// How many there are.
    #[serde(with = "AsText")]
    pub deals: u64,
    /// Those that can be won. They are all the solvable deals, as every win ends with such a pair.
    #[serde(with = "AsText")]
    pub solvable_deals: u64,
}

/// The deals whose last coin can lie on exactly so many cells.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct FinishingCells {
    /// That number of cells.
    pub cells: u8,
    /// How many such deals there are.
    #[serde(with = "AsText")]
    pub deals: u64,
    /// One of them, if there are any.
    pub example: Option<String>,
}

impl MathrixCensus {
    pub(super) fn new(request: &CensusRequest, Tallied { tally, examples }: Tallied) -> Self {
        let CensusRequest { board, options, .. } = *request;
        let deals = tally.deals();
        let solvable_deals = tally.solvable_deals();
        // A tall board is dealt on its side.
        let upright =
            |deal: Grid<Option<u8>>| deal.images().into_iter().find(|image| image.size() == board);
        let rows =
            (0..).zip(tally.rows).zip(examples).map(|((cells, row), example)| FinishingCells {
                cells,
                deals: row.deals,
                example: example.and_then(upright).map(|deal| deal.to_string()),
            });
        Self {
            board,
            rules: options.rules.unwrap_or_default(),
            deals,
            solvable_deals,
            seed: options.seed,
            interval: options.sample.map(|_| wilson_interval(solvable_deals, deals)),
            good_pair: tally.with_good_pair.map(|deals| GoodPair { deals, solvable_deals }),
            finishing_cells: if options.solvable_only { Vec::new() } else { rows.collect() },
        }
    }
}
