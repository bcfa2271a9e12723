//! Finds the jobs whose stage is over, and moves each on in a thread of its own. That thread alone
//! waits for the store, so a request that stalls holds up no other job.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use hiptrix_exec::Error::{Damaged, Io, OutOfRoom, StoreRefused};
use hiptrix_exec::{self as exec, AnyJob, Context, Fallback, Stage, Workspace, rewind};

use super::Shared;
use super::metrics::Witness;
use super::sweeper::Needed;
use crate::error::{catch_panic, job_fault};
use crate::ledger::{NewStage, Past, Waiting, between_stages};
use crate::limits::RESULT_BYTES;
use crate::{Error, Result, names};

const IDLE: Duration = Duration::from_millis(500);
const RETRY_DELAY: Duration = Duration::from_millis(500);

/// Returns once the coordinator is stopping.
pub(super) async fn run(shared: &Arc<Shared>) {
    while !shared.stopping.is_cancelled() {
        let most_memory = shared.roster.most_memory().unwrap_or(u64::MAX);
        let waiting = shared.ledger.call(move |ledger, _| ledger.waiting_jobs(most_memory)).await;
        for id in waiting.unwrap_or_default() {
            if !shared.being_planned.lock().contains_key(&id) {
                shared.being_planned.lock().insert(id.clone(), None);
                let shared = shared.clone();
                // This is a plain thread, as a runtime would wait for its own before it stops.
                std::thread::spawn(move || move_on(&shared, &id));
            }
        }
        shared.jobs.close_idle();
        // Woken or not, there may be something to do.
        let _ = tokio::time::timeout(IDLE, shared.stage_over.notified()).await;
    }
}

/// Outlasts any absence of the store or the ledger, as failing would throw the job's progress away.
fn move_on(shared: &Shared, id: &str) {
    let _span = tracing::info_span!("planning", job = id).entered();
    while !shared.stopping.is_cancelled() && try_to_move_on(shared, id).is_err() {
        std::thread::sleep(RETRY_DELAY);
    }
    shared.being_planned.lock().remove(id);
    shared.reconsider();
    shared.sweep_soon();
}

/// An error is the store's or the ledger's. Any other fault is recorded against the job.
fn try_to_move_on(shared: &Shared, id: &str) -> Result<()> {
    let Some(waiting) = shared.ledger.transact(|ledger, now| ledger.waiting(id, now))? else {
        return Ok(());
    };
    let stage = waiting.stage;
    match catch_panic(|| take_step(shared, id, waiting)) {
        Err(Error::Exec(cause)) if may_pass(shared, &cause) => {
            shared.metrics.count_store_failure(Witness::Coordinator);
            let fault = Some(cause.to_string());
            if shared.being_planned.lock().insert(id.to_owned(), fault).flatten().is_none() {
                tracing::warn!("the job waits for the store: {cause}");
            }
            Err(cause.into())
        }
        Err(Error::Exec(cause)) => Ok(shared.ledger.transact(|ledger, now| match &cause {
            Damaged { object, .. } => {
                ledger.report_damage(id, stage, object, &cause.to_string(), now)
            }
            _ => ledger.fail_job(id, &cause.to_string(), now),
        })?),
        outcome => outcome,
    }
}

/// Says whether a job should wait for a fault to end. A standing cluster's disk may be emptied, and
/// its operator may raise its cap.
fn may_pass(shared: &Shared, fault: &exec::Error) -> bool {
    match fault {
        OutOfRoom { .. } => shared.store.cluster.is_some(),
        _ => matches!(fault, Io { .. } | StoreRefused { .. }),
    }
}

/// Gives one job its next stage, or its result.
fn take_step(shared: &Shared, id: &str, waiting: Waiting) -> Result<()> {
    let (after, number) = (waiting.stage, waiting.stage + 1);
    let job = shared.jobs.get(id, &waiting.spec, 0)?;
    let store = &shared.store.job_folder(id)?.impatient();
    let (plan, fallback) = next_plan(&*job, waiting.past)?;
    let capacity = shared.roster.capacity(store, shared.policy.disk);
    let end_with = |plan| {
        if shared.store.cluster.is_none() {
            shared.ending.get_or_init(|| between_stages(number, plan));
        }
    };
    let (plan, choice) = job.fit(&plan, capacity).inspect_err(|_| end_with(plan))?;
    let fallback = fallback.filter(|_| choice == Fallback::Keep);
    if let Some(offer) = job.stage(&plan, capacity)? {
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
    end_with(plan);
    Ok(shared.ledger.transact(|ledger, now| ledger.finish(id, &result, now))?)
}

/// Gives the plan to run next, and the one to fall back on.
fn next_plan(job: &dyn AnyJob, past: Past) -> exec::Result<(String, Option<String>)> {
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
