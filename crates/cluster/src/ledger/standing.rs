//! Jobs as their clients see them.

use hiptrix_wire::{Job, JobState, Stage};
use rusqlite::{Params, Result, Row};

use super::checksum::SOUND_SPEC;
use super::jobs::read_spec;
use super::pace::{LONGEST_WAIT, project};
use super::{Ledger, Time};
use crate::client::wire_spec;
use crate::limits::JOBS_PER_PAGE;

/// A job, with the facts that show whether it is held up.
#[derive(Clone, Debug, PartialEq)]
pub struct Standing {
    pub job: Job,
    pub leases: u32,
    /// The time since it last moved on in any way.
    pub idle_milliseconds: i64,
    /// Whether every worker is too small for it. The coordinator fills this in.
    pub lacks_memory: bool,
    /// Jobs are numbered in the order of their submission.
    pub number: i64,
}

impl Standing {
    fn read(row: &Row, now: Time) -> Result<Self> {
        let job = Job {
            id: row.get("id")?,
            spec: read_spec(row.get("sound_spec")?).and_then(wire_spec),
            state: row.get("state")?,
            error: row.get("error")?,
            submitted_at: row.get::<_, i64>("submitted_at")? as u64,
            progress: row.get::<_, f64>("progress")?.clamp(0.0, 1.0),
            paused: row.get("paused")?,
            priority: row.get("priority")?,
            processor_seconds: row.get("processor_seconds")?,
            worker_memory: row.get::<_, i64>("worker_memory")?.max(0) as u64,
            ..Job::default()
        };
        let idle_milliseconds = now - row.get::<_, i64>("moved_at")?;
        let (leases, number) = (row.get("leases")?, row.get("number")?);
        let mut standing = Self { job, leases, idle_milliseconds, lacks_memory: false, number };
        match standing.job.state() {
            JobState::Done => standing.job.progress = 1.0,
            JobState::Running if !standing.job.paused && standing.is_served() => {
                project(&mut standing.job, row, idle_milliseconds)?
            }
            _ => {}
        }
        Ok(standing)
    }

    /// Whether a worker has a task of it, or had one a moment ago.
    pub fn is_served(&self) -> bool {
        self.leases > 0 || self.idle_milliseconds < LONGEST_WAIT
    }
}

impl Ledger {
    fn standings(&self, filter: &str, values: impl Params, now: Time) -> Result<Vec<Standing>> {
        let sql = format!(
            "SELECT *, {SOUND_SPEC} AS sound_spec, iif(tasks_left > 0, task_memory, 0) AS worker_memory,
            (SELECT count(*) FROM attempts WHERE job = jobs.number) AS leases FROM jobs WHERE {filter}"
        );
        let mut query = self.database.prepare_cached(&sql)?;
        query.query_map(values, |row| Standing::read(row, now))?.collect()
    }

    /// Only this gives a job's stages.
    pub fn job(&self, id: &str, now: Time) -> Result<Option<Standing>> {
        let Some(mut standing) = self.standings("id = ?", [id], now)?.pop() else {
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
        standing.job.stages = self.all(stages, [standing.number])?.into_iter().map(stage).collect();
        Ok(Some(standing))
    }

    /// Gives the newest [`JOBS_PER_PAGE`] jobs whose numbers are below `before`, newest first.
    pub fn jobs(&self, before: i64, now: Time) -> Result<Vec<Standing>> {
        let newest = format!("number < ? ORDER BY number DESC LIMIT {JOBS_PER_PAGE}");
        self.standings(&newest, [before], now)
    }

    pub fn unfinished_jobs(&self, now: Time) -> Result<Vec<Standing>> {
        self.standings("state <= 2", [], now)
    }

    pub fn jobs_by_state(&self) -> Result<Vec<(i32, i64)>> {
        self.all("SELECT state, count(*) FROM jobs GROUP BY state", [])
    }
}
