//! Jobs as their clients see them.

use hiptrix_exec::Spec;
use hiptrix_wire::{Job, JobState, Stage};
use rusqlite::{Error, Result};

use super::{Ledger, Time};
use crate::client::wire_spec;
use crate::limits::{JOBS_PER_PAGE, UNFINISHED_JOBS, shorten};
use crate::names;

#[derive(Debug, PartialEq, Eq)]
pub enum Submitted {
    /// Now, or earlier under the same key.
    As(String),
    KeyHasAnotherSpec,
    QueueIsFull,
}

type JobRow = (i64, String, String, i32, String, i64);
const JOB_COLUMNS: &str = "SELECT number, id, spec, state, error, submitted_at FROM jobs";

pub(super) fn read_spec(json: &str) -> Result<Spec> {
    serde_json::from_str(json).map_err(|cause| {
        Error::FromSqlConversionFailure(0, rusqlite::types::Type::Text, cause.into())
    })
}

fn job((_, id, spec, state, error, submitted_at): JobRow, stages: Vec<Stage>) -> Result<Job> {
    Ok(Job {
        id,
        spec: wire_spec(read_spec(&spec)?),
        state,
        error,
        submitted_at: submitted_at as u64,
        stages,
    })
}

impl Ledger {
    pub fn submit(&self, spec: &Spec, key: Option<&str>, now: Time) -> Result<Submitted> {
        if let Some((id, earlier)) = self.first::<(String, String)>(
            "SELECT id, spec FROM jobs WHERE idempotency_key = ?",
            [key],
        )? {
            return Ok(if read_spec(&earlier)? == *spec {
                Submitted::As(id)
            } else {
                Submitted::KeyHasAnotherSpec
            });
        }
        if self.first("SELECT count(*) FROM jobs WHERE state <= 2", [])? >= Some((UNFINISHED_JOBS,))
        {
            return Ok(Submitted::QueueIsFull);
        }
        let spec = serde_json::to_string(spec)
            .map_err(|cause| Error::ToSqlConversionFailure(cause.into()))?;
        let id = names::random();
        self.execute(
            "INSERT INTO jobs (id, idempotency_key, spec, submitted_at) VALUES (?, ?, ?, ?)",
            (&id, key, spec, now),
        )?;
        Ok(Submitted::As(id))
    }

    pub fn knows_key(&self, key: &str) -> Result<bool> {
        Ok(self.first::<(u8,)>("SELECT 1 FROM jobs WHERE idempotency_key = ?", [key])?.is_some())
    }

    pub fn job(&self, id: &str) -> Result<Option<Job>> {
        let Some(row) = self.first::<JobRow>(&format!("{JOB_COLUMNS} WHERE id = ?"), [id])? else {
            return Ok(None);
        };
        let stages = "SELECT label, tasks, tasks_done, work, unit, bytes_written FROM stages WHERE job = ? ORDER BY number";
        let stage = |(label, tasks, tasks_done, work, unit, bytes): (_, _, _, i64, _, i64)| Stage {
            label,
            tasks,
            tasks_done,
            work: work as u64,
            unit,
            bytes_written: bytes as u64,
        };
        let stages = self.all(stages, [row.0])?.into_iter().map(stage).collect();
        job(row, stages).map(Some)
    }

    /// One page, newest first, and the `before` of the next page if there may be one.
    pub fn jobs(&self, before: i64) -> Result<(Vec<Job>, Option<i64>)> {
        let rows: Vec<JobRow> = self.all(
            &format!("{JOB_COLUMNS} WHERE number < ? ORDER BY number DESC LIMIT {JOBS_PER_PAGE}"),
            [before],
        )?;
        let next = rows.get(JOBS_PER_PAGE - 1).map(|row| row.0);
        Ok((rows.into_iter().map(|row| job(row, Vec::new())).collect::<Result<_>>()?, next))
    }

    pub fn jobs_by_state(&self) -> Result<Vec<(i32, i64)>> {
        self.all("SELECT state, count(*) FROM jobs GROUP BY state", [])
    }

    pub fn result(&self, id: &str) -> Result<Option<String>> {
        Ok(self
            .first("SELECT json FROM results JOIN jobs ON job = number WHERE id = ?", [id])?
            .map(|(json,)| json))
    }

    /// Ends a job unless it has ended, and so fences out all its attempts. Returns its number.
    pub fn end(&self, id: &str, state: JobState, error: &str) -> Result<Option<i64>> {
        let end = "UPDATE jobs SET state = ?, error = ?, tasks_left = 0 WHERE id = ? AND state <= 2 RETURNING number";
        let Some((job,)) = self.first(end, (state as i32, shorten(error), id))? else {
            return Ok(None);
        };
        self.drop_tasks(job)?;
        self.execute("DELETE FROM plans WHERE job = ?", [job])?;
        tracing::info!(
            job = id,
            state = crate::client::state_name(state),
            error = shorten(error),
            "job ended"
        );
        Ok(Some(job))
    }

    pub(super) fn drop_tasks(&self, job: i64) -> Result<()> {
        self.execute("DELETE FROM attempts WHERE job = ?", [job])?;
        self.execute("DELETE FROM tasks WHERE job = ?", [job]).map(drop)
    }
}
