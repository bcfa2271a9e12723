//! The three ways of going through deals. Each numbers its work, so that a task is a range.

use std::ops::Range;

use hiptrix_core::Kernel;
use hiptrix_mathrix::{Deals, Measure, MergedDeals, Tally};
use hiptrix_notation::Grid;

use crate::stages::Stages;

pub enum Method {
    /// Plays every deal, of which there must be fewer than 2^64.
    Ranked,
    /// Accounts for every deal, by cases that stand for many.
    Merged(Box<MergedDeals>),
    Sample {
        size: u64,
        seed: u64,
    },
}

impl Method {
    /// Cuts the units of work from `next` on into stages. Stored plans rely on these task lengths.
    pub fn stages(&self, deals: &Deals, next: u64) -> Stages {
        let (length, task_length, least_task_length) = match self {
            Self::Ranked => (self.deals(deals), 1 << 28, 1 << 16),
            Self::Merged(merged) => (merged.cases(), 1 << 15, 1 << 10),
            Self::Sample { size, .. } => (*size, 1 << 23, 1 << 16),
        };
        Stages { length, task_length, least_task_length, longest_stage: u64::MAX, next }
    }

    /// Counts the deals that the whole tally must have.
    pub fn deals(&self, deals: &Deals) -> u64 {
        match self {
            Self::Ranked | Self::Merged(_) => deals.total() as u64,
            Self::Sample { size, .. } => *size,
        }
    }

    pub fn unit(&self) -> &'static str {
        match self {
            Self::Merged(_) => "cases",
            Self::Ranked | Self::Sample { .. } => "deals",
        }
    }

    pub fn tally(
        &self,
        deals: &Deals,
        range: Range<u64>,
        measure: Measure,
        kernel: Kernel,
    ) -> Tally {
        match self {
            Self::Ranked => deals.tally_ranks(range, measure, kernel),
            Self::Merged(merged) => merged.tally(range, measure, kernel),
            Self::Sample { seed, .. } => deals.tally_sample(*seed, range, measure, kernel),
        }
    }

    /// Gives the deal that a tally names as an example.
    pub fn example(&self, deals: &Deals, index: u64) -> Grid<Option<u8>> {
        match self {
            Self::Ranked => deals.ranked_deal(index),
            Self::Merged(merged) => merged.deal(index),
            Self::Sample { seed, .. } => deals.sampled_deal(*seed, index),
        }
    }
}
