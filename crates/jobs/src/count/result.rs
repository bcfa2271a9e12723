//! The answer to a count of a puzzle.

use std::sync::Arc;

use hiptrix_core::Playable;
use hiptrix_play::{AsText, Header, HouseRules};
use hiptrix_search::count::Outcome;
use serde::{Deserialize, Serialize};

use super::totals::{endings, gathered, sum_up};
use super::{Count, CountRequest, EndingList};
use crate::Error;

/// The answer to a [`CountRequest`].
#[derive(Clone, Serialize, Deserialize)]
pub struct CountResult {
    #[serde(flatten)]
    pub header: Header,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub house_rules: Option<HouseRules>,
    #[serde(flatten)]
    pub totals: Totals,
    /// The endings are here, and not among the totals, so that they need not be in memory.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub endings: Option<EndingList>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged, deny_unknown_fields)]
pub enum Totals {
    Full(Count),
    SolutionsOnly {
        #[serde(with = "AsText")]
        solutions: u128,
    },
}

impl CountResult {
    /// Gives the totals of a full count, with any endings gathered in them.
    pub fn into_count(self) -> Result<Count, Error> {
        let Totals::Full(count) = self.totals else { panic!("only the solutions were counted") };
        Ok(Count { endings: self.endings.map(|list| gathered(list.walk())).transpose()?, ..count })
    }
}

impl Totals {
    pub fn solutions(&self) -> u128 {
        match self {
            Self::Full(Count { solutions, .. }) | Self::SolutionsOnly { solutions } => *solutions,
        }
    }

    /// The whole count, unless only the solutions were asked for.
    pub fn full(&self) -> Option<&Count> {
        match self {
            Self::Full(count) => Some(count),
            Self::SolutionsOnly { .. } => None,
        }
    }
}

impl CountRequest {
    /// Makes the result of a count that found only the solutions.
    pub(super) fn only(&self, solutions: u128) -> CountResult {
        self.answered(Totals::SolutionsOnly { solutions }, None)
    }

    fn answered(&self, totals: Totals, endings: Option<EndingList>) -> CountResult {
        let house_rules = self.options.house_rules.clone();
        CountResult { header: Header::from(&self.puzzle), house_rules, totals, endings }
    }

    /// Makes the result of a count of `game`, which is the puzzle's own.
    pub(super) fn result<G: Playable + 'static>(
        &self,
        game: Arc<G>,
        outcome: Outcome,
    ) -> CountResult {
        if self.solutions_only() {
            return self.only(outcome.solutions);
        }
        let totals = Totals::Full(sum_up(game.as_ref(), &self.options, &outcome));
        let text = move |key| game.text(game.position(key));
        let list = EndingList::new(move || endings(&outcome.endings, text.clone()));
        self.answered(totals, self.options.endings.then_some(list))
    }
}
