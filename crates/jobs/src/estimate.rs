//! What a job will take with the threads, memory and disk that it is given.

use std::fmt;

use bytesize::ByteSize;
use hiptrix_exec::Needs;
use hiptrix_notation::counted;
use serde::Serialize;

use crate::{RunOptions, all_cores};

/// A job that takes less than this on one core is over before its estimate has been read.
const LONG_SECONDS: f64 = 20.0;
/// The bytes that the program and its tasks in hand take.
const BASE_MEMORY: u64 = 32 << 20;
/// A count takes about so many times as long in the least room as with plenty.
const SLOWDOWN_IN_LEAST_ROOM: f64 = 5.0;

/// A forecast for a whole job.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Estimate {
    /// The moves that a count plays, or the positions or deals that a census or a search examines.
    pub moves: u64,
    /// The time from start to end, on so many `cores`.
    pub seconds: f64,
    /// The cores that it assumes. It is one for a coordinator, whose workers are unknown.
    pub cores: usize,
    /// The most bytes of memory that a process takes.
    pub memory: u64,
    /// The most bytes that are spilled or stored at once.
    pub disk: u64,
    /// The least cap on disk under which the job can finish.
    pub least_disk: u64,
}

impl Estimate {
    /// For a job that runs in this process.
    pub fn here(needs: Needs, run: &RunOptions) -> Self {
        let in_memory = run.memory_for_the_store(needs);
        let stored = needs.stored_in(run.store.is_some());
        let roomy = stored.saturating_sub(in_memory);
        let least_disk = needs.least_stored().saturating_sub(in_memory);
        let disk = roomy.min(run.disk_room()).max(least_disk);
        let crowding = (roomy - disk) as f64 / (roomy - least_disk).max(1) as f64;
        let cores = run.threads.min(all_cores());
        let slowdown = 1.0 + (SLOWDOWN_IN_LEAST_ROOM - 1.0) * crowding.powi(6);
        let memory = needs.stored.saturating_add(BASE_MEMORY).min(run.memory).max(needs.memory);
        // A sum of no terms is minus zero.
        let seconds = needs.seconds.abs() * slowdown / cores as f64;
        Self { moves: needs.moves as u64, seconds, cores, memory, disk, least_disk }
    }

    /// For a job that runs on a coordinator's workers.
    pub fn remote(needs: Needs) -> Self {
        Self {
            moves: needs.moves as u64,
            seconds: needs.seconds,
            cores: 1,
            memory: needs.memory.max(BASE_MEMORY),
            disk: needs.stored_in(true),
            least_disk: needs.least_stored(),
        }
    }

    /// Says whether the job is long enough for its user to want this before it begins.
    pub fn is_long(&self) -> bool {
        self.seconds * self.cores as f64 >= LONG_SECONDS
    }
}

impl fmt::Display for Estimate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "the whole job takes roughly {} on {}, {} of memory and {} disk",
            duration(self.seconds),
            counted(self.cores as u64, "core"),
            ByteSize(self.memory),
            if self.disk == 0 { "no".to_owned() } else { format!("{} of", ByteSize(self.disk)) },
        )
    }
}

/// Words a time roughly, such as "3 hours".
pub fn duration(seconds: f64) -> String {
    let units = [("year", 31_557_600.0), ("day", 86_400.0), ("hour", 3600.0), ("minute", 60.0)];
    let fitting = units.into_iter().find(|&(_, length)| seconds >= 2.0 * length);
    let (unit, length) = fitting.unwrap_or(("second", 1.0));
    counted((seconds / length).round() as u128, unit)
}
