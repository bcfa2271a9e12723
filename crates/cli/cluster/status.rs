//! The state of a coordinator's jobs and workers, in the format that the user asked for.

use bytesize::ByteSize;
use hiptrix_cluster::client::spec_of;
use hiptrix_wire::{Job, Stage, WorkerStatus};
use jiff::Timestamp;
use serde_json::{Value, json};

use super::summary::{percent, summary, time_left};
use crate::cited::describe;
use crate::error::Error;
use crate::output::{Format, print, print_json};
use crate::table::{Field, Table};

fn command(job: &Job) -> String {
    describe(&spec_of(job.spec.clone()))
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
        "eta_seconds": job.eta_seconds.map(|seconds| seconds.ceil() as u64),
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

/// Makes the CSV of some jobs.
fn list(jobs: &[Job]) -> Table {
    let columns = ["id", "state", "job", "progress", "eta_seconds", "paused", "priority"];
    Table::of_json(&columns, jobs.iter().map(status))
}

pub fn print_list(jobs: &[Job], format: Format) -> Result<(), Error> {
    let rows = jobs.iter().map(|job| {
        let (state, priority) = (job.state().to_string(), job.priority.to_string());
        [job.id.clone(), state, percent(job.progress), time_left(job), priority, command(job)]
    });
    let columns = ["id", "state", "progress", "time_left", "priority", "job"];
    let text = Table::new(columns, rows.map(|row| row.map(Field::Text))).text();
    format.print(json!({ "jobs": Vec::from_iter(jobs.iter().map(status)) }), list(jobs), text)
}

/// Prints one line, or the status that JSON has for any job. `verb` says what was done to it.
pub fn print_changed(job: &Job, verb: &str, format: Format) -> Result<(), Error> {
    format.print(status(job), list(std::slice::from_ref(job)), format!("job {} {verb}\n", job.id))
}

pub fn print_job(job: &Job, format: Format) -> Result<(), Error> {
    let rows = job.stages.iter().map(|stage| {
        let [tasks, tasks_done] = [stage.tasks, stage.tasks_done].map(Field::number);
        [Field::text(&stage.label), tasks, tasks_done, Field::number(stage.bytes_written)]
    });
    let stages = Table::new(["stage", "tasks", "tasks_done", "bytes_written"], rows);
    let text = format!("{}\n\n{}\njob {} {}\n", command(job), stages.text(), job.id, summary(job));
    format.print(status(job), stages, text)
}

pub fn print_workers(workers: &[WorkerStatus], format: Format) -> Result<(), Error> {
    let rows = workers.iter().map(|worker| {
        [
            Field::text(&worker.name),
            Field::number(worker.threads),
            Field::text(ByteSize(worker.memory)),
            Field::text(&worker.version),
            Field::optional(Timestamp::from_second((worker.last_seen / 1000) as i64).ok()),
            Field::number(worker.tasks_done),
        ]
    });
    let columns = ["name", "threads", "memory", "version", "last_seen", "tasks_done"];
    let text = Table::new(columns, rows).text();
    format.print(json!({ "workers": workers }), Table::of_json(&columns, workers), text)
}
