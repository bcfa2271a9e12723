//! The sure way: sweep every position for the lengths of its solutions, and then read the lines off.

use hiptrix_core::{Game, Kernel};
use hiptrix_exec::{Job, Needs, Result};

use super::{Extreme, moves_in_order};
use crate::count::length_sets::{LengthSets, LookUp, WANTED};
use crate::count::{LayerTotals, forecast};

pub struct Swept<Move> {
    pub lines: Vec<Vec<Move>>,
    /// The fewest pieces that any game ends with.
    pub best: u8,
    pub positions: u64,
}

/// Makes the job that finds the first `limit` solutions: of an extreme length, or else of any.
pub fn sweep<G: Game>(
    game: &G,
    extreme: Option<Extreme>,
    limit: usize,
    kernel: Kernel,
) -> impl Job<Output = Swept<G::Move>> {
    LengthSets::new(game, kernel, move |layers: &[LayerTotals], look_up: &LookUp| {
        Ok(Swept {
            lines: read_off(game, extreme, limit, look_up)?,
            best: layers.last().map_or(0, |layer| layer.pieces),
            positions: layers.iter().map(|layer| layer.positions).sum(),
        })
    })
}

pub fn sweep_needs(game: &impl Game, kernel: Kernel) -> Needs {
    forecast::needs(game, WANTED, kernel)
}

/// The beginning of at least one wanted solution.
struct Opening<G: Game> {
    moves: Vec<G::Move>,
    position: G::Position,
}

/// Lengthens all the openings together, as one look-up may read whole layers. Each opening leads to
/// a solution, so the first `limit` openings hold the first `limit` solutions.
fn read_off<G: Game>(
    game: &G,
    extreme: Option<Extreme>,
    limit: usize,
    look_up: &LookUp,
) -> Result<Vec<Vec<G::Move>>> {
    let lengths = look_up(&[game.key(game.start())])?[0];
    if lengths == 0 {
        return Ok(Vec::new());
    }
    let wanted = match extreme {
        Some(Extreme::Shortest) => 1 << lengths.trailing_zeros(),
        Some(Extreme::Longest) => 1 << lengths.ilog2(),
        None => lengths,
    };
    let mut openings = vec![Opening::<G> { moves: Vec::new(), position: game.start() }];
    for played in 1..=wanted.ilog2() {
        let choices: Vec<_> =
            openings.iter().map(|opening| moves_in_order(game, opening.position)).collect();
        let keys: Vec<_> = choices.iter().flatten().map(|&(_, after)| game.key(after)).collect();
        let mut is_wanted = look_up(&keys)?.into_iter().map(|left| left << played & wanted != 0);
        let mut longer = Vec::new();
        for (opening, choices) in openings.into_iter().zip(choices) {
            if choices.is_empty() {
                longer.push(opening);
                continue;
            }
            for ((next, position), _) in
                choices.into_iter().zip(&mut is_wanted).filter(|&(_, is)| is)
            {
                longer.push(Opening { moves: [&opening.moves[..], &[next]].concat(), position });
            }
            if longer.len() >= limit {
                break;
            }
        }
        longer.truncate(limit);
        openings = longer;
    }
    Ok(openings.into_iter().map(|opening| opening.moves).collect())
}
