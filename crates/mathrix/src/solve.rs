//! Solving by playing backward, which needs no search unless the deal cannot be won.

use hiptrix_core::Game;
use hiptrix_core::solver::{Finding, Solver};
use hiptrix_notation::{Cell, listed};

use crate::fewest::Fewest;
use crate::{Mathrix, Take};

/// What the search for the fewest coins keeps for each position, with room to grow.
const BYTES_PER_POSITION: u64 = 40;

pub(crate) fn by_regrowth(game: &Mathrix, solver: &Solver) -> Finding<Take> {
    let finishes = game.finishes();
    let fewest = match finishes {
        0 => game.fewest(solver.budget.min(solver.memory / BYTES_PER_POSITION)),
        _ => Fewest { coins: 1 << finishes.trailing_zeros(), proven: true, searched: 0 },
    };
    let solution: Option<Vec<Take>> =
        game.walkthrough().map(|won| won.steps.iter().rev().map(|step| step.take).collect());
    Finding {
        solvable: Some(solution.is_some()),
        best: game.pieces(fewest.coins),
        proven: fewest.proven,
        line: solution.unwrap_or_else(|| game.line_to(fewest.coins)),
        reason: why_unsolvable(game),
        searched: fewest.searched,
        finishes: Some(game.board().cells_in(finishes).collect()),
    }
}

fn why_unsolvable(game: &Mathrix) -> Option<String> {
    let (last, missed) = game.nearest_miss().filter(|(_, missed)| !missed.is_empty())?;
    let finish = game.deal().finish;
    let finishes: Vec<Cell> = game.board().cells_in(game.finishes()).collect();
    let mut stuck = game.stuck();
    stuck.retain(|&cell| Some(cell) != finish);
    Some(if !finishes.is_empty() {
        format!("the last coin can only be on {}", listed(&finishes, "or"))
    } else if stuck.len() > usize::from(finish.is_none()) {
        format!("no equation includes {}", listed(&stuck, "or"))
    } else {
        let mut back: Vec<Cell> = game.board().cells_in(game.start()).collect();
        back.retain(|cell| *cell != last && !missed.contains(cell));
        let stall = match back.len() {
            0 => "no equation brings back a second coin".to_owned(),
            few if few < missed.len() => format!("it brings back only {}", listed(&back, "and")),
            _ => format!("no equation brings back {}", listed(&missed, "or")),
        };
        let which = if finish.is_some() { "" } else { "every cell; it gets furthest from " };
        format!("playing backward stalls from {which}{last}, where {stall}")
    })
}
