//! Solving with all that a machine has beyond a browser: its cores, and solved tables.

mod from_table;
mod lines;

use std::path::PathBuf;

use hiptrix_core::solver::{Chore, DEFAULT_BUDGET, DEFAULT_MEMORY};
use hiptrix_exec::local::{LEAST_MEMORY, check_cap, thread_pool};
use hiptrix_exec::{Stage, Watcher};
use hiptrix_play::{Error, Puzzle, Solution, Solver, Threads, bad_input, with_game};
pub use hiptrix_search::lines::Extreme;
use rayon::prelude::*;

use crate::{Monitor, all_cores, from_exec};

/// What to look for, and the bounds on the search.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SolveOptions {
    /// The most positions to examine. The default is 25 million.
    pub budget: u64,
    /// The default is one per core. It never changes the result.
    pub threads: usize,
    /// The cap on memory in bytes, past which dead positions are forgotten. The default is 1 GiB.
    pub memory: u64,
    /// Hip: a table from `hiptrix census hip --out`. It answers with no search if it covers the start.
    pub table: Option<PathBuf>,
    /// Only the shortest solutions count, or only the longest. The answer is exact, whatever the budget.
    pub length: Option<Extreme>,
    /// Also list the solutions, up to so many, of which `line` is the first. The list is exact, whatever the budget.
    pub list: Option<usize>,
    /// Start an exact answer at once, even if it seems too large to fit.
    pub no_estimate: bool,
    /// Hears of progress, and can cancel.
    pub monitor: Option<Monitor>,
}

impl Default for SolveOptions {
    fn default() -> Self {
        Self {
            budget: DEFAULT_BUDGET,
            threads: all_cores(),
            memory: DEFAULT_MEMORY,
            table: None,
            length: None,
            list: None,
            no_estimate: false,
            monitor: None,
        }
    }
}

/// Lends the solver the threads of the rayon pool that it is called in. By default that has one per core.
pub struct PoolThreads;

impl Threads for PoolThreads {
    fn run_all(&self, chores: Vec<Chore<'_>>) {
        chores.into_par_iter().for_each(|chore| chore());
    }
}

/// Solves a puzzle. It is `watcher` that hears of progress, and not the options' monitor.
pub fn solve(
    puzzle: &Puzzle,
    options: &SolveOptions,
    watcher: &dyn Watcher,
) -> Result<Solution, Error> {
    check_cap(options.memory).map_err(from_exec)?;
    if options.length.is_some() || options.list.is_some() {
        if options.table.is_some() {
            return Err(bad_input(
                "a solved table gives one line, and cannot choose or list solutions",
            ));
        }
        return with_game!(puzzle, |game| lines::solve(game.as_ref(), options, watcher));
    }
    if let Some(path) = &options.table {
        let Puzzle::Hip(game) = puzzle else { return Err(bad_input("only Hip has solved tables")) };
        if let Some(solution) = from_table::look_up(game, path)? {
            return Ok(solution);
        }
    }
    with_solver(options, watcher, |solver| puzzle.solve(solver))
}

/// Gives the part of a cap that a search may fill. The rest is for the program and its threads.
pub(crate) fn for_tables(cap: u64) -> u64 {
    cap.saturating_sub(LEAST_MEMORY / 2)
}

/// Calls `search` with a solver that keeps to the options.
pub(crate) fn with_solver<T: Send>(
    options: &SolveOptions,
    watcher: &dyn Watcher,
    search: impl FnOnce(&Solver) -> T + Send,
) -> Result<T, Error> {
    let SolveOptions { budget, memory, threads, .. } = *options;
    let unit = "positions".to_owned();
    let stage = Stage { label: "budget".to_owned(), tasks: budget as usize, work: budget, unit };
    let progress = &|searched| watcher.progress(&stage, searched as usize);
    let should_stop = &|| watcher.is_cancelled();
    let memory = for_tables(memory);
    let solver = Solver { budget, memory, progress, should_stop, ..Solver::default() };
    let found = match threads {
        0 | 1 => search(&solver),
        _ => thread_pool(threads)
            .map_err(from_exec)?
            .install(|| search(&Solver { threads: &PoolThreads, ..solver })),
    };
    if watcher.is_cancelled() { Err(from_exec(hiptrix_exec::Error::Stopped)) } else { Ok(found) }
}
