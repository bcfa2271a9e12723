use std::fmt;

use hiptrix_jobs::count::{self, CountResult, Question};
use hiptrix_jobs::{Engine, Monitored, grade, identity, solve};

use crate::{
    Count, CountOptions, Error, Facts, GameKind, GameOptions, Grading, RunOptions, Solution,
    SolveOptions, Verdict,
};

/// A game, a starting position and a goal.
// The inner puzzle is an exhaustive enum. Hiding it lets a release add a game without a break.
pub struct Puzzle(hiptrix_play::Puzzle);

impl Puzzle {
    /// Reads a position or an id, in any form that the command line takes. `None` is the game's usual start.
    pub fn new(
        kind: GameKind,
        position: Option<&str>,
        options: &GameOptions,
    ) -> Result<Self, Error> {
        hiptrix_play::Puzzle::new(kind, position, options).map(Self)
    }

    /// The puzzle that an id stands for.
    pub fn from_id(id: &str) -> Result<Self, Error> {
        hiptrix_play::Puzzle::from_id(id).map(Self)
    }

    /// A short name that holds the game, the start and the rule set. Peg has none, nor has a changed goal.
    pub fn id(&self) -> Option<String> {
        self.0.id()
    }

    /// Estimates how hard people find it. `None` if it cannot be solved.
    pub fn grade(&self) -> Result<Option<Grading>, Error> {
        grade::grade(&self.0, &Engine::default(), &())
    }

    /// The exact facts that `hiptrix grade` gives. `None` if it cannot be solved.
    pub fn facts(&self, run: &RunOptions) -> Result<Option<Facts>, Error> {
        let engine = run.engine();
        let watcher = Monitored(&run.monitor);
        let grading = grade::grade(&self.0, &engine, &watcher)?;
        grading.map(|_| grade::facts(&self.0, grade::SECONDS_ALONE, &engine, &watcher)).transpose()
    }

    /// Which game this is.
    pub fn kind(&self) -> GameKind {
        self.0.kind()
    }

    /// The starting position: its rows, top rank first, joined by `/`.
    pub fn start(&self) -> String {
        self.0.start()
    }

    /// Counts every position, game and solution, exactly. A count too large for the disk is refused.
    pub fn count(&self, options: &CountOptions) -> Result<Count, Error> {
        self.answer(Question::Full(options.extras()), options)?.into_count()
    }

    /// Counts only the solutions, by the quickest exact way.
    pub fn count_solutions(&self, options: &CountOptions) -> Result<u128, Error> {
        Ok(self.answer(Question::SolutionsOnly, options)?.totals.solutions())
    }

    fn answer(&self, question: Question, options: &CountOptions) -> Result<CountResult, Error> {
        let run = options.run_options();
        run.run(count::prepare(&self.0, question, &run.engine()))
    }

    /// Finds a line that reaches the goal, or else one that leaves the fewest pieces. The options
    /// can ask for the shortest, the longest, or a list.
    pub fn solve(&self, options: &SolveOptions) -> Result<Solution, Error> {
        solve::solve(&self.0, options, &Monitored(&options.monitor))
    }

    /// Replays a list of moves. An illegal move is a verdict; an unreadable list is an error.
    pub fn check(&self, moves: &str) -> Result<Verdict, Error> {
        self.0.check(moves)
    }
}

impl fmt::Debug for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Puzzle").field(&identity::puzzle(&self.0)).finish()
    }
}
