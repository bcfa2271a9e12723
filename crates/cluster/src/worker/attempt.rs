//! One attempt at one task: keep its lease, run it, and say how it went.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use hiptrix_exec::store::Origin;
use hiptrix_exec::{Context, Error, Result, Share, Workspace};
use hiptrix_wire::{Assignment, Attempt, CompleteRequest, FailRequest, Receipt};
use tokio::task::JoinHandle;
use tracing::Instrument;
use twox_hash::XxHash3_64;

use super::Worker;
use crate::client::spec_of;
use crate::cluster_store::ClusterStore;
use crate::connection::persist;
use crate::error::{catch_panic, job_fault};
use crate::limits::{MESSAGE_BYTES, shorten};
use crate::names;

/// Two heartbeats in a row may be lost without losing the lease.
const HEARTBEATS_PER_LEASE: u32 = 4;
/// How long a stopping worker tries to tell the coordinator how its last task went.
pub const FAREWELL: Duration = Duration::from_secs(3);

impl Worker<'_> {
    /// The error is a fault in this worker's store, for which the task was handed back.
    pub(super) fn attempt(
        &self,
        assignment: &Assignment,
        store: &ClusterStore,
        workspace: &mut Workspace,
    ) -> Result<()> {
        let attempt = &assignment.attempt.clone().unwrap_or_default();
        let Attempt { job, stage, task, number } = attempt;
        let _span = tracing::info_span!("task", job, stage, task, attempt = number).entered();
        let began = Instant::now();
        let stop = Arc::new(AtomicBool::new(false));
        tracing::debug!("task begins");
        let lease = Duration::from_millis(assignment.lease_milliseconds);
        let keeper = self.keep_lease(attempt.clone(), lease, stop.clone());

        self.running.send_modify(|tasks| *tasks += 1);
        let outcome = catch_panic(|| self.execute(assignment, attempt, store, workspace, &stop));
        self.running.send_modify(|tasks| *tasks -= 1);
        let is_stores_fault = outcome.as_ref().is_err_and(|error| store.is_to_blame_for(error));
        tracing::debug!("task ends");
        let tell = persist(None, async || match &outcome {
            Ok(completion) => self.client.clone().complete(completion.clone()).await,
            Err(error) => self.client.clone().fail(failure(attempt, error, is_stores_fault)).await,
        });
        let receipt = self.wait_unless_drained(FAREWELL, tell);
        let accepted = matches!(receipt, Some(Ok(Receipt { accepted: true })));
        keeper.abort();
        match outcome {
            Ok(_) => tracing::info!(accepted, elapsed = ?began.elapsed(), "task done"),
            Err(error) if is_stores_fault => return Err(error),
            Err(error) => tracing::warn!("task not done: {}", shorten(&error.to_string())),
        }
        Ok(())
    }

    fn execute(
        &self,
        assignment: &Assignment,
        attempt: &Attempt,
        store: &ClusterStore,
        workspace: &mut Workspace,
        stop: &AtomicBool,
    ) -> Result<CompleteRequest> {
        let stopwatch = cpu_time::ThreadTime::now();
        let spec = spec_of(assignment.spec.clone());
        let job = self.jobs.get(&attempt.job, &spec, assignment.memory)?;
        let store = &store.job_folder(&attempt.job)?.with_fresh_meter();
        let plan_name = names::plan(attempt.stage);
        let plan = store.get(&plan_name)?;
        let plan = plan.filter(|plan| XxHash3_64::oneshot(plan) == assignment.plan_checksum);
        let plan = plan.ok_or_else(|| {
            Error::damaged(&plan_name, "it is missing, or its checksum does not match")
        })?;
        let prefix = &Origin::prefix(attempt.stage, attempt.task as usize, attempt.number);
        let share = Share { index: attempt.task as usize, of: assignment.tasks as usize };
        let context = &mut Context { store, workspace, prefix, stop };
        let report = job.execute(&String::from_utf8_lossy(&plan), share, context)?;
        if report.len() > MESSAGE_BYTES - 1024 {
            let cause = "its report is too long to send; give the workers more memory";
            return Err(job_fault(cause.to_owned()));
        }
        Ok(CompleteRequest {
            attempt: Some(attempt.clone()),
            report,
            bytes_written: store.bytes_written(),
            processor_microseconds: stopwatch.elapsed().as_micros() as u64,
        })
    }

    /// Sets `stop` once the lease is known to be lost, or the task is to be handed back. While the
    /// coordinator is merely away, the task goes on, because a restarted one renews every lease.
    fn keep_lease(
        &self,
        attempt: Attempt,
        lease: Duration,
        stop: Arc<AtomicBool>,
    ) -> JoinHandle<()> {
        let (mut client, abandon) = (self.client.clone(), self.shutdown.abandon.clone());
        let keeper = async move {
            let beat = async {
                loop {
                    tokio::time::sleep(lease / HEARTBEATS_PER_LEASE).await;
                    let receipt = client.heartbeat(attempt.clone()).await;
                    if receipt.is_ok_and(|receipt| !receipt.get_ref().accepted) {
                        return tracing::debug!("the lease is lost");
                    }
                }
            };
            let is_abandoned = abandon.run_until_cancelled(beat).await.is_none();
            stop.store(true, Relaxed);
            // The task's own thread may be stuck in the store, so this does not wait for it.
            if is_abandoned {
                let _ = client.fail(failure(&attempt, &Error::Stopped, false)).await;
            }
        };
        self.runtime.spawn(keeper.in_current_span())
    }
}

fn failure(attempt: &Attempt, error: &Error, is_stores_fault: bool) -> FailRequest {
    FailRequest {
        attempt: Some(attempt.clone()),
        message: shorten(&error.to_string()),
        damaged_object: match error {
            Error::Damaged { object, .. } => Some(shorten(object)),
            _ => None,
        },
        released: is_stores_fault || matches!(error, Error::Stopped),
    }
}
