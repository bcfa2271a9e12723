//! Divides the threads and the memory between the positions in hand.

use std::sync::RwLock;

use hiptrix_exec::local::{LEAST_MEMORY, check_cap};
use hiptrix_jobs::from_exec;
use hiptrix_play::Error;

/// What the work on one position may use.
#[derive(Clone, Copy)]
pub struct Share {
    pub threads: usize,
    pub memory: u64,
}

pub struct Sharing {
    whole: Share,
    at_once: usize,
    /// Work on a share takes this to read, and work on the whole takes it to write.
    turn: RwLock<()>,
}

impl Sharing {
    pub fn new(threads: usize, memory: u64, positions: usize) -> Result<Self, Error> {
        check_cap(memory).map_err(from_exec)?;
        let at_once = threads.min(positions).min((memory / LEAST_MEMORY) as usize);
        Ok(Self { whole: Share { threads, memory }, at_once, turn: RwLock::new(()) })
    }

    /// Counts the positions that are worked on side by side.
    pub fn at_once(&self) -> usize {
        self.at_once
    }

    /// Runs `work` beside the others. If a share does not give a result that `is_final`, it runs
    /// again alone, so that no answer depends on the number of threads.
    pub fn run<T>(
        &self,
        work: impl Fn(Share) -> Result<T, Error>,
        is_final: impl Fn(&T) -> bool,
    ) -> Result<T, Error> {
        let Share { threads, memory } = self.whole;
        let share = Share { threads: threads / self.at_once, memory: memory / self.at_once as u64 };
        let first_try = {
            let _turn = self.turn.read().expect("not poisoned");
            work(share)
        };
        if self.at_once == 1 || first_try.as_ref().is_ok_and(is_final) {
            return first_try;
        }
        let _turn = self.turn.write().expect("not poisoned");
        work(self.whole)
    }
}
