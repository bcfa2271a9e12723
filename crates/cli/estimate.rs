//! Says what a long job will need, and refuses one that cannot fit.

use hiptrix_jobs::{Engine, Request, long_job_note};
use hiptrix_play::{Error, bad_input};

use crate::output::tell;

/// The room on a coordinator is for it to judge.
pub fn announce(request: &impl Request, engine: &Engine, is_remote: bool) -> Result<(), Error> {
    let job = request.prepare(engine)?;
    let needs = job.needs();
    if !is_remote {
        let advice = job.advice().map_or_else(String::new, |advice| format!("; {advice}"));
        let refuse = |error| bad_input(format!("{error}{advice} (--no-estimate tries anyway)"));
        engine.check_room(needs).map_err(refuse)?;
    }
    if let Some(note) = long_job_note(needs, engine, is_remote) {
        tell(&format!("note: {note}"));
    }
    Ok(())
}
