//! One interface to every game, for code that picks the game at run time.

use std::sync::Arc;

use hiptrix_games::Game;
use hiptrix_search::{AnyJob, Needs, Watcher};

use crate::variant::Variant;
use crate::{
    Count, CountOptions, CountRequest, Effect, Error, Grading, Puzzle, RuleSet, Solution,
    SolveOptions, Start, Verdict,
};

/// A `Variant` with its types hidden. Each call is one dynamic dispatch into specialised code.
pub trait Analysis: Send + Sync {
    fn name(&self) -> String;
    fn goal_text(&self) -> String;
    fn rules(&self) -> Option<RuleSet>;
    fn remark(&self) -> Option<String>;
    fn start_text(&self) -> String;
    fn start_diagram(&self) -> String;
    fn count(&self, options: &CountOptions, watcher: &dyn Watcher) -> Result<Count, Error>;
    fn count_solutions(&self, options: &CountOptions, watcher: &dyn Watcher)
    -> Result<u128, Error>;

    fn needs(&self, options: &CountOptions, solutions_only: bool) -> Needs;
    fn job(self: Arc<Self>, request: CountRequest) -> Box<dyn AnyJob>;
    fn impossibility(&self) -> Option<String>;
    /// Calls `progress` with the number of positions searched so far.
    fn solve(
        &self,
        options: &SolveOptions,
        progress: &(dyn Fn(u64) + Sync),
    ) -> Result<Solution, Error>;
    fn check(&self, moves: &str) -> Result<Verdict, Error>;
    /// Of the first of some legal moves.
    fn effect(&self, moves: &str) -> Result<Effect, Error>;
    fn as_start(&self) -> Option<Start>;
    fn grade(&self) -> Result<Option<Grading>, Error>;
}

/// The parts of a puzzle that the command line needs and the library does not promise.
pub fn analysis(puzzle: &Puzzle) -> &dyn Analysis {
    &*puzzle.analysis
}

impl<V: Variant> Analysis for V {
    fn name(&self) -> String {
        Variant::name(self)
    }

    fn goal_text(&self) -> String {
        Variant::goal_text(self)
    }

    fn rules(&self) -> Option<RuleSet> {
        Variant::rules(self)
    }

    fn remark(&self) -> Option<String> {
        Variant::remark(self)
    }

    fn start_text(&self) -> String {
        self.text(self.game().start())
    }

    fn start_diagram(&self) -> String {
        self.diagram(self.game().start())
    }

    fn count(&self, options: &CountOptions, watcher: &dyn Watcher) -> Result<Count, Error> {
        Variant::count(self, options, watcher)
    }

    fn count_solutions(
        &self,
        options: &CountOptions,
        watcher: &dyn Watcher,
    ) -> Result<u128, Error> {
        Variant::count_solutions(self, &forward_only(options), watcher)
    }

    fn needs(&self, options: &CountOptions, solutions_only: bool) -> Needs {
        match solutions_only {
            true => Variant::needs(self, &forward_only(options), true),
            false => Variant::needs(self, options, false),
        }
    }

    fn job(self: Arc<Self>, request: CountRequest) -> Box<dyn AnyJob> {
        Variant::job(self, request)
    }

    fn impossibility(&self) -> Option<String> {
        Variant::impossibility(self)
    }

    fn solve(
        &self,
        options: &SolveOptions,
        progress: &(dyn Fn(u64) + Sync),
    ) -> Result<Solution, Error> {
        if let Some(path) = &options.table
            && let Some(solution) = self.look_up(path)?
        {
            return Ok(solution);
        }
        Variant::solve(self, options, progress)
    }

    fn check(&self, moves: &str) -> Result<Verdict, Error> {
        crate::check::check(self, moves)
    }

    fn effect(&self, moves: &str) -> Result<Effect, Error> {
        Ok(self
            .read_moves(moves)?
            .first()
            .map(|first| Variant::effect(self, first))
            .unwrap_or_default())
    }

    fn as_start(&self) -> Option<Start> {
        Variant::as_start(self)
    }

    fn grade(&self) -> Result<Option<Grading>, Error> {
        Variant::grade(self)
    }
}

fn forward_only(options: &CountOptions) -> CountOptions {
    CountOptions { winning: false, by_move: false, endings: false, ..options.clone() }
}
