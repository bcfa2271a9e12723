//! A census as a user asks for it, and its result.

use hiptrix_exec::{Prepared, Spec};
use hiptrix_notation::Size;
#[cfg(feature = "clap")]
use hiptrix_play::args::{one_of, whole_number};
use hiptrix_play::{GameKind, HouseRules, OptionError, RuleSet};
use serde::{Deserialize, Serialize};

use super::{HipCensus, MathrixCensus, hip, mathrix};
use crate::request::part_of;
use crate::{Error, Request, RunOptions};

/// Which census of a board. An option that the game does not have is an error.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
#[cfg_attr(feature = "clap", derive(clap::Args))]
pub struct CensusOptions {
    /// Hip: stop after the positions with N pieces [default: the whole board]
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    pub max_pieces: Option<u8>,
    /// Hip: put the solved table in the result
    #[cfg_attr(feature = "clap", arg(skip))]
    pub table: bool,
    /// Mathrix: the operations allowed [default: classic]
    #[cfg_attr(feature = "clap", arg(long, ignore_case = true, value_parser = one_of(RuleSet::ALL)))]
    pub rules: Option<RuleSet>,
    /// Mathrix: take N random deals, and not all of them
    #[cfg_attr(feature = "clap", arg(long, value_name = "N", value_parser = whole_number::<u64>))]
    pub sample: Option<u64>,
    /// Mathrix: which sample [default: 0]
    #[cfg_attr(feature = "clap", arg(long, value_name = "S"))]
    pub seed: Option<u64>,
    /// Mathrix: count only the deals that can be won, and not their finishing cells
    #[cfg_attr(feature = "clap", arg(long))]
    pub solvable_only: bool,
    /// Mathrix: strings that are allowed or forbidden, whatever the rule set says
    #[cfg_attr(feature = "clap", arg(skip))]
    pub house_rules: Option<HouseRules>,
}

/// Everything that decides a census's result.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
pub struct CensusRequest {
    /// The game
    #[cfg_attr(feature = "clap", arg(ignore_case = true, value_parser = one_of(GameKind::DAILY)))]
    pub game: GameKind,
    /// The board, such as 5x5
    #[cfg_attr(feature = "clap", arg(long, value_name = "ROWSxCOLUMNS"))]
    pub board: Size,
    #[serde(flatten, skip_deserializing)]
    #[cfg_attr(feature = "clap", command(flatten))]
    pub options: CensusOptions,
}

/// The answer to a [`CensusRequest`].
#[derive(Serialize, Deserialize)]
#[serde(tag = "game", rename_all = "lowercase")]
pub enum CensusResult {
    Hip(HipCensus),
    Mathrix(MathrixCensus),
}

impl CensusRequest {
    /// Gives each default one spelling, so that the same census always has the same spec.
    pub fn normalised(&self) -> Self {
        let mut options = self.options.clone();
        options.seed = options.seed.or(options.sample.map(|_| 0));
        if self.game == GameKind::Mathrix {
            options.rules.get_or_insert_default();
            options.house_rules.take_if(|house| house.is_empty());
        } else {
            options.max_pieces.take_if(|most| usize::from(*most) == self.board.cells());
        }
        Self { options, ..*self }
    }

    fn check_taken(&self, taken: &'static [&'static str]) -> Result<(), OptionError> {
        let CensusOptions { max_pieces, rules, sample, seed, solvable_only, .. } = self.options;
        let given = [
            ("max_pieces", max_pieces.is_some()),
            ("rules", rules.is_some()),
            ("sample", sample.is_some()),
            ("seed", seed.is_some()),
            ("solvable_only", solvable_only),
            ("house_rules", self.options.house_rules.is_some()),
        ];
        OptionError::check_taken(self.game, taken, &given)
    }
}

impl Request for CensusRequest {
    const KIND: &'static str = "census";

    type Answer = CensusResult;

    fn from_parts(spec: &Spec) -> Result<Self, Error> {
        Ok(Self { options: part_of(spec)?, ..part_of(spec)? })
    }

    fn prepare(&self, run: &RunOptions) -> Result<Box<dyn Prepared<CensusResult>>, Error> {
        match self.game {
            GameKind::Hip => {
                self.check_taken(&["max_pieces"])?;
                hip::prepare(self, run)
            }
            GameKind::Mathrix if self.options.table => Err(Error::OnlyHipHasTables),
            GameKind::Mathrix => {
                self.check_taken(&["rules", "sample", "seed", "solvable_only", "house_rules"])?;
                mathrix::prepare(self.normalised(), run)
            }
            GameKind::Peg => Err(hiptrix_play::Error::OnlyFor("censuses", GameKind::DAILY).into()),
        }
    }
}
