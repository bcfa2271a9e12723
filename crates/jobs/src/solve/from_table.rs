//! Solving Hip from a solved table.

use std::path::Path;

use hiptrix_core::solver::Finding;
use hiptrix_core::{Game, Playable};
use hiptrix_hip::Hip;
use hiptrix_notation::Step;
use hiptrix_play::{Solution, solution_of};

use crate::Error;
use crate::census::{SolvedTable, TableError};

/// Gives `None` if the start has more pieces than the table goes up to.
pub(super) fn look_up(game: &Hip, path: &Path) -> Result<Option<Solution>, Error> {
    let explain = |error: TableError| error.of_file(path);
    let table = SolvedTable::open_for(game.board().outline(), path)?;
    if game.pieces(game.start()) > table.most_pieces() {
        return Ok(None);
    }
    let best = table.best(game.start()).map_err(explain)?;
    let line = first_line(game, &table, best.max(game.goal())).map_err(explain)?;
    let solvable = best <= game.goal();
    let reason = (!solvable).then(|| {
        game.impossibility().unwrap_or_else(|| "the table has every line of play".to_owned())
    });
    Ok(Some(solution_of(game, Finding { reason, ..Finding::proven(solvable, best, line) })))
}

/// The first game, in the solver's order of moves, that ends with `most` pieces or fewer.
fn first_line(game: &Hip, table: &SolvedTable, most: u8) -> Result<Vec<Step>, TableError> {
    let mut position = game.start();
    let mut line = Vec::new();
    'game: loop {
        for (step, after) in game.legal(position) {
            if table.best(after)? <= most {
                line.push(step);
                position = after;
                continue 'game;
            }
        }
        return Ok(line);
    }
}
