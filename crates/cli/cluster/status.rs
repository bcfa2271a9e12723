//! The state of a coordinator's jobs, in the format that the user asked for.

use hiptrix_cluster::client::{spec_of, state_name};
use hiptrix_play::AsText;
use hiptrix_wire::Job;
use serde::Serialize;

use super::describe::describe;
use super::summary::{percent, summary, time_left};
use crate::error::Error;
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
    progress: f64,
    progress_per_second: f64,
    eta_seconds: Option<u64>,
    cores: f64,
    processor_seconds: f64,
    paused: bool,
    priority: i32,
    waiting_for: Option<&'a str>,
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
            progress: job.progress,
            progress_per_second: job.progress_per_second,
            eta_seconds: job.eta_seconds.map(|seconds| seconds.ceil() as u64),
            cores: job.cores,
            processor_seconds: job.processor_seconds,
            paused: job.paused,
            priority: job.priority,
            waiting_for: Some(job.waiting_for.as_str()).filter(|want| !want.is_empty()),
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
    let statuses: Vec<JobStatus> = jobs.iter().map(JobStatus::from).collect();
    match format {
        Format::Json => print_json(&JobList { jobs: statuses }),
        Format::Csv => {
            let rows = statuses.iter().map(|status| {
                [
                    Field::text(status.id),
                    Field::text(&status.state),
                    Field::text(&status.job),
                    Field::text(status.progress),
                    Field::optional(status.eta_seconds),
                    Field::text(status.paused),
                    Field::Signed(status.priority),
                ]
            });
            print(
                Table::new(
                    ["id", "state", "job", "progress", "eta_seconds", "paused", "priority"],
                    rows,
                )
                .csv(),
            )
        }
        Format::Text => {
            let rows = jobs.iter().zip(statuses).map(|(job, status)| {
                [
                    job.id.clone(),
                    status.state,
                    percent(job.progress),
                    time_left(job),
                    job.priority.to_string(),
                    status.job,
                ]
                .map(Field::Text)
            });
            print(
                Table::new(["id", "state", "progress", "time_left", "priority", "job"], rows)
                    .text(),
            )
        }
    }
}

/// Prints one line, or the status that JSON has for any job. `verb` says what was done to it.
pub fn print_changed(job: &Job, verb: &str, format: Format) -> Result<(), Error> {
    match format {
        Format::Json => print_json(&JobStatus::from(job)),
        Format::Csv => print_list(std::slice::from_ref(job), format),
        Format::Text => print(format!("job {} {verb}\n", job.id)),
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
