//! Leases. A task's result counts only through `complete`, by an attempt that holds one.

use hiptrix_wire::{Assignment, Attempt, CompleteRequest, FailRequest, JobState};
use rusqlite::Result;

use super::checksum::SOUND_SPEC;
use super::jobs::read_spec;
use super::pace::Effort;
use super::{Ledger, Time};
use crate::client::wire_spec;
use crate::limits::FAILURES_PER_TASK;

/// Before a failed task is tried again. It doubles with each failure.
const FIRST_DELAY: i64 = 250;

/// What came of a worker's word that a task is done.
#[derive(Debug, PartialEq, Eq)]
pub enum Completion {
    Committed {
        worker: String,
        was_last: bool,
    },
    /// It was committed before. That is known only until its stage is over.
    Repeated,
    /// It holds no lease.
    Fenced,
}

/// An attempt that holds its lease.
struct Holder {
    job: i64,
    worker: String,
    started_at: Time,
}

impl Ledger {
    pub(super) fn assign(
        &self,
        job: i64,
        task: u32,
        worker: &str,
        now: Time,
    ) -> Result<Option<Assignment>> {
        let details = format!(
            "SELECT id, {SOUND_SPEC}, stage, tasks, plan_checksum, task_memory FROM jobs
            JOIN stages ON job = jobs.number AND stages.number = stage WHERE jobs.number = ?"
        );
        let Some((id, spec, stage, tasks, plan_checksum, memory)) =
            self.first::<(String, _, i64, u32, i64, i64)>(&details, [job])?
        else {
            return Ok(None);
        };
        let Some(spec) = read_spec(spec) else {
            return self.fail_for_damage(&id, "spec", now).map(|()| None);
        };
        let lease = self.policy.lease_milliseconds;
        self.execute("UPDATE tasks SET ready_at = NULL WHERE job = ? AND task = ?", (job, task))?;
        let insert = "INSERT INTO attempts (job, task, worker, started_at, expires_at) VALUES (?, ?, ?, ?, ?)";
        self.execute(insert, (job, task, worker, now, now + lease))?;
        let number = self.database.last_insert_rowid() as u64;
        self.execute(
            "UPDATE jobs SET state = ?1, paced_at = ?2 WHERE number = ?3 AND state != ?1",
            (JobState::Running as i32, now, job),
        )?;
        Ok(Some(Assignment {
            attempt: Some(Attempt { job: id, stage: stage as u64, task, number }),
            spec: wire_spec(spec),
            tasks,
            plan_checksum: plan_checksum as u64,
            lease_milliseconds: lease as u64,
            memory: memory as u64,
        }))
    }

    fn holder(&self, attempt: &Attempt, now: Time) -> Result<Option<Holder>> {
        let sql = "SELECT job, worker, started_at FROM attempts JOIN jobs ON jobs.number = job
            WHERE attempts.number = ? AND id = ? AND stage = ? AND task = ? AND expires_at > ?";
        let row = self.first(
            sql,
            (attempt.number as i64, &attempt.job, attempt.stage as i64, attempt.task, now),
        )?;
        Ok(row.map(|(job, worker, started_at)| Holder { job, worker, started_at }))
    }

    /// Gives the attempt's worker, if the lease was still there to renew.
    pub fn heartbeat(&self, attempt: &Attempt, now: Time) -> Result<Option<String>> {
        let Some(holder) = self.holder(attempt, now)? else { return Ok(None) };
        let renew = "UPDATE attempts SET expires_at = ? WHERE number = ?";
        self.execute(renew, (now + self.policy.lease_milliseconds, attempt.number as i64))?;
        Ok(Some(holder.worker))
    }

    pub fn complete(&self, request: &CompleteRequest, now: Time) -> Result<Completion> {
        let Some(attempt) = &request.attempt else { return Ok(Completion::Fenced) };
        let Some(Holder { job, worker, started_at }) = self.holder(attempt, now)? else {
            return Ok(if self.is_committed(attempt)? {
                Completion::Repeated
            } else {
                Completion::Fenced
            });
        };
        self.execute("DELETE FROM attempts WHERE job = ? AND task = ?", (job, attempt.task))?;
        self.execute(
            "UPDATE tasks SET ready_at = NULL, committed_attempt = ?1, report = ?2,
            checksum = checksum('report', ?3, ?4, task, ?2) WHERE job = ?5 AND task = ?6",
            (
                attempt.number as i64,
                &request.report,
                &attempt.job,
                attempt.stage as i64,
                job,
                attempt.task,
            ),
        )?;
        let count =
            "UPDATE jobs SET tasks_left = tasks_left - 1 WHERE number = ? RETURNING tasks_left";
        let was_last = self.first(count, [job])? == Some((0,));
        let effort = Effort {
            milliseconds: (now - started_at).max(0),
            processor_seconds: request.processor_microseconds as f64 / 1e6,
        };
        self.charge(job, effort.milliseconds)?;
        self.advance_progress(job, &effort, now)?;
        let tally = "UPDATE stages SET tasks_done = tasks_done + 1, milliseconds = milliseconds + ?,
            bytes_written = bytes_written + ? WHERE job = ? AND number = ? RETURNING bytes_written, label";
        let bytes = request.bytes_written.min(1 << 46) as i64;
        let total = self.first::<(i64, String)>(
            tally,
            (effort.milliseconds, bytes, job, attempt.stage as i64),
        )?;
        if let Some((_, label)) = total.filter(|&(bytes, _)| bytes as u64 > self.policy.stage_bytes)
        {
            let limit = bytesize::ByteSize(self.policy.stage_bytes);
            let cause =
                format!("{label} wrote more than the coordinator's limit of {limit} a stage");
            self.end(&attempt.job, JobState::Failed, &cause, now)?;
        }
        Ok(Completion::Committed { worker, was_last })
    }

    fn is_committed(&self, attempt: &Attempt) -> Result<bool> {
        let sql = "SELECT 1 FROM tasks JOIN jobs ON number = job WHERE id = ? AND task = ? AND committed_attempt = ?";
        self.exists(sql, (&attempt.job, attempt.task, attempt.number as i64))
    }

    pub fn fail(&self, request: &FailRequest, now: Time) -> Result<bool> {
        let Some(attempt) = &request.attempt else { return Ok(false) };
        let Some(Holder { job, .. }) = self.holder(attempt, now)? else { return Ok(false) };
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
                    now,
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
                now,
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
