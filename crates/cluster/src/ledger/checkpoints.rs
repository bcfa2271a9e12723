//! A job's progress in the form of a store's checkpoint, both ways.

use hiptrix_exec::{Checkpoint, StageOffer};
use rusqlite::Result;
use serde_json::value::RawValue;

use super::{Ledger, NewStage, Time};

/// A checkpoint whose states and reports stay JSON.
pub type OpaqueCheckpoint = Checkpoint<Box<RawValue>, Box<RawValue>>;

pub(crate) fn between_stages(stage_number: u64, plan: String) -> OpaqueCheckpoint {
    let state = RawValue::from_string(plan).expect("a job's state is JSON");
    Checkpoint { stage_number, ..Checkpoint::new(state) }
}

impl Ledger {
    /// Gives `None` unless the job is under way, and has a sound plan.
    pub fn checkpoint(&self, id: &str) -> Result<Option<OpaqueCheckpoint>> {
        let sql = "SELECT number, stage FROM jobs WHERE id = ? AND state <= 2";
        let Some((job, stage)) = self.first(sql, [id])? else { return Ok(None) };
        let (plan, fallback) = self.plans((id, job, stage))?;
        let (state, fallback, reports) = match plan {
            Some(plan) => (Some(plan), fallback, self.reports((id, job, stage))?),
            None => (fallback, None, None),
        };
        let raw = |json| RawValue::from_string(json).ok();
        Ok(state.and_then(raw).map(|state| Checkpoint {
            stage_number: stage as u64,
            state,
            fallback: fallback.and_then(raw),
            reports: reports.into_iter().flatten().map(|report| report.and_then(raw)).collect(),
        }))
    }

    /// Puts a job that has just been submitted to a new ledger where a checkpoint has it. The stage's
    /// number must be at least 1, and `offer` is that stage.
    pub fn adopt(
        &self,
        id: &str,
        checkpoint: &OpaqueCheckpoint,
        mut offer: StageOffer,
        now: Time,
    ) -> Result<()> {
        let Checkpoint { stage_number, state, fallback, reports } = checkpoint;
        // Attempts' numbers are in the names of objects, and earlier runs on this store had their own.
        self.execute("INSERT INTO sqlite_sequence VALUES ('attempts', ?)", [fastrand::u32(..)])?;
        self.execute("UPDATE jobs SET stage = ?", [*stage_number as i64 - 1])?;
        offer.stage.tasks = reports.len();
        let fallback = fallback.as_ref().map(ToString::to_string);
        let stage = NewStage { offer, plan: state.to_string(), fallback };
        self.open_stage(id, stage_number - 1, &stage, now)?;
        let commit = "UPDATE tasks SET report = ?1, checksum = checksum('report', ?2, ?3, task, ?1) WHERE task = ?4";
        for (task, report) in (0..).zip(reports) {
            if let Some(report) = report {
                self.execute(commit, (report.get(), id, *stage_number as i64, task))?;
            }
        }
        let done = reports.iter().flatten().count() as i64;
        self.execute("UPDATE stages SET tasks_done = ?", [done])?;
        self.execute("UPDATE jobs SET share_done = share_done + ? * task_share", [done])?;
        // A stage that had not begun is left for the planner to divide.
        self.execute("DELETE FROM stages WHERE tasks = 0", [])?;
        self.recover(now)
    }
}
