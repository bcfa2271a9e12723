//! Says what a long job will need, and refuses one that cannot fit.

use bytesize::ByteSize;
use hiptrix_jobs::{Engine, Request};
use hiptrix_play::{Error, bad_input};

use crate::output::{counted, tell};

/// A job that takes less than this on one core is over before its estimate has been read.
const LONG_SECONDS: f64 = 20.0;
/// The bytes that the program and its tasks in hand take.
const BASE_MEMORY: u64 = 32 << 20;

/// The room on a coordinator is for it to judge, and its cores are unknown.
pub fn announce(request: &impl Request, engine: &Engine, is_remote: bool) -> Result<(), Error> {
    let job = request.prepare(engine)?;
    let needs = job.needs();
    if !is_remote {
        let advice = job.advice().map_or_else(String::new, |advice| format!("; {advice}"));
        let refuse = |error| bad_input(format!("{error}{advice} (--no-estimate tries anyway)"));
        engine.check_room(needs).map_err(refuse)?;
    }
    if needs.seconds >= LONG_SECONDS {
        let cores = if is_remote { 1 } else { engine.threads.min(Engine::default().threads) };
        let disk = if is_remote { needs.stored } else { engine.disk_needed(needs) };
        let memory = needs.memory.max(needs.stored - disk).max(BASE_MEMORY);
        tell(&format!(
            "note: the whole job takes roughly {} on {}, {} of memory{} and {} disk",
            duration(needs.seconds / cores as f64),
            counted(cores as u64, "core"),
            ByteSize(memory),
            if is_remote { " in each worker" } else { "" },
            if disk == 0 { "no".to_owned() } else { format!("{} of", ByteSize(disk)) },
        ));
    }
    Ok(())
}

fn duration(seconds: f64) -> String {
    let units = [("year", 31_557_600.0), ("day", 86_400.0), ("hour", 3600.0), ("minute", 60.0)];
    let fitting = units.into_iter().find(|&(_, length)| seconds >= 2.0 * length);
    let (unit, length) = fitting.unwrap_or(("second", 1.0));
    counted((seconds / length).round() as u128, unit)
}
