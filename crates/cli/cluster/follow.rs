//! Following a job to its end, with a bar for each stage.

use std::cell::RefCell;
use std::time::{Duration, Instant};

use hiptrix_cluster::client::{Client, spec_of};
use hiptrix_exec::{Event, Progress};
use hiptrix_jobs::Request;
use hiptrix_wire::{Job, JobState};
use indicatif::ProgressBar;

use super::summary::{outlook, summary};
use crate::error::{Error, failure};
use crate::output::{counted, tell};
use crate::progress::{LINE_INTERVAL, SCREEN, style};
use crate::{clock, host};

/// The steps of the bar for the whole job.
const STEPS: u64 = 1000;
const STAGE_BAR: &str = "{prefix:>19} {wide_bar} {pos:>4}/{len:<4} tasks {msg:>24}";

#[derive(clap::Args, Clone, Copy)]
#[command(next_help_heading = "Cluster")]
pub struct AttachArgs {
    /// If the coordinator has this job already, unfinished or done, follow that one; `generate` needs its --seed
    #[arg(long, env = "HIPTRIX_ATTACH", value_parser = clap::builder::FalseyValueParser::new())]
    attach: bool,
}

/// Gives an error unless the job is done or still going.
pub fn check_not_lost(job: &Job) -> Result<(), Error> {
    if job.is_lost() { Err(failure(format!("job {} {}", job.id, summary(job)))) } else { Ok(()) }
}

/// Gives the job's result. `on_submitted` is told its id, if it is a new one.
pub async fn submit_and_wait<R: Request>(
    client: &Client,
    AttachArgs { attach }: AttachArgs,
    request: &R,
    on_submitted: impl FnOnce(&str),
) -> Result<R::Answer, Error> {
    let spec = request.spec();
    let earlier = if attach { client.list().await? } else { Vec::new() };
    let is_same = |job: &Job| !job.is_lost() && spec_of(job.spec.clone()).matches(&spec);
    let id = if let Some(job) = earlier.into_iter().find(is_same) {
        tell(&format!("note: attached to job {}", job.id));
        job.id
    } else {
        if attach {
            tell("note: the coordinator has no job with the same options, so this is a new one");
        }
        let job = client.submit(spec, None, 0).await?;
        on_submitted(&job.id);
        job.id
    };
    let job = until_ended(client, &id).await?;
    Ok(R::receive(&result(client, &job).await?)?)
}

fn bar(length: u64, template: &str, prefix: &str) -> ProgressBar {
    ProgressBar::new(length).with_style(style(template)).with_prefix(prefix.to_owned())
}

/// A job that is not moving says why, in place of its stage.
fn progress_of(job: &Job) -> Progress {
    let stage = job.stages.last().cloned().unwrap_or_default();
    let is_moving = job.state() == JobState::Running && !job.paused && job.waiting_for.is_empty();
    Progress {
        stage: if is_moving { stage.label } else { outlook(job) },
        done: stage.tasks_done.into(),
        total: stage.tasks.into(),
        unit: "tasks".to_owned(),
        time_left: job.eta_seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok()),
    }
}

pub async fn until_ended(client: &Client, id: &str) -> Result<Job, Error> {
    if let Some(host) = host::current() {
        let tell = |job: &Job| host.monitor.tell(Event::Progress(progress_of(job)));
        return Ok(client.watch(id, tell).await?);
    }
    let whole = SCREEN.add(bar(STEPS, "{prefix:>19} {wide_bar}\n{msg}", "whole job"));
    let mut bars = Vec::<ProgressBar>::new();
    let latest = RefCell::new(String::new());
    let watch = client.watch(id, |job| {
        latest.replace(summary(job));
        whole.set_message(outlook(job));
        whole.set_position((job.progress * STEPS as f64) as u64);
        for (index, stage) in job.stages.iter().enumerate().filter(|_| !SCREEN.is_hidden()) {
            if index == bars.len() {
                let new = bar(stage.tasks.into(), STAGE_BAR, &stage.label);
                let work = counted(stage.work, stage.unit.trim_end_matches('s'));
                bars.push(SCREEN.insert_before(&whole, new.with_message(work)));
            }
            bars[index].set_position(stage.tasks_done.into());
        }
        // The oldest bars make way, so that the live one stays on the screen.
        bars.iter().rev().skip(20).for_each(|bar| SCREEN.remove(bar));
    });
    let signs_of_life = async {
        let began = Instant::now();
        loop {
            tokio::time::sleep(clock::tick(LINE_INTERVAL)).await;
            if SCREEN.is_hidden() {
                tell(&format!(
                    "job {id} after {} s, {}",
                    began.elapsed().as_secs(),
                    latest.borrow()
                ));
            }
        }
    };
    let job = tokio::select! {
        job = watch => job.map_err(Error::from),
        never = signs_of_life => never,
    };
    bars.iter().chain([&whole]).for_each(ProgressBar::finish_and_clear);
    job
}

/// Downloads the JSON of a job's result.
pub async fn result(client: &Client, job: &Job) -> Result<String, Error> {
    check_not_lost(job)?;
    Ok(client.result(&job.id).await?)
}
