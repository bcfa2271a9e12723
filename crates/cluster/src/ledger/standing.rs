//! Jobs as their clients see them.

use hiptrix_wire::{Job, JobState, Stage};
use rusqlite::{Params, Result, Row};

use super::checksum::SOUND_SPEC;
use super::jobs::read_spec;
use super::pace::{LONGEST_WAIT, Pace};
use super::{Ledger, Time};
use crate::client::wire_spec;
use crate::limits::JOBS_PER_PAGE;

/// A job, with what else tells whether it is well.
#[derive(Clone, Debug, PartialEq)]
pub struct Standing {
    pub job: Job,
    pub leases: u32,
    /// Since it last moved on in any way.
    pub idle_milliseconds: i64,
    number: i64,
}

pub struct Page {
    pub jobs: Vec<Standing>,
    /// The `before` of the next page, if there may be one.
    pub next: Option<i64>,
}

impl Standing {
    fn read(row: &Row, now: Time) -> Result<Self> {
        let mut job = Job {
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
        if job.state() == JobState::Done {
            job.progress = 1.0;
        }
        let idle_milliseconds = now - row.get::<_, i64>("moved_at")?;
        let mut standing =
            Self { job, leases: row.get("leases")?, idle_milliseconds, number: row.get("number")? };
        if standing.job.state() == JobState::Running && !standing.job.paused && standing.is_served()
        {
            let pace = Pace {
                processor_seconds: row.get("recent_processor_seconds")?,
                seconds: row.get("recent_seconds")?,
            };
            pace.after_silence(idle_milliseconds)
                .project(&mut standing.job, row.get("share_done")?);
        }
        Ok(standing)
    }

    /// Whether a worker has a task of it, or had one a moment ago.
    pub fn is_served(&self) -> bool {
        self.leases > 0 || self.idle_milliseconds < LONGEST_WAIT
    }
}

impl Ledger {
    fn standings(
        &self,
        condition: &str,
        parameters: impl Params,
        now: Time,
    ) -> Result<Vec<Standing>> {
        let sql = format!(
            "SELECT *, {SOUND_SPEC} AS sound_spec, iif(tasks_left > 0, task_memory, 0) AS worker_memory,
            (SELECT count(*) FROM attempts WHERE job = jobs.number) AS leases FROM jobs WHERE {condition}"
        );
        let mut query = self.database.prepare_cached(&sql)?;
        query.query_map(parameters, |row| Standing::read(row, now))?.collect()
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

    /// Newest first.
    pub fn jobs(&self, before: i64, now: Time) -> Result<Page> {
        let condition = format!("number < ? ORDER BY number DESC LIMIT {JOBS_PER_PAGE}");
        let jobs = self.standings(&condition, [before], now)?;
        Ok(Page { next: jobs.get(JOBS_PER_PAGE - 1).map(|last| last.number), jobs })
    }

    pub fn unfinished_jobs(&self, now: Time) -> Result<Vec<Standing>> {
        self.standings("state <= 2", [], now)
    }

    pub fn jobs_by_state(&self) -> Result<Vec<(i32, i64)>> {
        self.all("SELECT state, count(*) FROM jobs GROUP BY state", [])
    }
}
