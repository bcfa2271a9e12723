//! Puzzles that need no date.

use axum::Json;
use axum::extract::{Path, State};
use axum::response::IntoResponse;
use hiptrix_play::{Error, GameOptions, Puzzle, RuleSet, Start, solvable_deal};
use hiptrix_print::{board_png, board_svg};

use super::{NO_SUCH_GAME, game_named};
use crate::Entry;
use crate::reply::{NO_STORE, Reply, changing, internal, lasting, not_found, to_json};
use crate::routes::Shared;

pub(super) fn start_of(puzzle: Result<Puzzle, Error>) -> Result<Start, Error> {
    Ok(puzzle?.as_start().expect("the site's games and goals all have ids"))
}

fn start_with(id: &str) -> Reply<Start> {
    start_of(Puzzle::from_id(id)).map_err(not_found)
}

/// The reply changes if the puzzle is released later, as it then gains a date and a grade.
pub(super) async fn by_id(State(site): Shared, Path(id): Path<String>) -> Reply {
    let (catalogue, now) = site.calendar.look();
    Ok(changing("json", to_json(&catalogue.entry_of(start_with(&id)?, now))))
}

pub(super) async fn board(State(site): Shared, Path(id): Path<String>) -> Reply {
    Ok(lasting("svg", board_svg(&start_with(&id)?, &site.player.brand)))
}

pub(super) async fn preview(State(site): Shared, Path(id): Path<String>) -> Reply {
    let start = start_with(&id)?;
    let brand = site.player.brand.clone();
    site.judges.run(move || Ok(lasting("png", board_png(&start, &brand)))).await
}

pub(super) async fn original(Path(game): Path<String>) -> Reply {
    let game = game_named(&game).ok_or_else(|| not_found(NO_SUCH_GAME))?;
    let start = start_of(Puzzle::new(game, None, &GameOptions::default())).map_err(internal)?;
    Ok(lasting("json", to_json(&Entry::from(start))))
}

pub(super) async fn shuffle() -> Reply {
    let deal = solvable_deal(getrandom::u64().map_err(internal)?, RuleSet::Classic);
    Ok((NO_STORE, Json(Entry::from(deal))).into_response())
}
