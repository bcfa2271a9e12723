//! What a game adds to its rules in order to be used, and what it gets in return.

use std::fmt::Display;
use std::path::Path;
use std::sync::Arc;

use hiptrix_games::Game;
use hiptrix_search::count::forecast;
use hiptrix_search::{AnyJob, Needs, Watcher};

use crate::count::present;
use crate::error::bad_input;
use crate::sweep::sweep;
use crate::{
    Count, CountOptions, CountRequest, Effect, Error, Grading, RuleSet, Solution, SolveOptions,
    Start,
};

pub(crate) type Position<V> = <<V as Variant>::Game as Game>::Position;

/// A game that can read and write its positions and moves.
pub(crate) trait Variant: Send + Sync + Sized + 'static {
    type Game: Game<Move: Display + PartialEq>;
    /// A move as a player wrote it.
    type Written: Display;

    fn game(&self) -> &Self::Game;

    /// The command-line arguments that set up this very game.
    fn name(&self) -> String;

    /// Such as "3 pieces".
    fn goal_text(&self) -> String;

    fn text(&self, position: Position<Self>) -> String;

    fn diagram(&self, position: Position<Self>) -> String;

    fn read_moves(&self, text: &str) -> Result<Vec<Self::Written>, Error>;

    /// The position after a move, or why it is illegal.
    fn judge(
        &self,
        position: Position<Self>,
        written: &Self::Written,
    ) -> Result<Position<Self>, String>;

    /// Why the goal cannot be reached, for a game that may know this long before `solve` ends.
    fn impossibility(&self) -> Option<String> {
        None
    }

    fn solve(
        &self,
        options: &SolveOptions,
        progress: &(dyn Fn(u64) + Sync),
    ) -> Result<Solution, Error>;

    /// Of a legal move from the start.
    fn effect(&self, _written: &Self::Written) -> Effect {
        Effect::default()
    }

    /// The start as a puzzle that has an id.
    fn as_start(&self) -> Option<Start> {
        None
    }

    /// `None` if the goal cannot be reached.
    fn grade(&self) -> Result<Option<Grading>, Error> {
        Err(bad_input("only hip and mathrix are graded"))
    }

    /// The solution by a solved table, unless the start has more pieces than the table goes up to.
    fn look_up(&self, _table: &Path) -> Result<Option<Solution>, Error> {
        Err(bad_input("only Hip has solved tables"))
    }

    fn rules(&self) -> Option<RuleSet> {
        None
    }

    /// Something unusual about the start, which may be a slip.
    fn remark(&self) -> Option<String> {
        None
    }

    fn count(&self, options: &CountOptions, watcher: &dyn Watcher) -> Result<Count, Error> {
        sweep(self.game(), &self.name(), options, watcher)
            .map(|outcome| present(self, options, &outcome))
    }

    /// What a count would need.
    fn needs(&self, options: &CountOptions, solutions_only: bool) -> Needs {
        if solutions_only && self.impossibility().is_some() {
            return Needs::default();
        }
        forecast::needs(self.game(), options.wanted(), options.kernel())
    }

    /// The count for a cluster to run.
    fn job(self: Arc<Self>, request: CountRequest) -> Box<dyn AnyJob> {
        crate::sweep::job(self, request)
    }

    /// `options` asks for nothing but the forward sweep.
    fn count_solutions(
        &self,
        options: &CountOptions,
        watcher: &dyn Watcher,
    ) -> Result<u128, Error> {
        if self.impossibility().is_some() {
            Ok(0)
        } else {
            Ok(self.count(options, watcher)?.solutions)
        }
    }
}
