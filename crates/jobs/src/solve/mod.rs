//! Solving with all that a machine has beyond a browser: its cores, and solved tables.

mod from_table;
mod lines;

use hiptrix_core::solver::{Chore, DEFAULT_BUDGET};
use hiptrix_exec::local::{OVERHEAD, check_cap, thread_pool};
use hiptrix_exec::{Event, Progress};
#[cfg(feature = "clap")]
use hiptrix_play::args::whole_number;
use hiptrix_play::{OptionError, Puzzle, Solution, Solver, with_game};
use hiptrix_search::lines::Extreme;
use rayon::prelude::*;

use crate::{Error, RunOptions};

/// So many solutions are listed, unless the user asks for another number.
const DEFAULT_LIMIT: usize = 1000;

/// Which solution to look for. A shortest or longest one, and a list, are exact whatever the budget.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
pub struct SolveOptions {
    /// Find a solution with the fewest moves
    #[cfg_attr(feature = "clap", arg(long, help_heading = "Solutions"))]
    pub shortest: bool,
    /// Find a solution with the most moves
    #[cfg_attr(feature = "clap", arg(long, help_heading = "Solutions"))]
    pub longest: bool,
    /// List all the solutions, or all the shortest or longest ones
    #[cfg_attr(feature = "clap", arg(long, help_heading = "Solutions"))]
    pub all: bool,
    /// List no more than N [default: 1000]
    #[cfg_attr(feature = "clap", arg(long, value_name = "N", help_heading = "Solutions"))]
    #[cfg_attr(feature = "clap", arg(value_parser = whole_number::<usize>))]
    pub limit: Option<usize>,
    /// The most positions to examine for any one line
    #[cfg_attr(feature = "clap", arg(long, value_name = "N", default_value_t = DEFAULT_BUDGET))]
    #[cfg_attr(feature = "clap", arg(value_parser = whole_number::<u64>, help_heading = "Solutions"))]
    pub budget: u64,
}

/// Any one solution, within 25 million positions.
impl Default for SolveOptions {
    fn default() -> Self {
        Self { shortest: false, longest: false, all: false, limit: None, budget: DEFAULT_BUDGET }
    }
}

impl SolveOptions {
    /// Refuses options that contradict each other, or a solved table, which gives just one line.
    pub fn check(&self, run: &RunOptions) -> Result<(), OptionError> {
        let Self { shortest, longest, all, limit, .. } = *self;
        let exact = [("shortest", shortest), ("longest", longest), ("all", all)];
        match exact.into_iter().find(|&(_, is_given)| is_given) {
            _ if shortest && longest => Err(OptionError::Conflict("shortest", "longest")),
            _ if limit.is_some() && !all => Err(OptionError::Needs("limit", "all")),
            Some((name, _)) if run.table.is_some() => Err(OptionError::Conflict("table", name)),
            _ => Ok(()),
        }
    }

    /// The most solutions to list, if a list is wanted.
    pub fn list(&self) -> Option<usize> {
        self.all.then(|| self.limit.unwrap_or(DEFAULT_LIMIT))
    }

    fn length(&self) -> Option<Extreme> {
        self.shortest.then_some(Extreme::Shortest).or(self.longest.then_some(Extreme::Longest))
    }
}

/// Lends the solver the threads of the rayon pool that it is called in. By default that has one per core.
pub fn on_the_pool(chores: Vec<Chore>) {
    chores.into_par_iter().for_each(|chore| chore());
}

/// Finds a line that reaches the goal, or else one that leaves the fewest pieces.
pub fn solve(puzzle: &Puzzle, options: &SolveOptions, run: &RunOptions) -> Result<Solution, Error> {
    check_cap(run.memory)?;
    options.check(run)?;
    if options.length().is_some() || options.all {
        return with_game!(puzzle, |game| lines::solve(game.as_ref(), options, run));
    }
    if let Some(path) = &run.table {
        let Puzzle::Hip(game) = puzzle else { return Err(Error::OnlyHipHasTables) };
        if let Some(solution) = from_table::look_up(game, path)? {
            return Ok(solution);
        }
    }
    with_solver(options.budget, run, |solver| puzzle.solve(solver))
}

/// Gives the part of a cap that a search may fill. The rest is for the program and its threads.
pub(crate) fn for_tables(cap: u64) -> u64 {
    cap.saturating_sub(OVERHEAD)
}

/// Calls `search` with a solver that has this budget, and the threads and memory of `run`.
pub(crate) fn with_solver<T: Send>(
    budget: u64,
    run: &RunOptions,
    search: impl FnOnce(&Solver) -> T + Send,
) -> Result<T, Error> {
    check_cap(run.memory)?;
    let monitor = run.monitor();
    let progress = &|done| {
        let (stage, unit) = ("budget".to_owned(), "positions".to_owned());
        monitor.tell(Event::Progress(Progress {
            stage,
            done,
            total: budget,
            unit,
            time_left: None,
        }));
    };
    let should_stop = &|| monitor.is_cancelled();
    let memory = for_tables(run.memory);
    let solver = Solver { budget, memory, progress, should_stop, ..Solver::default() };
    let found = match run.threads {
        0 | 1 => search(&solver),
        threads => {
            thread_pool(threads)?.install(|| search(&Solver { run_all: on_the_pool, ..solver }))
        }
    };
    if monitor.is_cancelled() { Err(Error::Cancelled) } else { Ok(found) }
}
