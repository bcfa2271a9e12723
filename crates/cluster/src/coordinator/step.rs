//! Gives one job its next stage, or its result.

use std::sync::atomic::AtomicBool;

use hiptrix_exec::{AnyJob, Context, Result, Stage, Workspace, rewind};

use super::Shared;
use super::sweeper::Needed;
use crate::error::job_fault;
use crate::ledger::{NewStage, Past, Waiting, between_stages};
use crate::limits::RESULT_BYTES;
use crate::names;

pub(super) fn take(shared: &Shared, id: &str, waiting: Waiting) -> crate::Result<()> {
    let (after, number) = (waiting.stage, waiting.stage + 1);
    let job = shared.jobs.get(id, &waiting.spec, 0)?;
    let store = &shared.store.job_folder(id)?.impatient();
    let (plan, fallback) = next_plan(&*job, waiting.past)?;
    if let Some(offer) = job.stage(&plan, shared.roster.capacity())? {
        store.put(&names::plan(number), plan.as_bytes())?;
        let Stage { label, tasks, work, .. } = &offer.stage;
        tracing::info!(stage.label = label, stage.tasks = tasks, stage.work = work, "stage begins");
        let mut needed = Needed { stage: number, objects: Default::default() };
        for plan in [&plan].into_iter().chain(&fallback) {
            needed.objects.extend(job.needed_objects(plan)?);
        }
        let new = NewStage { offer, plan, fallback };
        if shared.ledger.transact(|ledger, now| ledger.open_stage(id, after, &new, now))? {
            shared.needed.lock().insert(id.to_owned(), needed);
        }
        return Ok(());
    }
    let workspace = &mut Workspace::new(Workspace::PRACTICAL_MAXIMUM)?;
    let stop = &AtomicBool::new(false);
    let result = job.finish(&plan, &mut Context { store, workspace, prefix: "finish", stop })?;
    if result.len() > RESULT_BYTES {
        let limit = RESULT_BYTES >> 20;
        return Err(job_fault(format!("the result is larger than the limit of {limit} MiB")).into());
    }
    if shared.store.cluster.is_none() {
        shared.ending.get_or_init(|| between_stages(number, plan));
    }
    Ok(shared.ledger.transact(|ledger, now| ledger.finish(id, &result, now))?)
}

/// Gives the plan to run next, and the one to fall back on.
fn next_plan(job: &dyn AnyJob, past: Past) -> Result<(String, Option<String>)> {
    Ok(match past {
        Past::NotBegun => (job.begin()?, None),
        Past::Done { plan, reports } => (job.advance(&plan, &reports)?, Some(plan)),
        Past::Abandoned { plan, fallback, damaged: None } => (plan, fallback),
        Past::Abandoned { plan, fallback, damaged: Some(damaged) } => {
            let needs_it = |plan: &String| Ok(job.needed_objects(plan)?.contains(&damaged));
            match rewind(plan, fallback, needs_it)? {
                Some(plans) => plans,
                None => (job.begin()?, None),
            }
        }
    })
}
