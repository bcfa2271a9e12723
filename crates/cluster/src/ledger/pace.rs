//! How fast a job goes, and so when it will end.
//!
//! The work that is left is reckoned in processor time, which load on the workers hardly changes. Only
//! the last step depends on how much of the processors the job has lately had.

use hiptrix_wire::Job;
use rusqlite::{Result, Row};

use super::{Ledger, Time};

/// A job that has had no worker for longer than this was not slow but stopped.
pub(super) const LONGEST_WAIT: Time = 10_000;
/// The pace is an average over about so many seconds…
const WINDOW_SECONDS: f64 = 60.0;
/// …or so many tasks in a row, if those take longer.
const WINDOW_TASKS: f64 = 10.0;
/// Less processor time than this is mostly the cost of starting, and foretells nothing.
const LEAST_EVIDENCE_SECONDS: f64 = 0.5;

fn seconds(milliseconds: Time) -> f64 {
    milliseconds.max(0) as f64 / 1000.0
}

/// Gives a running job its rate and its time left, if its `row` has enough to go by.
pub(super) fn project(job: &mut Job, row: &Row, idle: Time) -> Result<()> {
    // A long silence counts against the pace, or a task that hangs would leave it as it was.
    let recent_seconds = row.get::<_, f64>("recent_seconds")? + seconds(idle - LONGEST_WAIT);
    let cores = row.get::<_, f64>("recent_processor_seconds")? / recent_seconds;
    let share_done: f64 = row.get("share_done")?;
    let whole_seconds = job.processor_seconds / share_done / cores;
    if whole_seconds.is_normal() && job.processor_seconds >= LEAST_EVIDENCE_SECONDS {
        job.cores = cores;
        job.progress_per_second = 1.0 / whole_seconds;
        job.eta_seconds = Some((whole_seconds * (1.0 - share_done)).max(0.0));
    }
    Ok(())
}

impl Ledger {
    /// Moves a job on by one task, which has `taken` so long, and used so many seconds of a processor.
    pub(super) fn advance_progress(
        &self,
        job: i64,
        taken: Time,
        used: f64,
        now: Time,
    ) -> Result<()> {
        let paced_at = self.first("SELECT paced_at FROM jobs WHERE number = ?", [job])?;
        let (paced_at,): (Time,) = paced_at.unwrap_or_default();
        let passed = seconds((now - paced_at).min(taken + LONGEST_WAIT));
        // The recent processor time and the recent time both fade with age.
        let kept = (-passed / WINDOW_SECONDS.max(WINDOW_TASKS * seconds(taken))).exp();
        self.execute(
            "UPDATE jobs SET share_done = share_done + task_share, progress = max(progress, share_done + task_share),
            processor_seconds = processor_seconds + ?1, recent_processor_seconds = ?2 * recent_processor_seconds + ?1,
            recent_seconds = ?2 * recent_seconds + ?3, paced_at = ?4, moved_at = ?4 WHERE number = ?5",
            (used, kept, passed, now, job),
        )
    }
}
