//! Leases. A task's result counts only through `complete`, by an attempt that holds one.

use hiptrix_wire::{Assignment, Attempt, CompleteRequest, FailRequest, JobState};
use rusqlite::Result;

use super::checksum::SOUND_SPEC;
use super::jobs::read_spec;
use super::{Ledger, Time};
use crate::client::wire_spec;
use crate::limits::{FAILURES_PER_TASK, shorten};

/// The milliseconds before a failed task is tried again. They double with each failure.
const FIRST_DELAY: u64 = 250;

/// What came of a worker's report that a task is done.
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

    /// Gives an attempt's job, worker and start, if it still holds its lease.
    fn holder(&self, attempt: &Attempt, now: Time) -> Result<Option<(i64, String, Time)>> {
        let sql = "SELECT job, worker, started_at FROM attempts JOIN jobs ON jobs.number = job
            WHERE attempts.number = ? AND id = ? AND stage = ? AND task = ? AND expires_at > ?";
        let Attempt { job: id, stage, task, number } = attempt;
        self.first(sql, (*number as i64, id, *stage as i64, task, now))
    }

    /// Gives the attempt's worker, if the lease was still there to renew.
    pub fn heartbeat(&self, attempt: &Attempt, now: Time) -> Result<Option<String>> {
        let Some((_, worker, _)) = self.holder(attempt, now)? else { return Ok(None) };
        let renew = "UPDATE attempts SET expires_at = ? WHERE number = ?";
        self.execute(renew, (now + self.policy.lease_milliseconds, attempt.number as i64))?;
        Ok(Some(worker))
    }

    pub fn complete(&self, request: &CompleteRequest, now: Time) -> Result<Completion> {
        let Some(attempt) = &request.attempt else { return Ok(Completion::Fenced) };
        let (id, task) = (&attempt.job, attempt.task);
        let (stage, number) = (attempt.stage as i64, attempt.number as i64);
        let Some((job, worker, started_at)) = self.holder(attempt, now)? else {
            let sql = "SELECT 1 FROM tasks JOIN jobs ON number = job WHERE id = ? AND task = ? AND committed_attempt = ?";
            let is_committed = self.exists(sql, (id, task, number))?;
            return Ok(if is_committed { Completion::Repeated } else { Completion::Fenced });
        };
        self.execute("DELETE FROM attempts WHERE job = ? AND task = ?", (job, task))?;
        let commit = "UPDATE tasks SET ready_at = NULL, committed_attempt = ?1, report = ?2,
            checksum = checksum('report', ?3, ?4, task, ?2) WHERE job = ?5 AND task = ?6";
        self.execute(commit, (number, &request.report, id, stage, job, task))?;
        let count =
            "UPDATE jobs SET tasks_left = tasks_left - 1 WHERE number = ? RETURNING tasks_left";
        let was_last = self.first(count, [job])? == Some((0,));
        let taken = (now - started_at).max(0);
        self.charge(job, taken)?;
        self.advance_progress(job, taken, request.processor_microseconds as f64 / 1e6, now)?;
        let tally = "UPDATE stages SET tasks_done = tasks_done + 1, milliseconds = milliseconds + ?,
            bytes_written = bytes_written + ? WHERE job = ? AND number = ? RETURNING bytes_written, label";
        let bytes = request.bytes_written.min(1 << 46) as i64;
        if let Some((total, label)) =
            self.first::<(i64, String)>(tally, (taken, bytes, job, stage))?
            && total as u64 > self.policy.stage_bytes
        {
            let limit = bytesize::ByteSize(self.policy.stage_bytes);
            let cause =
                format!("{label} wrote more than the coordinator's limit of {limit} a stage");
            self.fail_job(id, &cause, now)?;
        }
        Ok(Completion::Committed { worker, was_last })
    }

    /// Takes a task back. Gives false if the attempt had lost its lease.
    pub fn fail(&self, request: &FailRequest, now: Time) -> Result<bool> {
        let Some(attempt) = &request.attempt else { return Ok(false) };
        let Some((job, ..)) = self.holder(attempt, now)? else { return Ok(false) };
        let &Attempt { job: ref id, stage, task, number } = attempt;
        let message = &shorten(&request.message);
        tracing::warn!(job = id, stage, task, attempt = number, "a task came back: {message}");
        self.execute("DELETE FROM attempts WHERE number = ?", [number as i64])?;
        if request.released {
            self.requeue(job, task, now)?;
        } else if let Some(object) = &request.damaged_object {
            self.report_damage(id, stage, object, message, now)?;
        } else {
            let count = "UPDATE tasks SET failures = failures + 1 WHERE job = ? AND task = ? RETURNING failures";
            let (failures,) = self.first(count, (job, task))?.unwrap_or((1,));
            if failures >= FAILURES_PER_TASK {
                self.fail_job(id, &format!("a task failed {failures} times: {message}"), now)?;
            } else {
                // The attempt's number serves as jitter, so that the ledger stays deterministic.
                let delay = FIRST_DELAY << (failures - 1);
                let jitter = number.wrapping_mul(7919) % delay;
                self.requeue(job, task, now + (delay + jitter) as i64)?;
            }
        }
        Ok(true)
    }

    /// Offers a task again, unless another attempt at it is still going.
    pub(super) fn requeue(&self, job: i64, task: u32, at: Time) -> Result<()> {
        let sql = "UPDATE tasks SET ready_at = ?3 WHERE job = ?1 AND task = ?2
            AND NOT EXISTS (SELECT 1 FROM attempts WHERE job = ?1 AND task = ?2)";
        self.execute(sql, (job, task, at))
    }
}
