//! Gives each job its next stage, or its result, once the current stage is over.

use std::collections::HashMap;
use std::sync::atomic::AtomicBool;
use std::sync::mpsc::Receiver;
use std::time::{Duration, Instant};

use hiptrix_exec::{self as exec, AnyJob, Context, Workspace};
use hiptrix_storage::Folder;
use hiptrix_wire::JobState;

use super::{Shared, sweeper};
use crate::ledger::{NewStage, Waiting};
use crate::limits::RESULT_BYTES;
use crate::names;

const IDLE: Duration = Duration::from_millis(500);
/// How long the store or the ledger may be unwell before a job that needs planning fails.
const PLANNING_RETRY_PERIOD: Duration = Duration::from_secs(600);
/// What fenced and killed workers leave is deleted this often.
const SWEEP_INTERVAL: Duration = Duration::from_secs(5);

enum Setback {
    /// It may pass: the store or the ledger is unwell.
    Passing(String),
    Damage {
        object: String,
        message: String,
    },
    Fatal(String),
}

impl From<exec::Error> for Setback {
    fn from(error: exec::Error) -> Self {
        let message = error.to_string();
        match error {
            exec::Error::Damaged { object, .. } => Self::Damage { object, message },
            exec::Error::Io { .. } => Self::Passing(message),
            _ => Self::Fatal(message),
        }
    }
}

impl From<tonic::Status> for Setback {
    fn from(status: tonic::Status) -> Self {
        Self::Passing(status.message().to_owned())
    }
}

pub(super) fn run(shared: &Shared, chores: &Receiver<()>) {
    let mut failing_since = HashMap::<String, Instant>::new();
    let mut swept = Instant::now();
    while !shared.stopping.is_cancelled() {
        for id in shared.ledger.blocking_call(|ledger, _| ledger.waiting_jobs()).unwrap_or_default()
        {
            let _span = tracing::info_span!("planning", job = id).entered();
            let wanted = id.clone();
            let Ok(Some(waiting)) =
                shared.ledger.blocking_call(move |ledger, _| ledger.waiting(&wanted))
            else {
                continue;
            };
            let stage = waiting.stage;
            let since = failing_since.remove(&id);
            let recorded = match plan(shared, waiting) {
                Ok(()) => Ok(()),
                Err(Setback::Passing(cause))
                    if since.is_none_or(|since| since.elapsed() < PLANNING_RETRY_PERIOD) =>
                {
                    if since.is_none() {
                        tracing::warn!(
                            "planning failed, and will be tried for {PLANNING_RETRY_PERIOD:?}: {cause}"
                        );
                    }
                    failing_since.insert(id, since.unwrap_or_else(Instant::now));
                    continue;
                }
                Err(Setback::Damage { object, message }) => {
                    shared.ledger.blocking_call(move |ledger, _| {
                        ledger.report_damage(&id, stage, &object, &message)
                    })
                }
                Err(Setback::Passing(cause) | Setback::Fatal(cause)) => {
                    shared.ledger.blocking_call(move |ledger, _| {
                        ledger.end(&id, JobState::Failed, &cause).map(drop)
                    })
                }
            };
            // This job may need more at once, or another may now begin.
            recorded.into_iter().for_each(|()| shared.wake_planner());
        }
        if swept.elapsed() > SWEEP_INTERVAL {
            sweeper::remove_litter(shared);
            swept = Instant::now();
        }
        // Woken or not, there may be something to do.
        let _ = chores.recv_timeout(IDLE);
    }
    sweeper::remove_litter(shared);
}

fn plan(shared: &Shared, waiting: Waiting) -> Result<(), Setback> {
    let job = shared.catalog.open(&waiting.spec).map_err(Setback::Fatal)?;
    let id = waiting.id.clone();
    let after = waiting.stage;
    let folder = shared.folder.folder(&waiting.id)?;
    let (plan, fallback) = next_plan(&*job, waiting)?;
    let Some(stage) = job.stage(&plan, shared.roster.capacity())? else {
        let result = result(&*job, &plan, &folder)?;
        shared.ledger.blocking_call(move |ledger, _| ledger.finish(&id, &result))?;
        sweeper::remove_job(&folder);
        return Ok(());
    };
    tracing::info!(stage.label, stage.tasks, stage.work, "stage begins");
    folder.put(&names::plan(after + 1), plan.as_bytes())?;
    let mut needed = job.needed_objects(&plan)?;
    needed.extend(
        fallback.as_deref().map(|plan| job.needed_objects(plan)).transpose()?.into_iter().flatten(),
    );
    let new = NewStage { stage, plan, fallback };
    if shared.ledger.blocking_call(move |ledger, _| ledger.open_stage(&id, after, &new))? {
        shared.tasks_ready.notify_waiters();
        sweeper::remove_unneeded(&folder, after + 1, needed);
    }
    Ok(())
}

/// The plan to run next, and the one to fall back on. After damage, it is the latest plan that does
/// not need the damaged object, and therefore makes it again.
fn next_plan(
    job: &dyn AnyJob,
    Waiting { plans, reports, damaged, .. }: Waiting,
) -> exec::Result<(String, Option<String>)> {
    let Some((plan, fallback)) = plans else { return Ok((job.begin()?, None)) };
    let Some(damaged) = damaged else { return Ok((job.advance(&plan, &reports)?, Some(plan))) };
    let needs_it = |plan: &str| job.needed_objects(plan).map(|needed| needed.contains(&damaged));
    Ok(match fallback {
        _ if !needs_it(&plan)? => (plan, fallback),
        Some(fallback) if !needs_it(&fallback)? => (fallback, None),
        _ => (job.begin()?, None),
    })
}

fn result(job: &dyn AnyJob, plan: &str, store: &Folder) -> Result<String, Setback> {
    let workspace = &mut Workspace::new(Workspace::PRACTICAL_MAXIMUM)?;
    let stop = &AtomicBool::new(false);
    let result = job.finish(plan, &mut Context { store, workspace, prefix: "finish", stop })?;
    if result.len() > RESULT_BYTES {
        return Err(Setback::Fatal(format!(
            "the result is larger than the limit of {} MiB",
            RESULT_BYTES >> 20
        )));
    }
    Ok(result)
}
