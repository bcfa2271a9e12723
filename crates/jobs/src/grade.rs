//! A puzzle's grade, and the exact facts that go with it.

use hiptrix_exec::Watcher;
use hiptrix_exec::local::check_cap;
use hiptrix_play::{Error, Facts, Grading, Puzzle};

use crate::count::{Extras, Question, prepare};
use crate::solve::{SolveOptions, for_tables, with_solver};
use crate::{Engine, from_exec};

/// The time that one puzzle's facts are worth if it is asked about by name, and as one of a list.
pub const SECONDS_ALONE: f64 = 60.0;
pub const SECONDS_IN_A_LIST: f64 = 2.0;

/// Gives `None` if the puzzle cannot be solved.
pub fn grade(
    puzzle: &Puzzle,
    engine: &Engine,
    watcher: &dyn Watcher,
) -> Result<Option<Grading>, Error> {
    let Engine { threads, memory, .. } = *engine;
    check_cap(memory).map_err(from_exec)?;
    let options = SolveOptions { threads, memory, ..SolveOptions::default() };
    with_solver(&options, watcher, |solver| puzzle.grade(solver))?
}

/// The facts of a puzzle that can be solved. One that needs a count is left unknown if that is
/// forecast to take more than `seconds` on one core.
pub fn facts(
    puzzle: &Puzzle,
    seconds: f64,
    engine: &Engine,
    watcher: &dyn Watcher,
) -> Result<Facts, Error> {
    let mut facts = puzzle.quick_facts(for_tables(engine.memory));
    let question = match facts {
        Facts { solutions: Some(_), .. } => return Ok(facts),
        Facts { shortest: Some(_), .. } => Question::SolutionsOnly,
        _ => Question::Full(Extras { by_length: true, ..Extras::default() }),
    };
    let count = prepare(puzzle, question, engine);
    let needs = count.needs();
    if needs.seconds <= seconds && engine.check_room(needs).is_ok() {
        let totals = count.run(watcher)?.totals;
        let lengths = totals.full().and_then(|count| count.lengths.as_deref()).unwrap_or_default();
        facts.solutions = Some(totals.solutions());
        facts.shortest = facts.shortest.or(lengths.first().map(|length| length.moves));
    }
    Ok(facts)
}
