//! What a game adds to its rules in order to be used, and what it gets in return.

use std::fmt::Display;

use hiptrix_games::Game;
use hiptrix_search::Watcher;

use crate::{Count, CountOptions, Error, Puzzle, Solution, SolveOptions, Turn, Verdict};

/// A game that can read and write its positions and moves.
pub(crate) trait Variant: Game<Move: Display + PartialEq> + Sized {
    /// A move as a player wrote it.
    type Written: Display;

    /// The command-line arguments that set up this very game.
    fn name(&self) -> String;

    /// Such as "3 pieces".
    fn goal_text(&self) -> String;

    fn text(&self, position: Self::Position) -> String;

    fn diagram(&self, position: Self::Position) -> String;

    fn read_moves(&self, text: &str) -> Result<Vec<Self::Written>, Error>;

    /// The position after a move, or why it is illegal.
    fn judge(
        &self,
        position: Self::Position,
        written: &Self::Written,
    ) -> Result<Self::Position, String>;

    fn describe(&self, before: Self::Position, played: Self::Move, after: Self::Position) -> Turn;

    /// Why the goal cannot be reached, if that is known without a search.
    fn impossibility(&self) -> Option<String>;

    fn solve(
        &self,
        options: &SolveOptions,
        progress: &(dyn Fn(u64) + Sync),
    ) -> Result<Solution, Error> {
        crate::solve::depth_first(self, options, progress)
    }
}

/// A [`Variant`] with its types hidden. Each call is one dynamic dispatch into specialised code.
pub trait Analysis: Send + Sync {
    fn name(&self) -> String;
    fn goal_text(&self) -> String;
    fn start_text(&self) -> String;
    fn start_diagram(&self) -> String;
    fn count(&self, options: &CountOptions, watcher: &dyn Watcher) -> Result<Count, Error>;
    fn count_solutions(&self, options: &CountOptions, watcher: &dyn Watcher)
    -> Result<u128, Error>;
    fn impossibility(&self) -> Option<String>;
    /// Calls `progress` with the number of positions searched so far.
    fn solve(
        &self,
        options: &SolveOptions,
        progress: &(dyn Fn(u64) + Sync),
    ) -> Result<Solution, Error>;
    fn check(&self, moves: &str) -> Result<Verdict, Error>;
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

    fn start_text(&self) -> String {
        self.text(self.start())
    }

    fn start_diagram(&self) -> String {
        self.diagram(self.start())
    }

    fn count(&self, options: &CountOptions, watcher: &dyn Watcher) -> Result<Count, Error> {
        crate::count::count(self, options, watcher)
    }

    fn count_solutions(
        &self,
        options: &CountOptions,
        watcher: &dyn Watcher,
    ) -> Result<u128, Error> {
        crate::count::solutions(self, options, watcher)
    }

    fn impossibility(&self) -> Option<String> {
        Variant::impossibility(self)
    }

    fn solve(
        &self,
        options: &SolveOptions,
        progress: &(dyn Fn(u64) + Sync),
    ) -> Result<Solution, Error> {
        Variant::solve(self, options, progress)
    }

    fn check(&self, moves: &str) -> Result<Verdict, Error> {
        crate::check::check(self, moves)
    }
}

pub(crate) fn moves_from<G: Game>(game: &G, position: G::Position) -> Vec<(G::Move, G::Position)> {
    let mut moves = Vec::new();
    game.moves(position, &mut moves);
    moves
}
