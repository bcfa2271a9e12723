//! Words what a long job will need.

use bytesize::ByteSize;
use hiptrix_exec::Needs;
use hiptrix_notation::counted;

use crate::{RunOptions, all_cores};

/// A job that takes less than this on one core is over before its estimate has been read.
const LONG_SECONDS: f64 = 20.0;
/// The bytes that the program and its tasks in hand take.
const BASE_MEMORY: u64 = 32 << 20;

/// Gives `None` for a short job. The cores of a remote coordinator are unknown.
pub fn long_job_note(needs: Needs, run: &RunOptions, is_remote: bool) -> Option<String> {
    if needs.seconds < LONG_SECONDS {
        return None;
    }
    let cores = if is_remote { 1 } else { run.threads.min(all_cores()) };
    let disk = if is_remote { needs.stored } else { run.disk_needed(needs) };
    let memory = needs.memory.max(needs.stored - disk).max(BASE_MEMORY);
    Some(format!(
        "the whole job takes roughly {} on {}, {} of memory{} and {} disk",
        duration(needs.seconds / cores as f64),
        counted(cores as u64, "core"),
        ByteSize(memory),
        if is_remote { " in each worker" } else { "" },
        if disk == 0 { "no".to_owned() } else { format!("{} of", ByteSize(disk)) },
    ))
}

/// Words a time roughly, such as "3 hours".
pub fn duration(seconds: f64) -> String {
    let units = [("year", 31_557_600.0), ("day", 86_400.0), ("hour", 3600.0), ("minute", 60.0)];
    let fitting = units.into_iter().find(|&(_, length)| seconds >= 2.0 * length);
    let (unit, length) = fitting.unwrap_or(("second", 1.0));
    counted((seconds / length).round() as u128, unit)
}
