//! Following a job to its end, with a bar for each stage.

use std::time::Instant;

use hiptrix_cluster::client::{Client, is_lost, spec_of};
use hiptrix_jobs::Request;
use hiptrix_wire::Job;
use indicatif::{ProgressBar, ProgressStyle};

use super::summary::{outlook, summary};
use crate::clock;
use crate::error::{Error, failure};
use crate::output::{counted, tell};
use crate::progress::{LINE_INTERVAL, SCREEN};

/// The steps of the bar for the whole job.
const STEPS: u64 = 1000;

#[derive(clap::Args, Clone, Copy)]
#[command(next_help_heading = "Cluster")]
pub struct AttachArgs {
    /// If the coordinator has this job already, unfinished or done, follow that one; `generate` needs its --seed
    #[arg(long, env = "HIPTRIX_ATTACH", value_parser = clap::builder::FalseyValueParser::new())]
    attach: bool,
}

/// Gives an error unless the job is done or still going.
pub fn check_not_lost(job: &Job) -> Result<(), Error> {
    if is_lost(job) { Err(failure(format!("job {} {}", job.id, summary(job)))) } else { Ok(()) }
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
    let id = match earlier
        .into_iter()
        .find(|job| !is_lost(job) && spec_of(job.spec.clone()) == spec)
    {
        Some(job) => {
            tell(&format!("note: attached to job {}", job.id));
            job.id
        }
        None => {
            if attach {
                tell(
                    "note: the coordinator has no job with the same options, so this is a new one",
                );
            }
            let job = client.submit(spec, None, 0).await?;
            on_submitted(&job.id);
            job.id
        }
    };
    let job = until_ended(client, &id).await?;
    Ok(R::receive(&result(client, &job).await?)?)
}

pub async fn until_ended(client: &Client, id: &str) -> Result<Job, Error> {
    let screen = &*SCREEN;
    let mut bars = Vec::<ProgressBar>::new();
    let whole = ProgressStyle::with_template("{prefix:>19} {wide_bar}\n{msg}");
    let state = screen.add(
        ProgressBar::new(STEPS)
            .with_style(whole.expect("a valid template"))
            .with_prefix("whole job"),
    );
    let style =
        ProgressStyle::with_template("{prefix:>19} {wide_bar} {pos:>4}/{len:<4} tasks {msg:>24}")
            .expect("a valid template");
    let (latest, shown) = tokio::sync::watch::channel(String::new());
    let watch = client.watch(id, |job| {
        latest.send_replace(summary(job));
        state.set_message(outlook(job));
        state.set_position((job.progress * STEPS as f64) as u64);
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
        job = watch => job.map_err(Error::from),
        never = signs_of_life => never,
    };
    bars.iter().chain([&state]).for_each(ProgressBar::finish_and_clear);
    job
}

/// Downloads the JSON of a job's result.
pub async fn result(client: &Client, job: &Job) -> Result<String, Error> {
    check_not_lost(job)?;
    client.result(&job.id).await.map_err(Error::from)
}
