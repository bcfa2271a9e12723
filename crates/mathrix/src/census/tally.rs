//! What a census finds out about some deals.

use hiptrix_notation::Size;
use serde::{Deserialize, Serialize};

/// What sorts the deals into the rows of a [`Tally`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Measure {
    /// Row 0 has the deals that cannot be won, and row 1 those that can.
    Solvable,
    /// Row n has the deals whose last coin can lie on exactly n cells.
    FinishingCells,
}

/// Stores hold its JSON.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tally {
    pub rows: Vec<Row>,
    /// The deals in which some two neighbours make an equation, unless part of the tally did not count them.
    pub with_good_pair: Option<u64>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Row {
    pub deals: u64,
    /// One of the deals, by its index in whatever tallied it. The least wins, so that the way in
    /// which the work was shared out does not matter.
    pub example: Option<u64>,
}

impl Row {
    pub(super) fn offer(&mut self, example: Option<u64>) {
        self.example = self.example.into_iter().chain(example).min();
    }
}

impl Tally {
    pub fn new(size: Size, measure: Measure) -> Self {
        let last_row = if measure == Measure::Solvable { 1 } else { size.cells() };
        Self { rows: vec![Row::default(); last_row + 1], with_good_pair: Some(0) }
    }

    pub fn add(&mut self, part: &Self) {
        for (row, part) in self.rows.iter_mut().zip(&part.rows) {
            row.deals += part.deals;
            row.offer(part.example);
        }
        self.add_good_pairs(part.with_good_pair);
    }

    pub(super) fn add_good_pairs(&mut self, deals: Option<u64>) {
        self.with_good_pair = self.with_good_pair.zip(deals).map(|(sum, deals)| sum + deals);
    }

    pub fn deals(&self) -> u64 {
        self.rows.iter().map(|row| row.deals).sum()
    }

    pub fn solvable_deals(&self) -> u64 {
        self.deals() - self.rows[0].deals
    }
}
