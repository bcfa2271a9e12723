use std::fmt;
use std::ops::Deref;

use hiptrix_jobs::count::CountRequest;
use hiptrix_jobs::{Request, grade, solve};

use crate::{
    Count, CountOptions, Error, Facts, GameKind, GameOptions, Grading, IllegalMove, RunOptions,
    Solution, SolveOptions,
};

/// A game, a starting position and a goal. It also has the methods that need no threads, such as
/// `moves`, `check`, `play`, `hint`, `id` and `start`.
// The inner puzzle builds for a browser, so it cannot have the methods that need threads.
#[derive(Clone)]
pub struct Puzzle(hiptrix_play::Puzzle);

impl Puzzle {
    /// Reads a position or an id, in any form that the command line takes. `None` is the game's usual start.
    pub fn new(
        kind: GameKind,
        position: Option<&str>,
        options: &GameOptions,
    ) -> Result<Self, Error> {
        Ok(Self(hiptrix_play::Puzzle::new(kind, position, options)?))
    }

    /// The puzzle that an id stands for.
    pub fn from_id(id: &str) -> Result<Self, Error> {
        Ok(Self(hiptrix_play::Puzzle::from_id(id)?))
    }

    /// Gives the puzzle that is left after one of its `moves`, or says why the move is refused.
    pub fn after(&self, written: &str) -> Result<Self, IllegalMove> {
        self.0.after(written).map(Self)
    }

    /// Draws a list of moves as SVG, with a board for each and one for the end. With no moves, that is the start.
    #[cfg(feature = "draw")]
    pub fn svg(&self, moves: &str) -> Result<String, Error> {
        Ok(hiptrix_print::line_svg(&self.0, moves)?)
    }

    /// Counts every position, game and solution, exactly. A count too large for the disk is refused.
    pub fn count(&self, options: &CountOptions) -> Result<Count, Error> {
        self.count_with(options, &RunOptions::default())
    }

    /// Counts with the threads, memory, store and monitor of `run`.
    pub fn count_with(&self, options: &CountOptions, run: &RunOptions) -> Result<Count, Error> {
        CountRequest::new(&self.0, self.0.options(), options.clone(), false)?.run(run)?.into_count()
    }

    /// Counts only the solutions, by the quickest exact way.
    pub fn count_solutions(&self, run: &RunOptions) -> Result<u128, Error> {
        let request = CountRequest::new(&self.0, self.0.options(), CountOptions::default(), true)?;
        Ok(request.run(run)?.totals.solutions())
    }

    /// Finds a line that reaches the goal, or else one that leaves the fewest pieces. The options
    /// can ask for the shortest, the longest, or a list.
    pub fn solve(&self, options: &SolveOptions) -> Result<Solution, Error> {
        self.solve_with(options, &RunOptions::default())
    }

    /// Solves with the threads, memory, solved table and monitor of `run`.
    pub fn solve_with(&self, options: &SolveOptions, run: &RunOptions) -> Result<Solution, Error> {
        solve::solve(&self.0, options, run)
    }

    /// Estimates how hard people find it. `None` if it cannot be solved.
    pub fn grade(&self, run: &RunOptions) -> Result<Option<Grading>, Error> {
        grade::grade(&self.0, run)
    }

    /// The exact facts that go with its grade. `None` if it cannot be solved.
    pub fn facts(&self, run: &RunOptions) -> Result<Option<Facts>, Error> {
        self.grade(run)?.map(|_| grade::facts(&self.0, grade::SECONDS_ALONE, run)).transpose()
    }
}

#[doc(hidden)]
impl From<hiptrix_play::Puzzle> for Puzzle {
    fn from(puzzle: hiptrix_play::Puzzle) -> Self {
        Self(puzzle)
    }
}

impl Deref for Puzzle {
    type Target = hiptrix_play::Puzzle;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl fmt::Debug for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Puzzle")
            .field(&self.kind())
            .field(&self.start())
            .field(&self.0.options())
            .finish()
    }
}
