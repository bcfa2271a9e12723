//! Solving Hip from a solved table.

use std::path::Path;

use hiptrix_census::hip::table::{self, Table};
use hiptrix_games::Game;
use hiptrix_games::hip::Hip;
use hiptrix_search::solve::Line;

use super::hip::describe;
use crate::error::bad_input;
use crate::solve::replay;
use crate::variant::Variant;
use crate::{Error, ErrorKind, Solution};

pub(super) fn look_up(game: &Hip, path: &Path) -> Result<Option<Solution>, Error> {
    let explain = |error| {
        let is_damaged = matches!(error, table::Error::Damaged(_));
        let kind = if is_damaged { ErrorKind::Failure } else { ErrorKind::BadInput };
        Error::new(kind, format!("the table {} {error}", path.display()))
    };
    let table = Table::open(path).map_err(explain)?;
    let (solved, asked) = (table.space().game.board().outline(), game.board().outline());
    if solved != asked {
        let path = path.display();
        return Err(bad_input(format!(
            "the table {path} is for {solved}, but this board is {asked}"
        )));
    }
    if game.pieces(game.start()) > table.most_pieces() {
        return Ok(None);
    }
    let best = table.best(game.start()).map_err(explain)?;
    let (line, _) =
        replay(game, describe, &first_line(game, &table, best.max(game.goal())).map_err(explain)?);
    let solvable = best <= game.goal();
    let reason = (!solvable).then(|| {
        game.impossibility().unwrap_or_else(|| "the table has every line of play".to_owned())
    });
    Ok(Some(Solution {
        solvable: Some(solvable),
        best,
        proven: true,
        line,
        reason,
        searched: 0,
        finishes: None,
    }))
}

/// The first game, in the solver's order of moves, that ends with `most` pieces or fewer.
fn first_line(
    game: &Hip,
    table: &Table,
    most: u8,
) -> Result<Line<<Hip as Game>::Move>, table::Error> {
    let (mut position, mut moves) = (game.start(), Vec::new());
    'game: loop {
        for (step, after) in game.legal(position) {
            if table.best(after)? <= most {
                moves.push(step);
                position = after;
                continue 'game;
            }
        }
        return Ok(Line { moves, remaining: game.pieces(position) });
    }
}
