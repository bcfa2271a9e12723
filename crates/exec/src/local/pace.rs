//! How long a job on this machine has left, by how far its outlook says that it has come.

use std::ops::Range;
use std::time::{Duration, Instant};

/// Less time than this is mostly the cost of starting, and foretells nothing.
const LEAST_EVIDENCE: Duration = Duration::from_secs(1);

pub(super) struct Pace {
    began: Instant,
    /// The share of the job that earlier runs did.
    done_before: f64,
}

impl Pace {
    pub fn new(done_before: f64) -> Self {
        Self { began: Instant::now(), done_before }
    }

    pub fn has_evidence(&self) -> bool {
        self.began.elapsed() >= LEAST_EVIDENCE
    }

    /// Gives the time left once so much is done of a stage that has these shares of the job.
    pub fn time_left(&self, stage: &Range<f64>, part_done: f64) -> Option<Duration> {
        let done = share_at(stage, part_done);
        let seconds = self.began.elapsed().as_secs_f64() * (1.0 - done) / (done - self.done_before);
        Duration::try_from_secs_f64(seconds).ok()
    }
}

pub(super) fn share_at(stage: &Range<f64>, part_done: f64) -> f64 {
    stage.start + (stage.end - stage.start) * part_done
}
