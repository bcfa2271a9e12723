use std::path::PathBuf;

use hiptrix_jobs::Engine;
use hiptrix_jobs::count::Extras;

/// What to count, and with what. Only the first three fields change the result.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CountOptions {
    /// Also count the winning positions, by a backward sweep that confirms the solutions.
    pub winning: bool,
    /// Also count the solutions after each first move.
    pub by_move: bool,
    /// Also list each class of goal position.
    pub endings: bool,
    /// The default is one per core.
    pub threads: usize,
    /// The cap on memory in bytes, past which data goes to disk. The default is 1 GiB.
    pub memory: u64,
    /// A directory, or a URL of the form `s3://BUCKET/PREFIX`, in which to keep progress, so that the same count can resume.
    pub store: Option<PathBuf>,
    /// Use no vector instructions.
    pub portable: bool,
}

impl Default for CountOptions {
    fn default() -> Self {
        let Engine { threads, memory, store, portable } = Engine::default();
        Self { winning: false, by_move: false, endings: false, threads, memory, store, portable }
    }
}

impl CountOptions {
    pub(crate) fn extras(&self) -> Extras {
        Extras { winning: self.winning, by_move: self.by_move, endings: self.endings }
    }

    pub(crate) fn engine(&self) -> Engine {
        Engine {
            threads: self.threads,
            memory: self.memory,
            store: self.store.clone(),
            portable: self.portable,
        }
    }
}
