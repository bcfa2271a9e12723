//! Moving a job from one stage to the next. The plans and reports are opaque text.

use hiptrix_exec::{Spec, Stage};
use hiptrix_wire::JobState;
use rusqlite::Result;

use super::Ledger;
use super::jobs::read_spec;
use crate::limits::{ACTIVE_JOBS, REWINDS_PER_JOB, shorten};
use crate::names;

/// A job that has no task left to run.
#[derive(Debug)]
pub struct Waiting {
    pub id: String,
    pub spec: Spec,
    pub stage: u64,
    /// The current stage's plan and the one before it. `None` before the first stage.
    pub plans: Option<(String, Option<String>)>,
    /// The current stage's tasks reported these, in order. There are none if something is `damaged`.
    pub reports: Vec<String>,
    pub damaged: Option<String>,
}

pub struct NewStage {
    pub stage: Stage,
    pub plan: String,
    pub fallback: Option<String>,
}

impl Ledger {
    /// The ids of the jobs that wait for their next stage. Of those not yet begun, only as many as may begin.
    pub fn waiting_jobs(&self) -> Result<Vec<String>> {
        let sql = "SELECT id FROM (SELECT id, tasks_left FROM jobs WHERE state <= 2 ORDER BY number LIMIT ?) WHERE tasks_left = 0";
        Ok(self.all(sql, [ACTIVE_JOBS])?.into_iter().map(|(id,)| id).collect())
    }

    pub fn waiting(&self, id: &str) -> Result<Option<Waiting>> {
        let sql = "SELECT number, spec, stage, damaged FROM jobs WHERE id = ? AND state <= 2 AND tasks_left = 0";
        let Some((job, spec, stage, damaged)) = self.first::<(i64, String, i64, _)>(sql, [id])?
        else {
            return Ok(None);
        };
        let reports = self.all("SELECT report FROM tasks WHERE job = ? ORDER BY task", [job])?;
        Ok(Some(Waiting {
            id: id.to_owned(),
            spec: read_spec(&spec)?,
            stage: stage as u64,
            plans: self.first("SELECT plan, fallback FROM plans WHERE job = ?", [job])?,
            reports: reports.into_iter().map(|(report,)| report).collect(),
            damaged,
        }))
    }

    /// Begins the stage that follows stage `after`. Does nothing if the job has moved on or ended.
    pub fn open_stage(
        &self,
        id: &str,
        after: u64,
        NewStage { stage, plan, fallback }: &NewStage,
    ) -> Result<bool> {
        let tasks = stage.tasks as i64;
        let checksum = names::plan_checksum(plan.as_bytes()) as i64;
        let open =
            "UPDATE jobs SET stage = stage + 1, tasks_left = ?, plan_checksum = ?, damaged = NULL
            WHERE id = ? AND stage = ? AND state <= 2 AND tasks_left = 0 RETURNING number, stage";
        let Some((job, number)) =
            self.first::<(i64, i64)>(open, (tasks, checksum, id, after as i64))?
        else {
            return Ok(false);
        };
        self.drop_tasks(job)?;
        self.execute("INSERT OR REPLACE INTO plans VALUES (?, ?, ?)", (job, plan, fallback))?;
        let insert =
            "INSERT INTO stages (job, number, label, unit, work, tasks) VALUES (?, ?, ?, ?, ?, ?)";
        self.execute(insert, (job, number, &stage.label, &stage.unit, stage.work as i64, tasks))?;
        for task in 0..tasks {
            self.execute("INSERT INTO tasks (job, task, ready_at) VALUES (?, ?, 0)", (job, task))?;
        }
        Ok(true)
    }

    pub fn finish(&self, id: &str, result: &str) -> Result<()> {
        let Some(job) = self.end(id, JobState::Done, "")? else { return Ok(()) };
        self.execute("INSERT INTO results VALUES (?, ?)", (job, result)).map(drop)
    }

    /// Abandons the stage, so that the planner goes back far enough to make `object` again.
    pub fn report_damage(&self, id: &str, stage: u64, object: &str, message: &str) -> Result<()> {
        let sql = "UPDATE jobs SET damaged = ?, rewinds = rewinds + 1, tasks_left = 0
            WHERE id = ? AND stage = ? AND state <= 2 RETURNING number, rewinds";
        let Some((job, rewinds)) =
            self.first::<(i64, u32)>(sql, (shorten(object), id, stage as i64))?
        else {
            return Ok(());
        };
        tracing::warn!(job = id, "going back to make lost data again: {}", shorten(message));
        self.drop_tasks(job)?;
        if rewinds > REWINDS_PER_JOB {
            self.end(
                id,
                JobState::Failed,
                &format!("the store lost data {rewinds} times; lastly, {message}"),
            )?;
        }
        Ok(())
    }

    pub fn has_ended(&self, id: &str) -> Result<bool> {
        Ok(self.first::<(u8,)>("SELECT 1 FROM jobs WHERE id = ? AND state > 2", [id])?.is_some())
    }
}
