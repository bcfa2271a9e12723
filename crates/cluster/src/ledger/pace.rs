//! How fast a job goes, and so when it will end.
//!
//! The work that is left is reckoned in processor time, which load on the workers hardly changes. Only
//! the last step depends on how much of the processors the job has lately had.

use hiptrix_wire::Job;
use rusqlite::Result;

use super::{Ledger, Time};

/// A job that has had no worker for longer than this was not slow but stopped.
pub(super) const LONGEST_WAIT: Time = 10_000;
/// The pace is an average over about so many seconds…
const WINDOW_SECONDS: f64 = 60.0;
/// …or so many tasks in a row, if those take longer.
const WINDOW_TASKS: f64 = 10.0;
/// Less processor time than this is mostly the cost of starting, and foretells nothing.
const LEAST_EVIDENCE_SECONDS: f64 = 0.5;

/// Two sums that fade with age.
#[derive(Clone, Copy)]
pub(super) struct Pace {
    pub processor_seconds: f64,
    pub seconds: f64,
}

/// What a committed attempt took.
pub(super) struct Effort {
    pub milliseconds: Time,
    pub processor_seconds: f64,
}

fn seconds(milliseconds: Time) -> f64 {
    milliseconds as f64 / 1000.0
}

impl Pace {
    fn after(self, effort: &Effort, since_the_last: Time) -> Self {
        let passed = seconds(since_the_last.min(effort.milliseconds + LONGEST_WAIT).max(0));
        let window = WINDOW_SECONDS.max(WINDOW_TASKS * seconds(effort.milliseconds));
        let kept = (-passed / window).exp();
        Self {
            processor_seconds: kept * self.processor_seconds + effort.processor_seconds,
            seconds: kept * self.seconds + passed,
        }
    }

    /// Counts a long silence against the pace, or a task that hangs would leave it as it was.
    pub fn after_silence(self, milliseconds: Time) -> Self {
        Self { seconds: self.seconds + seconds((milliseconds - LONGEST_WAIT).max(0)), ..self }
    }

    /// Gives a job its rate and its time left, if there is enough to go by.
    pub fn project(self, job: &mut Job, share_done: f64) {
        let cores = self.processor_seconds / self.seconds;
        let whole_seconds = job.processor_seconds / share_done / cores;
        if whole_seconds.is_normal() && job.processor_seconds >= LEAST_EVIDENCE_SECONDS {
            job.cores = cores;
            job.progress_per_second = 1.0 / whole_seconds;
            job.eta_seconds = Some((whole_seconds * (1.0 - share_done)).max(0.0));
        }
    }
}

impl Ledger {
    /// Moves a job on by one task.
    pub(super) fn advance_progress(&self, job: i64, effort: &Effort, now: Time) -> Result<()> {
        let read =
            "SELECT recent_processor_seconds, recent_seconds, paced_at FROM jobs WHERE number = ?";
        let (processor_seconds, seconds, paced_at): (_, _, Time) =
            self.first(read, [job])?.unwrap_or_default();
        let pace = Pace { processor_seconds, seconds }.after(effort, now - paced_at);
        self.execute(
            "UPDATE jobs SET share_done = share_done + task_share, progress = max(progress, share_done + task_share),
            processor_seconds = processor_seconds + ?1, recent_processor_seconds = ?2, recent_seconds = ?3,
            paced_at = ?4, moved_at = ?4 WHERE number = ?5",
            (effort.processor_seconds, pace.processor_seconds, pace.seconds, now, job),
        )
        .map(drop)
    }
}
