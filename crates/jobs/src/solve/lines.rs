//! The shortest solution, the longest, and lists of solutions.

use hiptrix_core::solver::Finding;
use hiptrix_core::{Game, Playable};
use hiptrix_exec::local::LEAST_MEMORY;
use hiptrix_play::{Solution, notation_of, solution_of};
use hiptrix_search::count::Outcome;
use hiptrix_search::lines::{Lines, depth_first, sweep, sweep_needs};

use super::{SolveOptions, for_tables, with_solver};
use crate::{Error, RunOptions};

/// A listed line takes about this much, with its words, its JSON, and its moves while they are tried.
const BYTES_PER_LINE: u64 = 4 << 10;
/// The lines may take one part in so many of the memory, and the sweep has the rest.
const MEMORY_PER_LINES: u64 = 4;
/// So few dead positions take less time than an estimate of the sweep.
const FEW_DEAD: usize = 500;
/// For each second that the sweep would take on one core, a quick search may meet so many.
const DEAD_PER_SECOND: f64 = 100_000.0;
const BYTES_PER_DEAD: u64 = 64;

/// Answers options that ask for more than any one solution.
pub(super) fn solve<G: Playable>(
    game: &G,
    options: &SolveOptions,
    run: &RunOptions,
) -> Result<Solution, Error> {
    let room = (run.memory / MEMORY_PER_LINES / BYTES_PER_LINE) as usize;
    // One line more than is listed shows whether the list is complete.
    let limit = options.list().map_or(1, |limit| limit.min(room) + 1);
    let (finding, mut lines) = search(game, limit, options, run)?;
    let mut solution = solution_of(game, finding);
    let Some(asked) = options.list() else { return Ok(solution) };
    if asked > room && lines.len() > room {
        return Err(Error::TooManyLines { room: room as u64, cap: run.memory });
    }
    solution.complete = Some(lines.len() <= asked);
    lines.truncate(asked);
    solution.lines = Some(lines.iter().map(|line| notation_of(game, line)).collect());
    Ok(solution)
}

/// Finds the first `limit` of the wanted solutions, and what else is known about the game.
fn search<G: Playable>(
    game: &G,
    limit: usize,
    options: &SolveOptions,
    run: &RunOptions,
) -> Result<(Finding<G::Move>, Lines<G>), Error> {
    let by_solver = || with_solver(options.budget, run, |solver| game.solve(solver));
    let lengths_can_differ = !game.removes_one_piece_a_move() && !game.is_hopeless(game.start());
    if options.length().is_some() && lengths_can_differ {
        let (lines, Outcome { layers, .. }) = run_sweep(game, limit, options, run)?;
        let Some(line) = lines.first().cloned() else {
            return Ok((agreeing_with(game, by_solver()?, None), lines));
        };
        let best = layers.last().map_or(0, |layer| layer.pieces);
        let searched = layers.iter().map(|layer| layer.positions).sum();
        return Ok((Finding { searched, ..Finding::proven(true, best, line) }, lines));
    }
    let finding = by_solver()?;
    let lines = match finding.solvable {
        Some(false) => Vec::new(),
        Some(true) if !options.all => vec![finding.line.clone()],
        _ => match quick_search(game, limit, run) {
            Some(lines) => lines,
            None => run_sweep(game, limit, options, run)?.0,
        },
    };
    Ok((agreeing_with(game, finding, lines.first()), lines))
}

fn run_sweep<G: Game>(
    game: &G,
    limit: usize,
    options: &SolveOptions,
    run: &RunOptions,
) -> Result<(Lines<G>, Outcome), Error> {
    let memory = LEAST_MEMORY.max(run.memory - limit as u64 * BYTES_PER_LINE);
    // The sweep has no identity by which a store could know it.
    let run = RunOptions { memory, store: None, ..run.clone() };
    sweep(game, options.length(), limit, run.kernel, |count| {
        run.foresee(count.needs())?;
        run.run_borrowing(&count)
    })
}

/// Gives up once it has used a fair part of the time that the sweep would take.
fn quick_search<G: Game>(game: &G, limit: usize, run: &RunOptions) -> Option<Lines<G>> {
    depth_first(game, limit, FEW_DEAD).or_else(|| {
        let seconds = sweep_needs(game, run.kernel).seconds;
        let most_dead =
            ((seconds * DEAD_PER_SECOND) as u64).min(for_tables(run.memory) / 2 / BYTES_PER_DEAD);
        depth_first(game, limit, most_dead as usize)
    })
}

/// Puts the first solution into a solver's finding, or the fact that there is none. Its budget may
/// have left that open.
fn agreeing_with<G: Playable>(
    game: &G,
    finding: Finding<G::Move>,
    first: Option<&Vec<G::Move>>,
) -> Finding<G::Move> {
    let Some(line) = first else { return Finding { solvable: Some(false), ..finding } };
    let end = game.replay(line).last().map_or(game.start(), |ply| ply.after);
    let best = finding.best.min(game.pieces(end));
    let proven = finding.proven || best == game.fewest_conceivable();
    Finding { solvable: Some(true), best, proven, line: line.clone(), ..finding }
}
