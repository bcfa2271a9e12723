//! Leases. A task's result counts only through `complete`, by an attempt that holds one.

use hiptrix_wire::{Assignment, Attempt, CompleteRequest, FailRequest, JobState};
use rusqlite::Result;

use super::jobs::read_spec;
use super::{Ledger, Time};
use crate::client::wire_spec;
use crate::limits::FAILURES_PER_TASK;

/// Before a failed task is tried again. It doubles with each failure.
const FIRST_DELAY: i64 = 250;

impl Ledger {
    /// The job with the fewest tasks out goes first; among equals, they take turns.
    pub fn lease(&self, worker: &str, now: Time) -> Result<Option<Assignment>> {
        let by_turn = "SELECT number FROM jobs WHERE state <= 2 AND tasks_left > 0
            ORDER BY (SELECT count(*) FROM attempts WHERE job = jobs.number), last_served";
        // A second attempt is of no use on the worker that is slow with the first.
        let ready = "SELECT task FROM tasks WHERE job = ?1 AND ready_at <= ?2 AND NOT EXISTS
            (SELECT 1 FROM attempts WHERE job = ?1 AND task = tasks.task AND worker = ?3)
            ORDER BY ready_at, task LIMIT 1";
        for (job,) in self.all::<(i64,)>(by_turn, [])? {
            if let Some((task,)) = self.first(ready, (job, now, worker))? {
                return self.assign(job, task, worker, now);
            }
        }
        Ok(None)
    }

    fn assign(&self, job: i64, task: u32, worker: &str, now: Time) -> Result<Option<Assignment>> {
        let lease = self.policy.lease_milliseconds;
        self.execute("UPDATE tasks SET ready_at = NULL WHERE job = ? AND task = ?", (job, task))?;
        let insert = "INSERT INTO attempts (job, task, worker, started_at, expires_at) VALUES (?, ?, ?, ?, ?)";
        self.execute(insert, (job, task, worker, now, now + lease))?;
        let number = self.database.last_insert_rowid();
        self.execute(
            "UPDATE jobs SET state = ?, last_served = ? WHERE number = ?",
            (JobState::Running as i32, number, job),
        )?;
        let details = "SELECT id, spec, stage, tasks, plan_checksum FROM jobs
            JOIN stages ON job = jobs.number AND stages.number = stage WHERE jobs.number = ?";
        let assignment = |(id, spec, stage, tasks, checksum): (String, String, i64, u32, i64)| {
            Ok(Assignment {
                attempt: Some(Attempt {
                    job: id,
                    stage: stage as u64,
                    task,
                    number: number as u64,
                }),
                spec: wire_spec(read_spec(&spec)?),
                tasks,
                plan_checksum: checksum as u64,
                lease_milliseconds: lease as u64,
            })
        };
        self.first(details, [job])?.map(assignment).transpose()
    }

    /// The number of its job and when it began, if the attempt holds a lease.
    fn holder(&self, attempt: &Attempt, now: Time) -> Result<Option<(i64, Time)>> {
        let sql = "SELECT job, started_at FROM attempts JOIN jobs ON jobs.number = job
            WHERE attempts.number = ? AND id = ? AND stage = ? AND task = ? AND expires_at > ?";
        self.first(
            sql,
            (attempt.number as i64, &attempt.job, attempt.stage as i64, attempt.task, now),
        )
    }

    pub fn heartbeat(&self, attempt: &Attempt, now: Time) -> Result<bool> {
        let renew = "UPDATE attempts SET expires_at = ? WHERE number = ?";
        let holds = self.holder(attempt, now)?.is_some();
        Ok(holds
            && self
                .execute(renew, (now + self.policy.lease_milliseconds, attempt.number as i64))?
                > 0)
    }

    /// Whether this call committed the attempt. See [`Self::is_committed`] for a repeated one.
    pub fn complete(&self, request: &CompleteRequest, now: Time) -> Result<bool> {
        let Some(attempt) = &request.attempt else { return Ok(false) };
        let Some((job, started_at)) = self.holder(attempt, now)? else { return Ok(false) };
        self.execute("DELETE FROM attempts WHERE job = ? AND task = ?", (job, attempt.task))?;
        let commit = "UPDATE tasks SET ready_at = NULL, committed_attempt = ?, report = ? WHERE job = ? AND task = ?";
        self.execute(commit, (attempt.number as i64, &request.report, job, attempt.task))?;
        self.execute("UPDATE jobs SET tasks_left = tasks_left - 1 WHERE number = ?", [job])?;
        let tally = "UPDATE stages SET tasks_done = tasks_done + 1, milliseconds = milliseconds + ?,
            bytes_written = bytes_written + ? WHERE job = ? AND number = ? RETURNING bytes_written, label";
        let bytes = request.bytes_written.min(1 << 46) as i64;
        let total = self
            .first::<(i64, String)>(tally, (now - started_at, bytes, job, attempt.stage as i64))?;
        if let Some((_, label)) = total.filter(|&(bytes, _)| bytes as u64 > self.policy.stage_bytes)
        {
            let limit = bytesize::ByteSize(self.policy.stage_bytes);
            self.end(
                &attempt.job,
                JobState::Failed,
                &format!("{label} wrote more than the coordinator's limit of {limit} a stage"),
            )?;
        }
        Ok(true)
    }

    /// Known only until the attempt's stage is over.
    pub fn is_committed(&self, attempt: &Attempt) -> Result<bool> {
        let sql = "SELECT 1 FROM tasks JOIN jobs ON number = job WHERE id = ? AND task = ? AND committed_attempt = ?";
        Ok(self.first::<(u8,)>(sql, (&attempt.job, attempt.task, attempt.number as i64))?.is_some())
    }

    pub fn fail(&self, request: &FailRequest, now: Time) -> Result<bool> {
        let Some(attempt) = &request.attempt else { return Ok(false) };
        let Some((job, _)) = self.holder(attempt, now)? else { return Ok(false) };
        self.execute("DELETE FROM attempts WHERE number = ?", [attempt.number as i64])?;
        if request.released {
            return self.requeue(job, attempt.task, now).map(|()| true);
        }
        if !request.damaged_object.is_empty() {
            return self
                .report_damage(
                    &attempt.job,
                    attempt.stage,
                    &request.damaged_object,
                    &request.message,
                )
                .map(|()| true);
        }
        let count = "UPDATE tasks SET failures = failures + 1 WHERE job = ? AND task = ? RETURNING failures";
        let (failures,) = self.first(count, (job, attempt.task))?.unwrap_or((1,));
        if failures >= FAILURES_PER_TASK {
            self.end(
                &attempt.job,
                JobState::Failed,
                &format!("a task failed {failures} times: {}", request.message),
            )?;
        } else {
            // The attempt's number serves as jitter, so that the ledger stays deterministic.
            let delay = FIRST_DELAY << (failures - 1);
            self.requeue(
                job,
                attempt.task,
                now + delay + (attempt.number.wrapping_mul(7919) % delay as u64) as i64,
            )?;
        }
        Ok(true)
    }

    /// Offers a task again, unless another attempt at it is still going.
    pub(super) fn requeue(&self, job: i64, task: u32, at: Time) -> Result<()> {
        let sql = "UPDATE tasks SET ready_at = ?3 WHERE job = ?1 AND task = ?2
            AND NOT EXISTS (SELECT 1 FROM attempts WHERE job = ?1 AND task = ?2)";
        self.execute(sql, (job, task, at)).map(drop)
    }
}
