//! The result of a Mathrix census.

use hiptrix_mathrix::Tally;
use hiptrix_notation::{Grid, Size};
use hiptrix_play::{AsOptionalText, AsText, HouseRules, RuleSet};
use serde::{Deserialize, Serialize};

use crate::census::CensusRequest;

/// How many deals of a board can be won. Mirror images are counted apart.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct MathrixCensus {
    /// The board that was dealt on.
    pub board: Size,
    /// The operations allowed.
    pub rules: RuleSet,
    /// Any changes to their strings.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub house_rules: Option<HouseRules>,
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
    /// `deal` gives the deal that the tally names as an example.
    pub(super) fn new(
        request: &CensusRequest,
        tally: &Tally,
        deal: impl Fn(u64) -> Grid<Option<u8>>,
    ) -> Self {
        let CensusRequest { board, ref options, .. } = *request;
        let deals = tally.deals();
        let solvable_deals = tally.solvable_deals();
        // A tall board is dealt on its side.
        let upright = |index| deal(index).images().into_iter().find(|image| image.size() == board);
        let rows = (0..).zip(&tally.rows).map(|(cells, row)| FinishingCells {
            cells,
            deals: row.deals,
            example: row.example.and_then(upright).map(|deal| deal.to_string()),
        });
        Self {
            board,
            rules: options.rules.unwrap_or_default(),
            house_rules: options.house_rules.clone(),
            deals,
            solvable_deals,
            seed: options.seed,
            interval: options.sample.map(|_| wilson_interval(solvable_deals, deals)),
            good_pair: tally.with_good_pair.map(|deals| GoodPair { deals, solvable_deals }),
            finishing_cells: if options.solvable_only { Vec::new() } else { rows.collect() },
        }
    }
}

/// The 97.5th percentile of the normal distribution.
const Z: f64 = 1.959_963_984_540_054;

/// Wilson's 95% interval for the share that `successes` of `trials` estimates.
fn wilson_interval(successes: u64, trials: u64) -> [f64; 2] {
    let low = |successes: f64, failures: f64| {
        let trials = successes + failures;
        let spread = Z * (successes * failures / trials + Z * Z / 4.0).sqrt();
        if successes == 0.0 { 0.0 } else { (successes + Z * Z / 2.0 - spread) / (trials + Z * Z) }
    };
    let failures = (trials - successes) as f64;
    let successes = successes as f64;
    [low(successes, failures), 1.0 - low(failures, successes)]
}
