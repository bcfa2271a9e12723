//! Puts a game on the sharded engine, here or for a cluster.

use std::ops::Deref;
use std::sync::Arc;

use hiptrix_games::Game;
use hiptrix_search::count::{Count, Outcome};
use hiptrix_search::local::{self, Resources};
use hiptrix_search::{self as search, AnyJob, Watcher, erase};
use hiptrix_storage::{Folder, Location};

use crate::count::present;
use crate::error::from_search;
use crate::variant::Variant;
use crate::{CountOptions, CountRequest, Error, ErrorKind, document};

/// Counts in this process. `name` tells the game from every other.
pub(crate) fn sweep(
    game: &impl Game,
    name: &str,
    options: &CountOptions,
    watcher: &dyn Watcher,
) -> Result<Outcome, Error> {
    let job = Count::new(game, name, options.wanted(), options.kernel());
    let CountOptions { memory, threads, .. } = *options;
    let run = || match options.store.as_ref().map(Location::new).transpose()? {
        None => local::run(&job, Resources::within(memory, threads)?, None, watcher),
        Some(Location::Directory(path)) => {
            local::run(&job, Resources::within(memory, threads)?, Some(&path), watcher)
        }
        Some(remote) => {
            let folder = Folder::open(&remote)?;
            local::resume(
                &job,
                Resources::for_shared_store(memory, threads)?,
                &folder,
                &folder,
                watcher,
            )
        }
    };
    run().map_err(|error| {
        let advice = match (&error, &options.store) {
            (search::Error::Io { .. }, Some(_)) => {
                "once that is mended, the same command resumes".to_owned()
            }
            (search::Error::Damaged { .. }, Some(store)) => {
                format!(
                    "restore the files in {} from a copy, or start again with a new directory",
                    store.display()
                )
            }
            _ => return from_search(error),
        };
        Error::new(ErrorKind::Failure, format!("{error}; {advice}"))
    })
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
