//! The shortest solution, the longest, and lists of solutions.

use bytesize::ByteSize;
use hiptrix_core::solver::Finding;
use hiptrix_core::{Game, Playable};
use hiptrix_exec::Watcher;
use hiptrix_exec::local::LEAST_MEMORY;
use hiptrix_notation::grouped;
use hiptrix_play::{Error, Solution, bad_input, notation_of, solution_of};
use hiptrix_search::lines::{Swept, depth_first, sweep, sweep_needs};

use super::{SolveOptions, with_solver};
use crate::Engine;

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
    watcher: &dyn Watcher,
) -> Result<Solution, Error> {
    let room = (options.memory / MEMORY_PER_LINES / BYTES_PER_LINE) as usize;
    // One line more than is listed shows whether the list is complete.
    let limit = options.list.map_or(1, |limit| limit.min(room) + 1);
    let extreme = options.length.filter(|_| !game.removes_one_piece_a_move());
    let quick = match extreme {
        Some(_) if !game.is_hopeless(game.start()) => None,
        _ if options.list.is_none() => Some(Vec::new()),
        _ => quick_search(game, limit, options.memory),
    };
    let any_solution = || with_solver(options, watcher, |solver| game.solve(solver));
    let (finding, mut lines) = match quick {
        Some(lines) => (any_solution()?, lines),
        None => {
            let memory = options.memory - options.list.map_or(0, |_| limit as u64 * BYTES_PER_LINE);
            let engine = Engine {
                threads: options.threads,
                memory: memory.max(LEAST_MEMORY),
                ..Engine::default()
            };
            engine.check_room(sweep_needs(game, engine.kernel()))?;
            let swept = engine.run(&sweep(game, extreme, limit, engine.kernel()), watcher)?;
            (first_of(&swept).map_or_else(any_solution, Ok)?, swept.lines)
        }
    };
    let Some(asked) = options.list else { return Ok(solution_of(game, finding)) };
    if asked > room && lines.len() > room {
        return Err(bad_input(format!(
            "there are more than {} solutions, and {} of memory holds no more: lower --limit, or raise --memory",
            grouped(room as u64),
            ByteSize(options.memory),
        )));
    }
    let mut solution = solution_of(game, settled(finding, &lines));
    solution.complete = Some(lines.len() <= asked);
    lines.truncate(asked);
    solution.lines = Some(lines.iter().map(|line| notation_of(game, line)).collect());
    Ok(solution)
}

/// Gives up once it has used a fair part of the time that the sweep would take.
fn quick_search<G: Game>(game: &G, limit: usize, memory: u64) -> Option<Vec<Vec<G::Move>>> {
    depth_first(game, limit, FEW_DEAD).or_else(|| {
        let seconds = sweep_needs(game, Engine::default().kernel()).seconds;
        let most_dead = ((seconds * DEAD_PER_SECOND) as u64).min(memory / BYTES_PER_DEAD);
        depth_first(game, limit, most_dead as usize)
    })
}

fn first_of<Move: Clone>(swept: &Swept<Move>) -> Option<Finding<Move>> {
    Some(Finding {
        solvable: Some(true),
        best: swept.best,
        proven: true,
        line: swept.lines.first()?.clone(),
        reason: None,
        searched: swept.positions,
        finishes: None,
    })
}

/// A list of solutions settles what a solver whose budget ran out left open.
fn settled<Move: Clone>(finding: Finding<Move>, lines: &[Vec<Move>]) -> Finding<Move> {
    match (finding.solvable, lines.first()) {
        (Some(_), _) => finding,
        (None, Some(line)) => Finding { solvable: Some(true), line: line.clone(), ..finding },
        (None, None) => {
            let reason = Some("every line of play has been tried".to_owned());
            Finding { solvable: Some(false), reason, ..finding }
        }
    }
}
