//! The state of a coordinator's jobs, in the format that the user asked for.

use hiptrix_cluster::client::spec_of;
use hiptrix_wire::{Job, Stage};
use serde_json::{Value, json};

use super::describe::describe;
use super::summary::{percent, summary, time_left};
use crate::error::Error;
use crate::output::{Format, print, print_json};
use crate::table::{Field, Table};

fn command(job: &Job) -> String {
    describe(&spec_of(job.spec.clone()))
}

fn eta_seconds(job: &Job) -> Option<u64> {
    job.eta_seconds.map(|seconds| seconds.ceil() as u64)
}

fn status(job: &Job) -> Value {
    let stage = |stage: &Stage| {
        json!({
            "stage": stage.label,
            "tasks": stage.tasks,
            "tasks_done": stage.tasks_done,
            "work": stage.work.to_string(),
            "unit": stage.unit,
            "bytes_written": stage.bytes_written.to_string(),
        })
    };
    json!({
        "id": job.id,
        "state": job.state().to_string(),
        "job": command(job),
        "submitted_at": job.submitted_at,
        "reason": Some(&job.error).filter(|error| !error.is_empty()),
        "progress": job.progress,
        "progress_per_second": job.progress_per_second,
        "eta_seconds": eta_seconds(job),
        "cores": job.cores,
        "processor_seconds": job.processor_seconds,
        "paused": job.paused,
        "priority": job.priority,
        "waiting_for": Some(&job.waiting_for).filter(|want| !want.is_empty()),
        "stages": Vec::from_iter(job.stages.iter().map(stage)),
    })
}

/// Prints only the id unless JSON is wanted, so that a script can keep it.
pub fn print_submitted(job: &Job, format: Format) -> Result<(), Error> {
    if format == Format::Json { print_json(&status(job)) } else { print(format!("{}\n", job.id)) }
}

pub fn print_list(jobs: &[Job], format: Format) -> Result<(), Error> {
    match format {
        Format::Json => print_json(&json!({ "jobs": Vec::from_iter(jobs.iter().map(status)) })),
        Format::Csv => {
            let columns = ["id", "state", "job", "progress", "eta_seconds", "paused", "priority"];
            let rows = jobs.iter().map(|job| {
                [
                    Field::text(&job.id),
                    Field::text(job.state()),
                    Field::text(command(job)),
                    Field::text(job.progress),
                    Field::optional(eta_seconds(job)),
                    Field::text(job.paused),
                    Field::Signed(job.priority),
                ]
            });
            print(Table::new(columns, rows).csv())
        }
        Format::Text => {
            let columns = ["id", "state", "progress", "time_left", "priority", "job"];
            let rows = jobs.iter().map(|job| {
                let (state, priority) = (job.state().to_string(), job.priority.to_string());
                [
                    job.id.clone(),
                    state,
                    percent(job.progress),
                    time_left(job),
                    priority,
                    command(job),
                ]
            });
            print(Table::new(columns, rows.map(|row| row.map(Field::Text))).text())
        }
    }
}

/// Prints one line, or the status that JSON has for any job. `verb` says what was done to it.
pub fn print_changed(job: &Job, verb: &str, format: Format) -> Result<(), Error> {
    match format {
        Format::Json => print_json(&status(job)),
        Format::Csv => print_list(std::slice::from_ref(job), format),
        Format::Text => print(format!("job {} {verb}\n", job.id)),
    }
}

pub fn print_job(job: &Job, format: Format) -> Result<(), Error> {
    let rows = job.stages.iter().map(|stage| {
        let [tasks, tasks_done] = [stage.tasks, stage.tasks_done].map(Field::number);
        [Field::text(&stage.label), tasks, tasks_done, Field::number(stage.bytes_written)]
    });
    let stages = Table::new(["stage", "tasks", "tasks_done", "bytes_written"], rows);
    match format {
        Format::Json => print_json(&status(job)),
        Format::Csv => print(stages.csv()),
        Format::Text => print(format!(
            "{}\n\n{}\njob {} {}\n",
            command(job),
            stages.text(),
            job.id,
            summary(job)
        )),
    }
}
