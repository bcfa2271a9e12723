//! One attempt at one task: keep its lease, run it, and say how it went.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use hiptrix_exec::store::Origin;
use hiptrix_exec::{self as exec, Context, Share, Stopwatch, Workspace};
use hiptrix_wire::workers_client::WorkersClient;
use hiptrix_wire::{Assignment, Attempt, CompleteRequest, FailRequest};
use tokio_util::sync::CancellationToken;
use tracing::Instrument;

use super::metered::Metered;
use super::{ClusterStore, Worker};
use crate::client::spec_of;
use crate::connection::{Connection, persist};
use crate::error::panic_text;
use crate::limits::{MESSAGE_BYTES, shorten};
use crate::names;

/// Two may be lost without losing the lease.
const HEARTBEATS_PER_LEASE: u32 = 4;
/// How long a stopping worker tries to reach the coordinator with its last word.
pub const FAREWELL: Duration = Duration::from_secs(3);

impl Worker<'_> {
    /// The error is a fault in this worker's store, for which the task was handed back.
    pub(super) fn attempt(
        &self,
        assignment: Assignment,
        store: &ClusterStore,
        workspace: &mut Workspace,
    ) -> Result<(), String> {
        let attempt = assignment.attempt.clone().unwrap_or_default();
        let span = tracing::info_span!(
            "task",
            job = attempt.job,
            stage = attempt.stage,
            task = attempt.task,
            attempt = attempt.number
        );
        let _entered = span.enter();
        let began = Instant::now();
        let stop = Arc::new(AtomicBool::new(false));
        tracing::debug!("task begins");
        let interval = Duration::from_millis(assignment.lease_milliseconds) / HEARTBEATS_PER_LEASE;
        let keeper = keep_lease(
            self.client.clone(),
            attempt.clone(),
            interval,
            self.shutdown.abandon.clone(),
            stop.clone(),
        );
        let keeper = self.runtime.spawn(keeper.in_current_span());

        let run = AssertUnwindSafe(|| self.execute(&assignment, &attempt, store, workspace, &stop));
        let outcome = self
            .activity
            .during(|| catch_unwind(run))
            .unwrap_or_else(|panic| Err(trouble(format!("it panicked: {}", panic_text(&*panic)))));
        let is_stores_fault = outcome.as_ref().is_err_and(|error| store.is_to_blame_for(error));
        let outcome = outcome.map_err(|error| failure(&attempt, &error, is_stores_fault));
        tracing::debug!("task ends");
        let tell = persist(None, async || match outcome.clone() {
            Ok(completion) => self.client.clone().complete(completion).await,
            Err(failure) => self.client.clone().fail(failure).await,
        });
        let receipt = self.wait_unless_drained(FAREWELL, tell).and_then(Result::ok);
        let accepted = receipt.is_some_and(|receipt| receipt.accepted);
        keeper.abort();
        match outcome {
            Ok(_) => tracing::info!(accepted, elapsed = ?began.elapsed(), "task done"),
            Err(failure) if is_stores_fault => return Err(failure.message),
            Err(failure) => tracing::warn!("task not done: {}", failure.message),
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
    ) -> exec::Result<CompleteRequest> {
        let stopwatch = Stopwatch::start();
        let spec = spec_of(assignment.spec.clone());
        let job = self.jobs.get(&attempt.job, &spec, assignment.memory).map_err(trouble)?;
        let folder = names::job_folder(&store.folder, &store.cluster, &attempt.job)?;
        let plan_name = names::plan(attempt.stage);
        let plan = folder
            .get(&plan_name)?
            .filter(|plan| names::plan_checksum(plan) == assignment.plan_checksum);
        let plan = plan.ok_or_else(|| {
            exec::Error::damaged(&plan_name, "it is missing, or its checksum does not match")
        })?;
        let store = &Metered::new(&folder);
        let prefix = &Origin::prefix(attempt.stage, attempt.task as usize, attempt.number);
        let share = Share { index: attempt.task as usize, of: assignment.tasks as usize };
        let report = job.execute(
            &String::from_utf8_lossy(&plan),
            share,
            &mut Context { store, workspace, prefix, stop },
        )?;
        if report.len() > MESSAGE_BYTES - 1024 {
            return Err(trouble(
                "its report is too long to send; give the workers more memory".to_owned(),
            ));
        }
        Ok(CompleteRequest {
            attempt: Some(attempt.clone()),
            report,
            bytes_written: store.bytes_written(),
            processor_microseconds: stopwatch.elapsed().as_micros() as u64,
        })
    }
}

fn trouble(cause: String) -> exec::Error {
    exec::Error::io("run the task", std::io::Error::other(cause))
}

fn failure(attempt: &Attempt, error: &exec::Error, is_stores_fault: bool) -> FailRequest {
    FailRequest {
        attempt: Some(attempt.clone()),
        message: shorten(&error.to_string()),
        damaged_object: if let exec::Error::Damaged { object, .. } = error {
            shorten(object)
        } else {
            String::new()
        },
        released: is_stores_fault || matches!(error, exec::Error::Stopped),
    }
}

/// Sets `stop` once the lease is known to be lost, or the task is to be handed back. While the
/// coordinator is merely away, the task goes on: a restarted one renews every lease.
async fn keep_lease(
    mut client: WorkersClient<Connection>,
    attempt: Attempt,
    interval: Duration,
    abandon: CancellationToken,
    stop: Arc<AtomicBool>,
) {
    let beat = async {
        loop {
            tokio::time::sleep(interval).await;
            if client
                .heartbeat(attempt.clone())
                .await
                .is_ok_and(|receipt| !receipt.get_ref().accepted)
            {
                return tracing::debug!("the lease is lost");
            }
        }
    };
    let is_abandoned = abandon.run_until_cancelled(beat).await.is_none();
    stop.store(true, Relaxed);
    // The task's own thread may be stuck in the store, so this does not wait for it.
    if is_abandoned {
        let _ = client.fail(failure(&attempt, &exec::Error::Stopped, false)).await;
    }
}
