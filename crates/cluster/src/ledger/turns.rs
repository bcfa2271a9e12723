//! Which job a worker serves next.
//!
//! A higher priority goes first. Among equals it is the job with the fewest tasks out, and then the
//! one that has had the least time on workers.

use hiptrix_wire::{Assignment, Worker};
use rusqlite::Result;

use super::{Ledger, Time, saturated};

/// A new job, or one that has waited, is owed at most so much time, which sees a small one through.
pub(super) const MOST_OWED: Time = 5000;
/// A job keeps its turn this long while its next stage is planned. Otherwise every stage of a small
/// job would wait behind a whole task of a large one.
const PLANNING_GRACE: Time = 1000;

impl Ledger {
    pub fn lease(&self, worker: &Worker, now: Time) -> Result<Option<Assignment>> {
        // The tasks of one job share what they hold, and those of different jobs add up. A job
        // gives way to a higher one that would fit the worker, but not beside it.
        let by_turn = "SELECT number, tasks_left = 0 FROM jobs WHERE state <= 2 AND NOT paused
            AND (tasks_left > 0 OR stage > 0 AND moved_at > ?1)
            AND (task_memory = 0 OR ?2 >= task_memory + (SELECT total(task_memory) FROM jobs AS other
                WHERE other.number IN (SELECT job FROM attempts WHERE worker = ?3 AND job != jobs.number)))
            AND (task_memory = 0 OR NOT EXISTS (SELECT 1 FROM jobs AS higher WHERE state <= 2 AND NOT paused
                AND priority > jobs.priority AND task_memory BETWEEN ?2 - jobs.task_memory + 1 AND ?2
                AND EXISTS (SELECT 1 FROM tasks WHERE job = higher.number AND ready_at IS NOT NULL)))
            ORDER BY priority DESC, (SELECT count(*) FROM attempts WHERE job = jobs.number), served, number";
        // A second attempt is of no use on the worker that is slow with the first.
        let ready = "SELECT task FROM tasks WHERE job = ?1 AND ready_at <= ?2 AND NOT EXISTS
            (SELECT 1 FROM attempts INDEXED BY attempts_by_task WHERE job = ?1 AND task = tasks.task AND worker = ?3)
            ORDER BY ready_at, task LIMIT 1";
        let Worker { name, memory, .. } = worker;
        for (job, is_being_planned) in
            self.all::<(i64, bool)>(by_turn, (now - PLANNING_GRACE, saturated(*memory), name))?
        {
            if is_being_planned {
                break;
            }
            if let Some((task,)) = self.first(ready, (job, now, name))? {
                return self.assign(job, task, name, now);
            }
        }
        Ok(None)
    }

    /// Counts a task's time against its job.
    pub(super) fn charge(&self, job: i64, milliseconds: Time) -> Result<()> {
        let charge = "UPDATE jobs SET served = served + ?1 WHERE number = ?2 RETURNING served - ?1";
        let (before,): (Time,) =
            self.first(charge, (milliseconds.max(1), job))?.unwrap_or_default();
        let forgive = "UPDATE jobs SET served = ?1 WHERE state <= 2 AND served < ?1";
        self.execute(forgive, [before - MOST_OWED])
    }
}
