//! Following a job to its end, with a bar for each stage.

use std::time::Instant;

use hiptrix_cluster::client::{Client, state_name};
use hiptrix_jobs::Request;
use hiptrix_play::{Error, failure};
use hiptrix_wire::{Job, JobState};
use indicatif::{ProgressBar, ProgressStyle};

use super::access::AccessArgs;
use super::errors::from_cluster;
use crate::clock;
use crate::output::{counted, tell};
use crate::progress::{LINE_INTERVAL, SCREEN};
use crate::runtime::runtime;

/// Words a job's state, such as "running: layer 10, 3 of 40 tasks done".
pub fn summary(job: &Job) -> String {
    let state = state_name(job.state());
    match (job.state(), job.stages.last()) {
        (JobState::Running, Some(stage)) => {
            format!("{state}: {}, {} of {} tasks done", stage.label, stage.tasks_done, stage.tasks)
        }
        (JobState::Queued, _) => format!("{state}: waiting for a worker"),
        (JobState::Failed, _) => format!("{state}: {}", job.error),
        _ => state,
    }
}

/// Gives an error unless the job is done or still going.
pub fn check_not_lost(job: &Job) -> Result<(), Error> {
    match job.state() {
        JobState::Failed | JobState::Cancelled => {
            Err(failure(format!("job {} {}", job.id, summary(job))))
        }
        _ => Ok(()),
    }
}

/// Gives the job's result. `on_submitted` is told its id.
pub fn submit_and_wait<R: Request>(
    access: &AccessArgs,
    request: &R,
    on_submitted: impl FnOnce(&str),
) -> Result<R::Result, Error> {
    runtime(1)?.block_on(async {
        let client = access.client()?;
        let id = client.submit(request.spec(), None).await.map_err(from_cluster)?.id;
        on_submitted(&id);
        let job = until_ended(&client, &id).await?;
        request.receive(&result(&client, &job).await?)
    })
}

pub async fn until_ended(client: &Client, id: &str) -> Result<Job, Error> {
    let screen = &*SCREEN;
    let mut bars = Vec::<ProgressBar>::new();
    let state = screen.add(
        ProgressBar::new(0)
            .with_style(ProgressStyle::with_template("{wide_msg}").expect("a valid template")),
    );
    let style =
        ProgressStyle::with_template("{prefix:>19} {wide_bar} {pos:>4}/{len:<4} tasks {msg:>24}")
            .expect("a valid template");
    let (latest, shown) = tokio::sync::watch::channel(String::new());
    let watch = client.watch(id, |job| {
        latest.send_replace(summary(job));
        state.set_message(summary(job));
        for (index, stage) in job.stages.iter().enumerate().filter(|_| !screen.is_hidden()) {
            if index == bars.len() {
                let bar = screen.insert_before(
                    &state,
                    ProgressBar::new(stage.tasks.into()).with_style(style.clone()),
                );
                bar.set_prefix(stage.label.clone());
                bar.set_message(counted(stage.work, stage.unit.trim_end_matches('s')));
                bars.push(bar);
            }
            bars[index].set_position(stage.tasks_done.into());
        }
        // The oldest bars make way, so that the live one stays on the screen.
        bars.iter().rev().skip(20).for_each(|bar| screen.remove(bar));
    });
    let signs_of_life = async {
        let began = Instant::now();
        loop {
            tokio::time::sleep(clock::tick(LINE_INTERVAL)).await;
            if screen.is_hidden() {
                tell(&format!(
                    "job {id} after {} s, {}",
                    began.elapsed().as_secs(),
                    *shown.borrow()
                ));
            }
        }
    };
    let job = tokio::select! {
        job = watch => job.map_err(from_cluster),
        never = signs_of_life => never,
    };
    bars.iter().chain([&state]).for_each(ProgressBar::finish_and_clear);
    job
}

/// Downloads the JSON of a job's result.
pub async fn result(client: &Client, job: &Job) -> Result<String, Error> {
    check_not_lost(job)?;
    client.result(&job.id).await.map_err(from_cluster)
}
