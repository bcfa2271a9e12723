//! Divides the threads, the memory and the disk between the positions in hand.

use std::sync::RwLock;

use hiptrix_exec::local::{LEAST_MEMORY, check_cap};
use hiptrix_jobs::RunOptions;

use crate::error::Error;

pub struct Sharing {
    whole: RunOptions,
    /// The room on disk, as it was before any work took a part of it.
    disk: u64,
    /// So many positions are worked on side by side.
    pub at_once: usize,
    /// Work on a share takes this to read, and work on the whole takes it to write.
    turn: RwLock<()>,
}

impl Sharing {
    pub fn new(whole: RunOptions, positions: usize) -> Result<Self, Error> {
        check_cap(whole.memory)?;
        let at_once = whole.threads.min(positions).min((whole.memory / LEAST_MEMORY) as usize);
        Ok(Self { disk: whole.disk_room(), whole, at_once, turn: RwLock::new(()) })
    }

    /// Runs `work` beside the others. If a share does not give a result that `is_final`, it runs
    /// again alone, so that no answer depends on the number of threads.
    pub fn run<T>(
        &self,
        work: impl Fn(&RunOptions) -> Result<T, Error>,
        is_final: impl Fn(&T) -> bool,
    ) -> Result<T, Error> {
        let threads = self.whole.threads / self.at_once;
        let memory = self.whole.memory / self.at_once as u64;
        let disk =
            if self.at_once > 1 { Some(self.disk / self.at_once as u64) } else { self.whole.disk };
        let share = RunOptions { threads, memory, disk, ..self.whole.clone() };
        let first_try = {
            let _turn = self.turn.read().expect("not poisoned");
            work(&share)
        };
        if self.at_once == 1 || first_try.as_ref().is_ok_and(is_final) {
            return first_try;
        }
        let _turn = self.turn.write().expect("not poisoned");
        work(&self.whole)
    }
}
