//! The calls that workers make.

use std::sync::Arc;
use std::time::Duration;

use hiptrix_wire::workers_server::Workers;
use hiptrix_wire::{
    Assignment, Attempt, CompleteRequest, FailRequest, LeaseRequest, LeaseResponse, LeaveRequest,
    Receipt, Registration, Worker,
};
use tokio::time::{Instant, sleep, timeout_at};
use tonic::{Request, Response, Status};

use super::metrics::{Event, Witness};
use super::{Reply, Shared};
use crate::ledger::Completion;
use crate::limits::{NAME_BYTES, shorten};
use crate::worker::compatibility;

const LONG_POLL: Duration = Duration::from_secs(1);
const TICK: Duration = Duration::from_millis(200);

impl Shared {
    fn admit(&self, worker: &Worker) -> Result<(), Status> {
        let (ours, theirs) = (compatibility(&*self.jobs.catalog), &worker.compatibility);
        if *theirs != ours {
            return Err(Status::failed_precondition(shorten(&format!(
                "the coordinator has {ours}, but this worker has {theirs}: run the same release on both"
            ))));
        }
        if !(1..=NAME_BYTES).contains(&worker.name.len()) {
            let reason = format!("a worker needs a name, of at most {NAME_BYTES} bytes");
            return Err(Status::invalid_argument(reason));
        }
        Ok(())
    }

    /// Logs and counts what has happened to an attempt.
    fn note(&self, event: Event, Attempt { job, stage, task, number }: &Attempt, worker: &str) {
        tracing::debug!(job = shorten(job), stage, task, attempt = number, worker, ?event);
        self.metrics.count(event, 1);
    }
}

fn receipt(accepted: bool) -> Reply<Receipt> {
    Ok(Response::new(Receipt { accepted }))
}

#[tonic::async_trait]
impl Workers for Shared {
    async fn register(self: Arc<Self>, request: Request<Worker>) -> Reply<Registration> {
        let worker = request.get_ref();
        self.admit(worker)?;
        tracing::info!(worker = worker.name, threads = worker.threads, "worker registered");
        Ok(Response::new(Registration {
            cluster: self.store.cluster.clone(),
            store: self.store.location.to_string(),
            temporary: self.store.folder.is_temporary(),
        }))
    }

    async fn lease(self: Arc<Self>, request: Request<LeaseRequest>) -> Reply<LeaseResponse> {
        let LeaseRequest { worker, cluster } = request.into_inner();
        let worker = worker.unwrap_or_default();
        self.admit(&worker)?;
        if cluster != self.store.cluster {
            return Err(Status::not_found("this is another cluster: register again"));
        }
        self.roster.note(&worker);
        let deadline = Instant::now() + LONG_POLL;
        loop {
            // Listen first, so that a stage opened during the call is not missed.
            let more = self.tasks_ready.notified();
            let asking = worker.clone();
            let assignment =
                self.ledger.call(move |ledger, now| ledger.lease(&asking, now)).await?;
            if let Some(Assignment { attempt: Some(attempt), .. }) = &assignment {
                self.note(Event::Leased, attempt, &worker.name);
            }
            if assignment.is_some() || timeout_at(deadline, more).await.is_err() {
                return Ok(Response::new(LeaseResponse { assignment }));
            }
        }
    }

    async fn heartbeat(self: Arc<Self>, request: Request<Attempt>) -> Reply<Receipt> {
        let renewal = self.ledger.call(move |ledger, now| ledger.heartbeat(request.get_ref(), now));
        receipt(renewal.await?.inspect(|worker| self.roster.hear_from(worker, 0)).is_some())
    }

    async fn complete(self: Arc<Self>, request: Request<CompleteRequest>) -> Reply<Receipt> {
        let request = request.into_inner();
        let (attempt, bytes) = (request.attempt.clone().unwrap_or_default(), request.bytes_written);
        let completion =
            self.ledger.call(move |ledger, now| ledger.complete(&request, now)).await?;
        match &completion {
            Completion::Committed { worker, was_last } => {
                self.roster.hear_from(worker, 1);
                self.metrics.bytes_written.inc_by(bytes);
                self.note(Event::Committed, &attempt, worker);
                if *was_last {
                    self.stage_over.notify_one();
                }
            }
            Completion::Repeated => self.note(Event::Repeated, &attempt, ""),
            Completion::Fenced => self.note(Event::Fenced, &attempt, ""),
        }
        receipt(completion != Completion::Fenced)
    }

    async fn fail(self: Arc<Self>, request: Request<FailRequest>) -> Reply<Receipt> {
        let event = if request.get_ref().released { Event::Released } else { Event::Failed };
        let accepted =
            self.ledger.call(move |ledger, now| ledger.fail(request.get_ref(), now)).await?;
        if accepted {
            self.metrics.count(event, 1);
            self.reconsider();
        }
        receipt(accepted)
    }

    async fn leave(self: Arc<Self>, request: Request<LeaveRequest>) -> Reply<Receipt> {
        let LeaveRequest { worker, store_fault } = request.into_inner();
        self.roster.forget(&worker);
        let worker = shorten(&worker);
        if let Some(fault) = store_fault.as_deref().map(shorten) {
            tracing::warn!(worker, "a worker cannot use the store: {fault}");
            *self.roster.store_fault.lock() = Some(fault);
            self.metrics.count_store_failure(Witness::Worker);
        } else {
            tracing::info!(worker, "worker left");
        }
        receipt(true)
    }
}

/// Applies the ledger's timeouts, for ever.
pub(super) async fn watch_leases(shared: &Shared) {
    let lease = shared.policy.lease_milliseconds;
    let absence = TICK + Duration::from_millis(lease as u64 / 2);
    let mut last = Instant::now();
    loop {
        sleep(TICK).await;
        let was_frozen = std::mem::replace(&mut last, Instant::now()).elapsed() > absence;
        let tick = shared.ledger.call(move |ledger, now| {
            was_frozen.then(|| ledger.renew_all_leases(now)).transpose()?;
            ledger.tick(now)
        });
        let timeouts = tick.await.unwrap_or_default();
        shared.metrics.count(Event::Expired, timeouts.expired);
        shared.metrics.count(Event::Straggled, timeouts.stragglers);
        if timeouts.expired + timeouts.stragglers > 0 {
            shared.tasks_ready.notify_waiters();
        }
        shared.roster.forget_the_silent(lease);
    }
}
