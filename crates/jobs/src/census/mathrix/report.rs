//! The result of a Mathrix census. Mirror images are counted apart.

use hiptrix_notation::Size;
use hiptrix_play::{AsOptionalText, AsText, RuleSet};
use serde::{Deserialize, Serialize};

use super::job::Scope;
use super::wilson_interval;

#[derive(Serialize, Deserialize)]
pub struct MathrixCensus {
    #[serde(with = "AsText")]
    pub board: Size,
    #[serde(with = "AsText")]
    pub rules: RuleSet,
    #[serde(with = "AsText")]
    pub deals: u64,
    #[serde(with = "AsText")]
    pub solvable_deals: u64,
    /// A sample has the seed that chose it.
    #[serde(default, with = "AsOptionalText", skip_serializing_if = "Option::is_none")]
    pub seed: Option<u64>,
    /// A sample has Wilson's 95% interval for the solvable share.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub interval: Option<[f64; 2]>,
    pub finishing_cells: Vec<FinishingCells>,
}

/// The deals whose last coin can lie on exactly so many cells.
#[derive(Serialize, Deserialize)]
pub struct FinishingCells {
    pub cells: u8,
    #[serde(with = "AsText")]
    pub deals: u64,
}

impl MathrixCensus {
    /// `tally` has the deals with no finishing cell, with one, and so on.
    pub(super) fn new(board: Size, rules: RuleSet, scope: Scope, tally: &[u64]) -> Self {
        let deals: u64 = tally.iter().sum();
        let solvable_deals = deals - tally[0];
        let seed = match scope {
            Scope::Every => None,
            Scope::Sample { seed, .. } => Some(seed),
        };
        let interval = seed.map(|_| wilson_interval(solvable_deals, deals));
        let rows = (0..).zip(tally).map(|(cells, &deals)| FinishingCells { cells, deals });
        Self {
            board,
            rules,
            deals,
            solvable_deals,
            seed,
            interval,
            finishing_cells: rows.collect(),
        }
    }
}
