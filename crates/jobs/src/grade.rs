//! A puzzle's grade, and the exact facts that go with it.

use hiptrix_core::solver::DEFAULT_BUDGET;
use hiptrix_play::{Facts, Grading, Puzzle};

use crate::count::{CountOptions, CountRequest};
use crate::solve::{for_tables, with_solver};
use crate::{Error, Request, RunOptions};

/// The seconds that the facts of a puzzle are worth, if it is the only one asked about.
pub const SECONDS_ALONE: f64 = 60.0;
/// The same, if it is one of a list.
pub const SECONDS_IN_A_LIST: f64 = 2.0;

/// Gives `None` if the puzzle cannot be solved.
pub fn grade(puzzle: &Puzzle, run: &RunOptions) -> Result<Option<Grading>, Error> {
    Ok(with_solver(DEFAULT_BUDGET, run, |solver| puzzle.grade(solver))??)
}

/// The facts of a puzzle that can be solved. One that needs a count is left unknown if that is
/// forecast to take more than `seconds` on one core.
pub fn facts(puzzle: &Puzzle, seconds: f64, run: &RunOptions) -> Result<Facts, Error> {
    let mut facts = puzzle.quick_facts(for_tables(run.memory));
    if facts.solutions.is_some() {
        return Ok(facts);
    }
    // Only a large start of Hip lacks its shortest solution. Its grade was sampled, so it lacks its
    // chance too, which is the first thing to give up if time is short.
    let is_large_hip = facts.shortest.is_none();
    for chance in [true, false].into_iter().filter(|&chance| is_large_hip || !chance) {
        let options = CountOptions { by_length: is_large_hip, chance, ..CountOptions::default() };
        let request = CountRequest::new(puzzle, puzzle.options(), options, !is_large_hip)?;
        let job = request.prepare(run)?;
        let needs = job.needs();
        if needs.seconds > seconds || run.check_room(needs).is_err() {
            continue;
        }
        let counted = request.shortcut(run)?.map_or_else(|| run.run_prepared(job, needs), Ok)?;
        let totals = counted.totals;
        let lengths = totals.full().and_then(|count| count.lengths.as_deref()).unwrap_or_default();
        facts.solutions = Some(totals.solutions());
        facts.shortest = facts.shortest.or(lengths.first().map(|length| length.moves));
        facts.chance = totals.full().and_then(|count| count.chance);
        break;
    }
    Ok(facts)
}
