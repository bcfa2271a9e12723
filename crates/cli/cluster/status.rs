//! The state of a coordinator's jobs, in the format that the user asked for.

use hiptrix_cluster::client::{spec_of, state_name};
use hiptrix_play::{AsText, Error};
use hiptrix_wire::Job;
use serde::Serialize;

use super::describe::describe;
use super::follow::summary;
use crate::output::{Format, print, print_json};
use crate::table::{Field, Table};

#[derive(Serialize)]
struct JobList<'a> {
    jobs: Vec<JobStatus<'a>>,
}

#[derive(Serialize)]
struct JobStatus<'a> {
    id: &'a str,
    state: String,
    job: String,
    submitted_at: u64,
    reason: Option<&'a str>,
    stages: Vec<StageStatus<'a>>,
}

#[derive(Serialize)]
struct StageStatus<'a> {
    stage: &'a str,
    tasks: u32,
    tasks_done: u32,
    #[serde(with = "AsText")]
    work: u64,
    unit: &'a str,
    #[serde(with = "AsText")]
    bytes_written: u64,
}

impl<'a> From<&'a Job> for JobStatus<'a> {
    fn from(job: &'a Job) -> Self {
        let stages = job.stages.iter().map(|stage| StageStatus {
            stage: &stage.label,
            tasks: stage.tasks,
            tasks_done: stage.tasks_done,
            work: stage.work,
            unit: &stage.unit,
            bytes_written: stage.bytes_written,
        });
        Self {
            id: &job.id,
            state: state_name(job.state()),
            job: describe(&spec_of(job.spec.clone())),
            submitted_at: job.submitted_at,
            reason: Some(job.error.as_str()).filter(|error| !error.is_empty()),
            stages: stages.collect(),
        }
    }
}

/// Prints only the id unless JSON is wanted, so that a script can keep it.
pub fn print_submitted(job: &Job, format: Format) -> Result<(), Error> {
    match format {
        Format::Json => print_json(&JobStatus::from(job)),
        Format::Csv | Format::Text => print(format!("{}\n", job.id)),
    }
}

pub fn print_list(jobs: &[Job], format: Format) -> Result<(), Error> {
    let jobs: Vec<JobStatus> = jobs.iter().map(JobStatus::from).collect();
    let rows = jobs.iter().map(|status| [status.id, &status.state, &status.job].map(Field::text));
    let table = Table::new(["id", "state", "job"], rows);
    match format {
        Format::Json => print_json(&JobList { jobs }),
        Format::Csv => print(table.csv()),
        Format::Text => print(table.text()),
    }
}

pub fn print_job(job: &Job, format: Format) -> Result<(), Error> {
    let status = JobStatus::from(job);
    let rows = status.stages.iter().map(|stage| {
        [
            Field::text(stage.stage),
            Field::number(stage.tasks),
            Field::number(stage.tasks_done),
            Field::number(stage.bytes_written),
        ]
    });
    let stages = Table::new(["stage", "tasks", "tasks_done", "bytes_written"], rows);
    match format {
        Format::Json => print_json(&status),
        Format::Csv => print(stages.csv()),
        Format::Text => {
            print(format!("{}\n\n{}\njob {} {}\n", status.job, stages.text(), job.id, summary(job)))
        }
    }
}
