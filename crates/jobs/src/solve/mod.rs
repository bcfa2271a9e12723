//! Solving and grading with all that a machine has beyond a browser: its cores, and solved tables.

mod from_table;

use std::path::PathBuf;

use hiptrix_core::solver::{Chore, DEFAULT_BUDGET, DEFAULT_MEMORY};
use hiptrix_exec::local::{check_cap, thread_pool};
use hiptrix_play::{Error, Grading, Puzzle, Solution, Solver, Threads, bad_input};
use rayon::prelude::*;

use crate::count::solutions_if_quick;
use crate::{all_cores, from_exec};

/// Bounds on a search.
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
}

impl Default for SolveOptions {
    fn default() -> Self {
        Self { budget: DEFAULT_BUDGET, threads: all_cores(), memory: DEFAULT_MEMORY, table: None }
    }
}

/// Lends the solver the threads of the rayon pool that it is called in. By default that has one per core.
pub struct PoolThreads;

impl Threads for PoolThreads {
    fn run_all(&self, chores: Vec<Chore<'_>>) {
        chores.into_par_iter().for_each(|chore| chore());
    }
}

/// Solves a puzzle, and now and then calls `progress` with the number of positions searched.
pub fn solve(
    puzzle: &Puzzle,
    options: &SolveOptions,
    progress: &(dyn Fn(u64) + Sync),
) -> Result<Solution, Error> {
    if let Some(path) = &options.table {
        let Puzzle::Hip(game) = puzzle else { return Err(bad_input("only Hip has solved tables")) };
        if let Some(solution) = from_table::look_up(game, path)? {
            return Ok(solution);
        }
    }
    check_cap(options.memory).map_err(from_exec)?;
    let solver =
        Solver { budget: options.budget, memory: options.memory, threads: &PoolThreads, progress };
    let pool = thread_pool(options.threads.max(1)).map_err(from_exec)?;
    Ok(pool.install(|| puzzle.solve(&solver)))
}

/// Grades a puzzle on all cores, or gives `None` if it cannot be solved.
pub fn grade(puzzle: &Puzzle) -> Result<Option<Grading>, Error> {
    // Hip's grader counts the solutions itself, as it surveys every game.
    let solutions =
        if let Puzzle::Mathrix(game) = puzzle { solutions_if_quick(game)? } else { None };
    let solver = Solver { threads: &PoolThreads, ..Solver::default() };
    let pool = thread_pool(all_cores()).map_err(from_exec)?;
    pool.install(|| puzzle.grade(&solver, solutions))
}
