//! Where everything goes on a page.

mod answers;
pub mod booklet;
mod card;
mod cover;
mod heading;
mod image;
mod puzzles;
mod rules;
mod sheet;
pub mod worksheet;

use hiptrix_play::{GameKind, Start};

use crate::{Brand, Item};

/// Gives the first start of each game that the items have.
fn first_starts(items: &[Item]) -> Vec<&Start> {
    let first_of = |game| items.iter().map(|item| &item.start).find(|start| start.game() == game);
    GameKind::DAILY.iter().copied().filter_map(first_of).collect()
}

/// Such as "Hip Solitaire and The Mathrix".
pub fn game_names(items: &[Item], brand: &Brand) -> String {
    match first_starts(items)[..] {
        [only] => brand.game_name(only.game()),
        _ => brand.words.say("print-both-games"),
    }
}
