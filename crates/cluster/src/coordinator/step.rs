//! Gives one job its next stage, or its result.

use std::sync::atomic::AtomicBool;

use hiptrix_exec::{self as exec, AnyJob, Context, Stage, Workspace};
use hiptrix_storage::Folder;

use super::Shared;
use super::one_job::between_stages;
use super::sweeper::Needed;
use crate::ledger::{NewStage, Past, Waiting};
use crate::limits::RESULT_BYTES;
use crate::names;

pub(super) enum Setback {
    Ledger,
    Store(String),
    Damage { object: String, message: String },
    Fatal(String),
}

impl From<exec::Error> for Setback {
    fn from(error: exec::Error) -> Self {
        let message = error.to_string();
        match error {
            exec::Error::Damaged { object, .. } => Self::Damage { object, message },
            exec::Error::Io { .. } | exec::Error::StoreRefused { .. } => Self::Store(message),
            _ => Self::Fatal(message),
        }
    }
}

impl From<tonic::Status> for Setback {
    fn from(_: tonic::Status) -> Self {
        Self::Ledger
    }
}

pub(super) fn take(shared: &Shared, waiting: Waiting) -> Result<(), Setback> {
    let Waiting { id, spec, stage: after, past } = waiting;
    let job = shared.open_jobs.get(&id, &spec, 0).map_err(Setback::Fatal)?;
    let folder = names::job_folder(&shared.folder, &shared.cluster, &id)?.impatient();
    let (plan, fallback) = next_plan(&*job, past)?;
    let Some(offer) = job.stage(&plan, shared.roster.capacity())? else {
        let result = result(&*job, &plan, &folder)?;
        if shared.cluster.is_empty() {
            shared.ending.get_or_init(|| between_stages(after + 1, plan));
        }
        shared.ledger.blocking_call(move |ledger, now| ledger.finish(&id, &result, now))?;
        shared.sweeper.sweep_soon();
        return Ok(());
    };
    folder.put(&names::plan(after + 1), plan.as_bytes())?;
    let Stage { label, tasks, work, .. } = &offer.stage;
    tracing::info!(stage.label = label, stage.tasks = tasks, stage.work = work, "stage begins");
    let mut needed = Needed { stage: after + 1, objects: Default::default() };
    for plan in [&plan].into_iter().chain(&fallback) {
        needed.objects.extend(job.needed_objects(plan)?);
    }
    let new = NewStage { offer, plan, fallback };
    let opened = id.clone();
    if shared
        .ledger
        .blocking_call(move |ledger, now| ledger.open_stage(&opened, after, &new, now))?
    {
        shared.sweeper.keep_only(id, needed);
    }
    Ok(())
}

/// The plan to run next, and the one to fall back on.
fn next_plan(job: &dyn AnyJob, past: Past) -> exec::Result<(String, Option<String>)> {
    Ok(match past {
        Past::NotBegun => (job.begin()?, None),
        Past::Done { plan, reports } => (job.advance(&plan, &reports)?, Some(plan)),
        Past::Abandoned { plan, fallback, damaged: None } => (plan, fallback),
        Past::Abandoned { plan, fallback, damaged: Some(damaged) } => {
            let needs_it = |plan: &String| Ok(job.needed_objects(plan)?.contains(&damaged));
            match exec::rewind(plan, fallback, needs_it)? {
                Some(plans) => plans,
                None => (job.begin()?, None),
            }
        }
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
