//! What clients do to jobs.

use hiptrix_exec::Spec;
use hiptrix_wire::{JobState, SubmitRequest};
use rusqlite::{Params, Result};

use super::checksum::SOUND_SPEC;
use super::turns::MOST_OWED;
use super::{Ledger, Time};
use crate::client::spec_of;
use crate::limits::{UNFINISHED_JOBS, shorten};
use crate::names;

#[derive(Debug, PartialEq, Eq)]
pub enum Submitted {
    /// Now, or earlier under the same key.
    As(String),
    KeyHasAnotherSpec,
    QueueIsFull,
}

#[derive(Clone, Copy, Debug)]
pub enum Steering {
    Pause,
    Resume,
    Priority(i32),
}

/// Gives `None` for a spec that is damaged.
pub(super) fn read_spec(json: Option<String>) -> Option<Spec> {
    serde_json::from_str(&json?).ok()
}

impl Ledger {
    pub fn submit(&self, request: &SubmitRequest, now: Time) -> Result<Submitted> {
        let spec = spec_of(request.spec.clone());
        let key = Some(&request.idempotency_key).filter(|key| !key.is_empty());
        let earlier = format!("SELECT id, {SOUND_SPEC} FROM jobs WHERE idempotency_key = ?");
        if let Some((id, earlier)) = self.first(&earlier, [key])? {
            let is_same = read_spec(earlier).is_none_or(|earlier| earlier.matches(&spec));
            return Ok(if is_same { Submitted::As(id) } else { Submitted::KeyHasAnotherSpec });
        }
        let unfinished = self.first("SELECT count(*) FROM jobs WHERE state <= 2", [])?;
        if unfinished >= Some((UNFINISHED_JOBS,)) {
            return Ok(Submitted::QueueIsFull);
        }
        let spec = serde_json::to_string(&spec).expect("a spec is made of strings");
        let id = names::random();
        self.execute(
            "INSERT INTO jobs (id, idempotency_key, spec, spec_checksum, priority, served, submitted_at, moved_at)
            VALUES (?1, ?2, ?3, checksum('spec', ?1, ?3), ?4,
                coalesce((SELECT max(served) FROM jobs WHERE state <= 2) - ?5, 0), ?6, ?6)",
            (&id, key, spec, request.priority, MOST_OWED, now),
        )?;
        Ok(Submitted::As(id))
    }

    pub fn knows_key(&self, key: &str) -> Result<bool> {
        self.exists("SELECT 1 FROM jobs WHERE idempotency_key = ?", [key])
    }

    /// Gives false unless the job is unfinished.
    pub fn steer(&self, id: &str, steering: Steering, now: Time) -> Result<bool> {
        if !self.is_unfinished(id)? {
            return Ok(false);
        }
        let resume =
            "UPDATE jobs SET paused = 0, moved_at = ?2, paced_at = ?2 WHERE id = ?1 AND paused";
        match steering {
            Steering::Pause => self.execute("UPDATE jobs SET paused = 1 WHERE id = ?", [id])?,
            Steering::Resume => self.execute(resume, (id, now))?,
            Steering::Priority(priority) => {
                self.execute("UPDATE jobs SET priority = ? WHERE id = ?", (priority, id))?
            }
        }
        Ok(true)
    }

    pub fn is_unfinished(&self, id: &str) -> Result<bool> {
        self.exists("SELECT 1 FROM jobs WHERE id = ? AND state <= 2", [id])
    }

    /// Gives `None` unless the job is done. A job whose result proves damaged fails.
    pub fn result(&self, id: &str, now: Time) -> Result<Option<String>> {
        let sql = "SELECT iif(checksum = checksum('result', id, json), json, NULL)
            FROM jobs LEFT JOIN results ON job = number WHERE id = ? AND state = ?";
        let Some((json,)) = self.first::<(Option<_>,)>(sql, (id, JobState::Done as i32))? else {
            return Ok(None);
        };
        if json.is_none() {
            self.fail_for_damage(id, "result", now)?;
        }
        Ok(json)
    }

    /// Ends a job unless it has ended, and so fences out all its attempts. Returns its number.
    pub fn end(&self, id: &str, state: JobState, error: &str, now: Time) -> Result<Option<i64>> {
        let end = "UPDATE jobs SET state = ?, error = ?, ended_at = ?, tasks_left = 0, paused = 0
            WHERE id = ? AND state <= 2 RETURNING number";
        let error = shorten(error);
        let Some((job,)) = self.first(end, (state as i32, &error, now, id))? else {
            return Ok(None);
        };
        self.drop_tasks(job)?;
        self.execute("DELETE FROM plans WHERE job = ?", [job])?;
        tracing::info!(job = id, state = state.to_string(), error, "job ended");
        Ok(Some(job))
    }

    pub fn fail_job(&self, id: &str, cause: &str, now: Time) -> Result<()> {
        self.end(id, JobState::Failed, cause, now).map(drop)
    }

    /// Gives false unless the job had ended.
    pub fn delete(&self, id: &str) -> Result<bool> {
        self.delete_ended("id = ?", [id])
    }

    /// Leaves no trace in the ledger's files, as a result may be an unreleased puzzle.
    pub(super) fn delete_ended(&self, condition: &str, parameters: impl Params) -> Result<bool> {
        self.execute(&format!("DELETE FROM jobs WHERE state > 2 AND {condition}"), parameters)?;
        let has_deleted = self.database.changes() > 0;
        self.has_secrets_in_log.set(self.has_secrets_in_log.get() || has_deleted);
        Ok(has_deleted)
    }

    pub(super) fn drop_tasks(&self, job: i64) -> Result<()> {
        self.execute("DELETE FROM attempts WHERE job = ?", [job])?;
        self.execute("DELETE FROM tasks WHERE job = ?", [job])
    }
}
