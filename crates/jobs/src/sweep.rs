//! Puts a game on the sharded count, here or for a cluster.

use std::ops::Deref;
use std::sync::Arc;

use hiptrix_games::Game;
use hiptrix_search::count::{Count, Outcome};
use hiptrix_search::{AnyJob, Watcher, erase};

use crate::count::present;
use crate::variant::Variant;
use crate::{CountOptions, CountRequest, Error, document};

/// Counts in this process. `name` tells the game from every other.
pub(crate) fn sweep(
    game: &impl Game,
    name: &str,
    options: &CountOptions,
    watcher: &dyn Watcher,
) -> Result<Outcome, Error> {
    options.engine().run(&Count::new(game, name, options.wanted(), options.kernel()), watcher)
}

pub(crate) fn job<V: Variant>(variant: Arc<V>, request: CountRequest) -> Box<dyn AnyJob> {
    let CountRequest { puzzle, options, solutions_only } = request;
    let job =
        Count::new(GameOf(variant.clone()), &variant.name(), options.wanted(), options.kernel());
    erase(job, move |outcome| match solutions_only {
        true => document::of_solutions(&puzzle, outcome.solutions).to_string(),
        false => document::of_count(&puzzle, &present(&*variant, &options, &outcome)).to_string(),
    })
}

/// Keeps a variant alive for a job that uses its game.
pub(crate) struct GameOf<V>(pub Arc<V>);

impl<V: Variant> Deref for GameOf<V> {
    type Target = V::Game;

    fn deref(&self) -> &V::Game {
        self.0.game()
    }
}
