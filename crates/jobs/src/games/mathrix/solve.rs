//! Solving by playing backward, and putting the result into words.

use hiptrix_equation::Finder;
use hiptrix_games::Game;
use hiptrix_games::mathrix::{Fewest, Take};
use hiptrix_notation::{Cell, Removal, coin_symbol};

use super::Deal;
use crate::games::list;
use crate::{Solution, SolveOptions, Turn};

/// What the search for the fewest coins keeps for each position, with room to grow.
const BYTES_PER_POSITION: u64 = 40;

pub(super) fn solve(deal: &Deal, options: &SolveOptions) -> Solution {
    let finishes = deal.finishes();
    let fewest = match finishes {
        0 => deal.fewest(options.budget.min(options.memory / BYTES_PER_POSITION)),
        _ => Fewest { coins: 1 << finishes.trailing_zeros(), proven: true, searched: 0 },
    };
    let solution = deal.simplest_solution();
    Solution {
        solvable: Some(solution.is_some()),
        best: deal.pieces(fewest.coins),
        proven: fewest.proven,
        line: turns(deal, &solution.unwrap_or_else(|| deal.line_to(fewest.coins))),
        reason: impossibility(deal),
        searched: fewest.searched,
        finishes: Some(deal.board().cells_in(finishes).map(|cell| cell.to_string()).collect()),
    }
}

fn turns(deal: &Deal, line: &[Take]) -> Vec<Turn> {
    let (mut finder, mut coins) = (Finder::new(deal.rules), deal.start());
    let turn = |&take: &Take| {
        let Take(cell) = take;
        let string = deal.simplest(coins, take).expect("the line is legal");
        let (equation, _) =
            finder.simplest(&string.coins).expect("the table comes from the finder");
        let cells: Vec<Cell> = deal.board().cells_in(string.cells).collect();
        coins = deal.play(coins, take).expect("the line is legal");
        Turn {
            notation: Removal { equation: Some(equation.to_string()), cell }.to_string(),
            removed: vec![cell.to_string()],
            explanation: format!("the string {} to {}", cells[0], cells[cells.len() - 1]),
            remaining: deal.pieces(coins),
            diagram: deal
                .grid(coins)
                .diagram(|other, coin| if other == cell { '*' } else { coin_symbol(coin) }),
        }
    };
    line.iter().map(turn).collect()
}

fn impossibility(deal: &Deal) -> Option<String> {
    let (last, missed) = deal.nearest_miss().filter(|(_, missed)| !missed.is_empty())?;
    let finishes: Vec<Cell> = deal.board().cells_in(deal.finishes()).collect();
    let mut stuck = deal.stuck();
    stuck.retain(|&cell| Some(cell) != deal.finish());
    Some(if !finishes.is_empty() {
        format!("the last coin can only be on {}", list(&finishes, "or"))
    } else if stuck.len() > usize::from(deal.finish().is_none()) {
        format!("no equation includes {}", list(&stuck, "or"))
    } else {
        let mut back: Vec<Cell> = deal.board().cells_in(deal.start()).collect();
        back.retain(|cell| *cell != last && !missed.contains(cell));
        let stall = match back.len() {
            0 => "no equation brings back a second coin".to_owned(),
            few if few < missed.len() => format!("it brings back only {}", list(&back, "and")),
            _ => format!("no equation brings back {}", list(&missed, "or")),
        };
        let which = if deal.finish().is_some() { "" } else { "every cell; it gets furthest from " };
        format!("playing backward stalls from {which}{last}, where {stall}")
    })
}
