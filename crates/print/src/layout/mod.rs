//! Where everything goes on a page.

mod answers;
pub mod book;
pub mod booklet;
mod card;
pub mod class;
mod cover;
mod handout;
mod heading;
mod image;
mod puzzles;
mod rules;
mod sheet;
pub mod worksheet;

use hiptrix_notation::Cell;
use hiptrix_play::{Frame, GameKind, Grade, Puzzle, Start, Symbol};

use crate::{Brand, Error, Item};

impl Item {
    /// Pictures each move of its line, and then the end.
    fn frames(&self) -> Result<Vec<Frame>, Error> {
        Puzzle::from_start(&self.start)
            .and_then(|puzzle| puzzle.frames(&self.line.join("\n")))
            .map_err(|cause| Error::BadLine { start: self.start.clone(), cause: cause.into() })
    }

    /// A beginner is told a coin that can be the last, and so cannot plan in vain.
    fn given_coin(&self) -> Option<Cell> {
        if self.grade != Some(Grade::Easy) || self.start.game() != GameKind::Mathrix {
            return None;
        }
        let end = self.frames().ok()?.pop()?;
        let mut coins = end.cells.cells().filter(|&(_, symbol)| symbol != Symbol::Empty);
        coins.next().filter(|_| coins.next().is_none()).map(|(cell, _)| cell)
    }
}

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
