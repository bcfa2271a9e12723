use std::path::PathBuf;

use hiptrix_jobs::count::Extras;

use crate::{Monitor, RunOptions};

/// What to count, and with what. Only the first four fields change the result.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CountOptions {
    /// Also count the winning positions, by a backward sweep that confirms the solutions.
    pub winning: bool,
    /// Also count the solutions after each first move.
    pub by_move: bool,
    /// Also count the solutions of each length.
    pub by_length: bool,
    /// Also list each class of goal position.
    pub endings: bool,
    /// The default is one per core.
    pub threads: usize,
    /// The cap on memory in bytes, past which data goes to disk. The default is 1 GiB.
    pub memory: u64,
    /// A directory, or a URL of the form `s3://BUCKET/PREFIX`, in which to keep progress, so that the same count can resume.
    pub store: Option<PathBuf>,
    /// Use no optional vector instructions.
    pub portable: bool,
    /// Hears of progress, and can cancel.
    pub monitor: Option<Monitor>,
}

impl Default for CountOptions {
    fn default() -> Self {
        let RunOptions { threads, memory, store, portable, monitor } = RunOptions::default();
        Self {
            winning: false,
            by_move: false,
            by_length: false,
            endings: false,
            threads,
            memory,
            store,
            portable,
            monitor,
        }
    }
}

impl CountOptions {
    pub(crate) fn extras(&self) -> Extras {
        let Self { winning, by_move, by_length, endings, .. } = *self;
        Extras { winning, by_move, by_length, endings }
    }

    pub(crate) fn run_options(&self) -> RunOptions {
        let Self { threads, memory, store, portable, monitor, .. } = self.clone();
        RunOptions { threads, memory, store, portable, monitor }
    }
}
