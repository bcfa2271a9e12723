//! What happens only because time passes.

use rusqlite::Result;

use super::{Ledger, Time};
use crate::limits::EXPIRIES_PER_TASK;

/// An attempt straggles once it has taken this many times its stage's average…
const STRAGGLER_FACTOR: i64 = 4;
/// …and at least this long.
const STRAGGLER_MILLISECONDS: i64 = 2000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Timeouts {
    pub expired: usize,
    pub stragglers: usize,
}

impl Ledger {
    /// Forgets the jobs whose retention is over, takes back the leases that have run out, and offers a
    /// second attempt at each straggler.
    pub fn tick(&self, now: Time) -> Result<Timeouts> {
        if let Some(retention) = self.policy.retention_milliseconds {
            self.delete_ended("ended_at <= ?", [now - retention])?;
        }
        let expire = "DELETE FROM attempts WHERE expires_at <= ?
            RETURNING job, task, worker, (SELECT id FROM jobs WHERE jobs.number = job)";
        let expired: Vec<(i64, u32, String, String)> = self.all(expire, [now])?;
        for (job, task, worker, id) in &expired {
            tracing::warn!(job = id, task, worker, "a lease expired");
            let count = "UPDATE tasks SET expiries = expiries + 1 WHERE job = ? AND task = ? RETURNING expiries";
            if self.first(count, (job, task))? >= Some((EXPIRIES_PER_TASK,)) {
                let cause = format!(
                    "{EXPIRIES_PER_TASK} workers were lost on one task, the last being {worker}; are they running out of memory?"
                );
                self.fail_job(id, &cause, now)?;
            }
            self.requeue(*job, *task, 0)?;
        }
        // Until a stage has an average, the length of a lease stands in for it.
        let offer = "UPDATE tasks SET ready_at = ?1 WHERE ready_at IS NULL AND (job, task) IN (
            SELECT attempts.job, task FROM attempts
            JOIN jobs ON jobs.number = attempts.job
            JOIN stages ON stages.job = attempts.job AND stages.number = stage
            GROUP BY attempts.job, task
            HAVING count(*) = 1 AND ?1 - started_at > max(?2, ?3 * coalesce(milliseconds / tasks_done, ?4)))";
        let lease = self.policy.lease_milliseconds;
        self.execute(offer, (now, STRAGGLER_MILLISECONDS, STRAGGLER_FACTOR, lease))?;
        Ok(Timeouts { expired: expired.len(), stragglers: self.database.changes() as usize })
    }

    /// Is called after the coordinator was away, as no worker could renew its lease meanwhile.
    pub fn renew_all_leases(&self, now: Time) -> Result<()> {
        self.execute("UPDATE attempts SET expires_at = ?", [now + self.policy.lease_milliseconds])
    }
}
