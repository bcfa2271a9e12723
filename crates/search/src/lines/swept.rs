//! The sure way: sweep every position for the lengths of its solutions, and then read the lines off.

use std::sync::OnceLock;

use hiptrix_core::{Game, Kernel};
use hiptrix_exec::{Needs, Result};

use super::{Extreme, Lines, moves_in_order};
use crate::count::forecast::Forecast;
use crate::count::{LayeredCount, LookUp, Outcome, Wanted};

const WANTED: Wanted =
    Wanted { backward_sweep: true, length_sweep: false, endings: false, chance: false };

/// Finds the first `limit` solutions: of an extreme length, or else of any. `run` must run the count
/// that it is given with no lasting store, as that count has no identity of its own.
pub fn sweep<G: Game, E>(
    game: &G,
    extreme: Option<Extreme>,
    limit: usize,
    kernel: Kernel,
    run: impl FnOnce(LayeredCount) -> Result<Outcome, E>,
) -> Result<(Lines<G>, Outcome), E> {
    let lines = OnceLock::new();
    let read_lengths =
        |look_up: &LookUp| read_off(game, extreme, limit, look_up).map(|all| _ = lines.set(all));
    let mut count = LayeredCount::new(game, "solutions".to_owned(), WANTED, kernel);
    count.read_lengths = Some(&read_lengths);
    let outcome = run(count)?;
    Ok((lines.into_inner().expect("the count has finished"), outcome))
}

/// Foresees what [`sweep`] needs.
pub fn sweep_needs(game: &impl Game, kernel: Kernel) -> Needs {
    Forecast::sampled(&game, kernel).needs(WANTED)
}

/// An *opening* is the first moves of a wanted solution, with the position after them. This lengthens
/// all openings together, as one look-up may read whole layers. Each leads to a solution, so the first
/// `limit` openings hold the first `limit` solutions.
fn read_off<G: Game>(
    game: &G,
    extreme: Option<Extreme>,
    limit: usize,
    look_up: &LookUp,
) -> Result<Lines<G>> {
    let lengths = look_up(&[game.key(game.start())])?[0];
    if lengths == 0 {
        return Ok(Vec::new());
    }
    let wanted = match extreme {
        Some(Extreme::Shortest) => 1 << lengths.trailing_zeros(),
        Some(Extreme::Longest) => 1 << lengths.ilog2(),
        None => lengths,
    };
    let mut openings = vec![(Vec::new(), game.start())];
    for played in 1..=wanted.ilog2() {
        let choices = Vec::from_iter(openings.iter().map(|&(_, end)| moves_in_order(game, end)));
        let keys: Vec<_> = choices.iter().flatten().map(|&(_, after)| game.key(after)).collect();
        let mut is_wanted = look_up(&keys)?.into_iter().map(|left| left << played & wanted != 0);
        let mut longer = Vec::new();
        for ((moves, end), choices) in openings.into_iter().zip(choices) {
            if choices.is_empty() {
                longer.push((moves, end));
                continue;
            }
            let chosen = choices.into_iter().zip(&mut is_wanted).filter(|&(_, is)| is);
            longer.extend(chosen.map(|((next, after), _)| ([&moves[..], &[next]].concat(), after)));
            if longer.len() >= limit {
                break;
            }
        }
        longer.truncate(limit);
        openings = longer;
    }
    Ok(openings.into_iter().map(|(moves, _)| moves).collect())
}
