//! A count as a user asks for it.

use hiptrix_core::Game;
use hiptrix_exec::{Prepared, Spec};
use hiptrix_play::{GameKind, GameOptions, HouseRules, Puzzle};
use hiptrix_search::count::Wanted;
use serde::{Deserialize, Serialize};

use super::{CountResult, method};
use crate::request::part_of;
use crate::{Error, Request, RunOptions, identity};

/// What a count finds besides its positions, moves, games and solutions.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
#[cfg_attr(feature = "clap", derive(clap::Args))]
pub struct CountOptions {
    /// Add the winning positions, by a backward sweep that must confirm the solutions
    #[cfg_attr(feature = "clap", arg(long))]
    pub winning: bool,
    /// Add the solutions after each first move
    #[cfg_attr(feature = "clap", arg(long))]
    pub by_move: bool,
    /// Add the solutions of each length
    #[cfg_attr(feature = "clap", arg(long))]
    pub by_length: bool,
    /// Add each class of goal position, with the games that end in it
    #[cfg_attr(feature = "clap", arg(long))]
    pub endings: bool,
    /// Add the probability that random play wins
    #[cfg_attr(feature = "clap", arg(long))]
    pub chance: bool,
    /// Mathrix: strings that are allowed or forbidden, whatever the rule set says
    #[cfg_attr(feature = "clap", arg(skip))]
    pub house_rules: Option<HouseRules>,
}

impl CountOptions {
    /// What the layered count must do to find all this.
    pub(super) fn wanted(&self, game: &impl Game) -> Wanted {
        Wanted {
            backward_sweep: self.winning || self.by_move,
            length_sweep: self.by_length && !game.removes_one_piece_a_move(),
            endings: self.endings,
            chance: self.chance,
        }
    }

    /// Refuses house rules, unless the game is The Mathrix.
    #[doc(hidden)]
    pub fn check(&self, game: Option<GameKind>) -> Result<(), hiptrix_play::Error> {
        match self.house_rules {
            Some(_) if game != Some(GameKind::Mathrix) => {
                Err(hiptrix_play::Error::OnlyFor("house rules", &[GameKind::Mathrix]))
            }
            _ => Ok(()),
        }
    }
}

/// Everything that decides a count's result.
#[derive(Clone, Serialize)]
pub struct CountRequest {
    /// It is played under the house rules, if there are any.
    #[serde(skip)]
    pub puzzle: Puzzle,
    #[serde(flatten)]
    subject: Subject,
    /// A ledger knows its job by the options that the user gave, so these are not the puzzle's tidied ones.
    #[serde(flatten)]
    game_options: GameOptions,
    #[serde(flatten)]
    pub options: CountOptions,
}

/// The parameters of a count's spec that belong to no type of options.
#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
struct Subject {
    game: GameKind,
    position: Option<String>,
    #[serde(default)]
    solutions_only: bool,
}

impl CountRequest {
    /// `game_options` set the puzzle up. With `solutions_only`, `options` must ask for nothing more.
    pub fn new(
        puzzle: &Puzzle,
        game_options: GameOptions,
        options: CountOptions,
        solutions_only: bool,
    ) -> Result<Self, Error> {
        let subject =
            Subject { game: puzzle.kind(), position: Some(puzzle.start()), solutions_only };
        Self::checked(puzzle, subject, game_options, options)
    }

    fn checked(
        puzzle: &Puzzle,
        subject: Subject,
        game_options: GameOptions,
        mut options: CountOptions,
    ) -> Result<Self, Error> {
        options.check(Some(subject.game))?;
        options.house_rules.take_if(|house| house.is_empty());
        let nothing_more =
            CountOptions { house_rules: options.house_rules.clone(), ..CountOptions::default() };
        if subject.solutions_only && options != nothing_more {
            return Err(Error::OnlySolutionsAndMore);
        }
        let puzzle = match (puzzle, &options.house_rules) {
            (Puzzle::Mathrix(game), Some(house)) => Puzzle::Mathrix(game.under(house).into()),
            _ => puzzle.clone(),
        };
        Ok(Self { puzzle, subject, game_options, options })
    }

    /// Names the puzzle and its house rules, for a job's identity.
    pub(super) fn name(&self) -> String {
        identity::puzzle(&self.puzzle, self.options.house_rules.as_ref())
    }

    /// Says whether only the number of solutions is wanted, which some games can find far sooner.
    pub fn solutions_only(&self) -> bool {
        self.subject.solutions_only
    }
}

impl Request for CountRequest {
    const KIND: &'static str = "count";

    type Answer = CountResult;

    fn from_parts(spec: &Spec) -> Result<Self, Error> {
        let subject: Subject = part_of(spec)?;
        let game_options = part_of(spec)?;
        let options = part_of(spec)?;
        let puzzle = Puzzle::new(subject.game, subject.position.as_deref(), &game_options)?;
        Self::checked(&puzzle, subject, game_options, options)
    }

    fn prepare(&self, run: &RunOptions) -> Result<Box<dyn Prepared<CountResult>>, Error> {
        Ok(method::prepare(self, run.kernel))
    }

    fn shortcut(&self, run: &RunOptions) -> Result<Option<CountResult>, Error> {
        Ok(method::solutions_at_once(self, run)?.map(|solutions| self.only(solutions)))
    }
}
