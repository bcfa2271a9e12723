use std::sync::Arc;
use std::time::{Duration, Instant};

use hiptrix_wire::workers_server::Workers;
use hiptrix_wire::{
    Attempt, CompleteRequest, FailRequest, LeaseRequest, LeaseResponse, LeaveRequest, Receipt,
    Registration, Worker,
};
use tonic::{Request, Response, Status};

use super::Shared;
use super::metrics::{OutcomeLabel, Witness};
use crate::ledger::{Completion, Ledger};
use crate::limits::{NAME_BYTES, shorten};

const LONG_POLL: Duration = Duration::from_secs(1);
const TICK: Duration = Duration::from_millis(200);

type Reply<T> = Result<Response<T>, Status>;

pub(super) struct WorkersService(pub Arc<Shared>);

impl WorkersService {
    fn admit(&self, worker: &Worker) -> Result<(), Status> {
        let ours = self.0.catalog.compatibility();
        if worker.compatibility != ours {
            let reason = format!(
                "the coordinator has {ours}, but this worker has {}: run the same release on both",
                worker.compatibility
            );
            return Err(Status::failed_precondition(shorten(&reason)));
        }
        if worker.name.is_empty() || worker.name.len() + worker.version.len() > NAME_BYTES {
            return Err(Status::invalid_argument(format!(
                "a worker needs a name, of at most {NAME_BYTES} bytes with its version"
            )));
        }
        Ok(())
    }
}

fn receipt(accepted: bool) -> Reply<Receipt> {
    Ok(Response::new(Receipt { accepted }))
}

#[tonic::async_trait]
impl Workers for WorkersService {
    async fn register(&self, request: Request<Worker>) -> Reply<Registration> {
        self.admit(request.get_ref())?;
        tracing::info!(
            worker = request.get_ref().name,
            threads = request.get_ref().threads,
            "worker registered"
        );
        Ok(Response::new(Registration {
            cluster: self.0.cluster.clone(),
            store: self.0.store.to_string(),
            temporary: self.0.folder.is_temporary(),
        }))
    }

    async fn lease(&self, request: Request<LeaseRequest>) -> Reply<LeaseResponse> {
        let LeaseRequest { worker, cluster } = request.into_inner();
        let worker = worker.unwrap_or_default();
        self.admit(&worker)?;
        if cluster != self.0.cluster {
            return Err(Status::not_found("this is another cluster: register again"));
        }
        self.0.roster.note(&worker);
        let deadline = tokio::time::Instant::now() + LONG_POLL;
        loop {
            // Listen first, so that a stage opened during the call is not missed.
            let more = self.0.tasks_ready.notified();
            let asking = worker.clone();
            let assignment =
                self.0.ledger.call(move |ledger, now| ledger.lease(&asking, now)).await?;
            if let Some(Attempt { job, stage, task, number }) =
                assignment.as_ref().and_then(|given| given.attempt.as_ref())
            {
                tracing::debug!(job, stage, task, attempt = number, worker = worker.name, "leased");
                self.0.metrics.count(OutcomeLabel::Leased, 1);
            }
            if assignment.is_some() || tokio::time::timeout_at(deadline, more).await.is_err() {
                return Ok(Response::new(LeaseResponse { assignment }));
            }
        }
    }

    async fn heartbeat(&self, request: Request<Attempt>) -> Reply<Receipt> {
        let renew = move |ledger: &Ledger, now| ledger.heartbeat(request.get_ref(), now);
        let worker = self.0.ledger.call(renew).await?;
        receipt(worker.inspect(|name| self.0.roster.hear_from(name, 0)).is_some())
    }

    async fn complete(&self, request: Request<CompleteRequest>) -> Reply<Receipt> {
        let request = request.into_inner();
        let attempt = request.attempt.clone().unwrap_or_default();
        let bytes = request.bytes_written;
        let outcome =
            match self.0.ledger.call(move |ledger, now| ledger.complete(&request, now)).await? {
                Completion::Committed { worker, was_last } => {
                    self.0.roster.hear_from(&worker, 1);
                    self.0.metrics.bytes_written.inc_by(bytes);
                    if was_last {
                        self.0.planner.wake();
                    }
                    OutcomeLabel::Committed
                }
                Completion::Repeated => OutcomeLabel::Repeated,
                Completion::Fenced => OutcomeLabel::Fenced,
            };
        tracing::debug!(
            job = shorten(&attempt.job),
            stage = attempt.stage,
            task = attempt.task,
            attempt = attempt.number,
            ?outcome,
            "completion"
        );
        self.0.metrics.count(outcome, 1);
        receipt(outcome != OutcomeLabel::Fenced)
    }

    async fn fail(&self, request: Request<FailRequest>) -> Reply<Receipt> {
        let mut request = request.into_inner();
        request.message = shorten(&request.message);
        let FailRequest { attempt, message, released, .. } = request.clone();
        let accepted = self.0.ledger.call(move |ledger, now| ledger.fail(&request, now)).await?;
        if let Some(Attempt { job, stage, task, number }) = attempt.filter(|_| accepted) {
            tracing::warn!(job, stage, task, attempt = number, "a task came back: {message}");
            self.0
                .metrics
                .count(if released { OutcomeLabel::Released } else { OutcomeLabel::Failed }, 1);
            self.0.reconsider();
        }
        receipt(accepted)
    }

    async fn leave(&self, request: Request<LeaveRequest>) -> Reply<Receipt> {
        let LeaveRequest { worker, store_fault } = request.into_inner();
        self.0.roster.forget(&worker);
        let worker = shorten(&worker);
        if store_fault.is_empty() {
            tracing::info!(worker, "worker left");
        } else {
            let fault = shorten(&store_fault);
            tracing::warn!(worker, "a worker cannot use the store: {fault}");
            self.0.roster.note_store_fault(&fault);
            self.0.metrics.count_store_failure(Witness::Worker);
        }
        receipt(true)
    }
}

/// Applies the ledger's timeouts, for ever.
pub(super) async fn watch_leases(shared: &Shared) {
    let absence = TICK + Duration::from_millis(shared.policy.lease_milliseconds as u64 / 2);
    let mut last = Instant::now();
    loop {
        tokio::time::sleep(TICK).await;
        let was_frozen = std::mem::replace(&mut last, Instant::now()).elapsed() > absence;
        let tick = shared.ledger.call(move |ledger, now| {
            was_frozen.then(|| ledger.renew_all_leases(now)).transpose()?;
            ledger.tick(now)
        });
        let timeouts = tick.await.unwrap_or_default();
        shared.metrics.count(OutcomeLabel::Expired, timeouts.expired);
        shared.metrics.count(OutcomeLabel::Straggled, timeouts.stragglers);
        if timeouts.expired + timeouts.stragglers > 0 {
            shared.tasks_ready.notify_waiters();
        }
        shared.roster.forget_the_silent();
    }
}
