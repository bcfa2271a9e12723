//! Moving a job from one stage to the next. The plans and reports are opaque text.

use hiptrix_exec::{Spec, StageOffer};
use hiptrix_wire::JobState;
use rusqlite::Result;
use twox_hash::XxHash3_64;

use super::checksum::SOUND_SPEC;
use super::jobs::read_spec;
use super::{Ledger, Time, saturated};
use crate::limits::{ACTIVE_JOBS, REWINDS_PER_JOB, shorten};

/// Jobs that have had less processor time have places of their own, so that large ones cannot fill all.
const SMALL_JOB_SECONDS: f64 = 5.0;

/// A job's id, its number in the ledger, and the number of one of its stages.
type StageKey<'a> = (&'a str, i64, i64);

/// A job that has no task left to run.
#[derive(Debug)]
pub struct Waiting {
    pub spec: Spec,
    pub stage: u64,
    pub past: Past,
}

/// How the job's current stage ended.
#[derive(Debug)]
pub enum Past {
    NotBegun,
    /// The reports are in the order of the tasks.
    Done {
        plan: String,
        reports: Vec<String>,
    },
    /// `fallback` is the plan before `plan`. Without a `damaged` object, it is records that were lost.
    Abandoned {
        plan: String,
        fallback: Option<String>,
        damaged: Option<String>,
    },
}

pub struct NewStage {
    pub offer: StageOffer,
    pub plan: String,
    pub fallback: Option<String>,
}

impl Ledger {
    /// The ids of the jobs that wait for their next stage, among the few that may run. A job that is
    /// paused, or needs more than `most_memory`, leaves its place to another.
    pub fn waiting_jobs(&self, most_memory: u64) -> Result<Vec<String>> {
        let sql = "SELECT id FROM (SELECT id, tasks_left,
                row_number() OVER (PARTITION BY processor_seconds < ?1 ORDER BY priority DESC, number) AS place
                FROM jobs WHERE state <= 2 AND NOT paused AND (tasks_left = 0 OR task_memory <= ?2))
            WHERE place <= ?3 AND tasks_left = 0";
        let rows = self.all(sql, (SMALL_JOB_SECONDS, saturated(most_memory), ACTIVE_JOBS))?;
        Ok(rows.into_iter().map(|(id,)| id).collect())
    }

    /// A job fails here if damage to the ledger leaves nothing to go on from.
    pub fn waiting(&self, id: &str, now: Time) -> Result<Option<Waiting>> {
        let sql = format!(
            "SELECT number, {SOUND_SPEC}, stage, damaged FROM jobs WHERE id = ? AND state <= 2 AND tasks_left = 0"
        );
        let Some((job, spec, stage, damaged)) = self.first::<(i64, _, i64, _)>(&sql, [id])? else {
            return Ok(None);
        };
        let Some(spec) = read_spec(spec) else {
            return self.fail_for_damage(id, "spec", now).map(|()| None);
        };
        let Some(past) = self.past((id, job, stage), damaged)? else {
            return self.fail_for_damage(id, "plan", now).map(|()| None);
        };
        Ok(Some(Waiting { spec, stage: stage as u64, past }))
    }

    fn past(&self, stage: StageKey, damaged: Option<String>) -> Result<Option<Past>> {
        let (id, _, number) = stage;
        if number == 0 {
            return Ok(Some(Past::NotBegun));
        }
        let (plan, fallback) = self.plans(stage)?;
        let Some(plan) = plan else {
            tracing::warn!(job = id, "a plan in the ledger is damaged");
            return Ok(fallback.map(|plan| Past::Abandoned { plan, fallback: None, damaged }));
        };
        if let (None, Some(reports)) = (&damaged, self.reports(stage)?) {
            if let Some(reports) = reports.into_iter().collect() {
                return Ok(Some(Past::Done { plan, reports }));
            }
            tracing::warn!(job = id, "a report in the ledger is damaged, so its stage is repeated");
        }
        Ok(Some(Past::Abandoned { plan, fallback, damaged }))
    }

    /// Gives the plan and its fallback, each if it is sound.
    pub(super) fn plans(&self, stage: StageKey) -> Result<(Option<String>, Option<String>)> {
        let sql = "SELECT iif(checksum = checksum('plan', ?1, ?3, plan), plan, NULL),
            iif(fallback_checksum = checksum('fallback', ?1, ?3, fallback), fallback, NULL) FROM plans WHERE job = ?2";
        Ok(self.first(sql, stage)?.unwrap_or_default())
    }

    /// Gives each task's report, if it has a sound one. Gives `None` unless the stage has all its tasks.
    pub(super) fn reports(&self, stage: StageKey) -> Result<Option<Vec<Option<String>>>> {
        let sql =
            "SELECT task, iif(checksum = checksum('report', ?1, ?3, task, report), report, NULL)
            FROM tasks WHERE job = ?2 ORDER BY task";
        let (tasks, reports): (Vec<i64>, _) =
            self.all::<(i64, Option<String>)>(sql, stage)?.into_iter().unzip();
        let count = self.first("SELECT tasks FROM stages WHERE job = ?2 AND number = ?3", stage)?;
        Ok(count.is_some_and(|(count,)| tasks.into_iter().eq(0..count)).then_some(reports))
    }

    /// Begins the stage that follows stage `after`. Does nothing if the job has moved on or ended.
    pub fn open_stage(&self, id: &str, after: u64, new: &NewStage, now: Time) -> Result<bool> {
        let NewStage { offer: StageOffer { stage, outlook, task_memory }, plan, fallback } = new;
        let tasks = stage.tasks as i64;
        let checksum = XxHash3_64::oneshot(plan.as_bytes()) as i64;
        let shares = outlook.shares();
        let task_share = (shares.end - shares.start) / tasks.max(1) as f64;
        // Only lost data takes the progress back.
        let open = "UPDATE jobs SET stage = stage + 1, tasks_left = ?1, plan_checksum = ?2, task_memory = ?3,
            share_done = ?4, task_share = ?5, progress = iif(damaged IS NULL, max(progress, ?4), ?4), damaged = NULL, moved_at = ?6
            WHERE id = ?7 AND stage = ?8 AND state <= 2 AND tasks_left = 0 RETURNING number, stage";
        let memory = saturated(*task_memory);
        let values = (tasks, checksum, memory, shares.start, task_share, now, id, after as i64);
        let Some((job, number)) = self.first::<(i64, i64)>(open, values)? else { return Ok(false) };
        self.drop_tasks(job)?;
        self.execute(
            "INSERT OR REPLACE INTO plans VALUES (?1, ?2, checksum('plan', ?4, ?5, ?2), ?3, checksum('fallback', ?4, ?5, ?3))",
            (job, plan, fallback, id, number),
        )?;
        let insert = "INSERT OR REPLACE INTO stages (job, number, label, unit, work, tasks) VALUES (?, ?, ?, ?, ?, ?)";
        self.execute(insert, (job, number, &stage.label, &stage.unit, stage.work as i64, tasks))?;
        for task in 0..tasks {
            self.execute("INSERT INTO tasks (job, task, ready_at) VALUES (?, ?, 0)", (job, task))?;
        }
        Ok(true)
    }

    pub fn finish(&self, id: &str, result: &str, now: Time) -> Result<()> {
        let Some(job) = self.end(id, JobState::Done, "", now)? else { return Ok(()) };
        let insert = "INSERT OR REPLACE INTO results VALUES (?1, ?2, checksum('result', ?3, ?2))";
        self.execute(insert, (job, result, id))
    }

    /// Abandons the stage, so that the planner goes back far enough to make `object` again.
    pub fn report_damage(
        &self,
        id: &str,
        stage: u64,
        object: &str,
        message: &str,
        now: Time,
    ) -> Result<()> {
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
            let cause = format!("the store lost data {rewinds} times; lastly, {message}");
            self.fail_job(id, &cause, now)?;
        }
        Ok(())
    }
}
