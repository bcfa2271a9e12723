//! The calls that clients make.

use std::sync::Arc;
use std::time::Duration;

use bytesize::ByteSize;
use futures_util::stream::{self, BoxStream, StreamExt};
use hiptrix_exec::store::Store;
use hiptrix_exec::{Room, Spec};
use hiptrix_wire::jobs_server::Jobs;
use hiptrix_wire::{
    Job, JobRequest, JobState, ListRequest, ListResponse, ListWorkersRequest, ListWorkersResponse,
    PriorityRequest, ResultPiece, SubmitRequest,
};
use tonic::{Request, Response, Status};

use super::want::explain_wait;
use super::{Reply, Shared};
use crate::client::spec_of;
use crate::ledger::{Steering, Submitted};
use crate::limits::{JOBS_PER_PAGE, NAME_BYTES, SPEC_BYTES, UNFINISHED_JOBS, shorten};

const WATCH_INTERVAL: Duration = Duration::from_millis(50);
const RESULT_PIECE_CHARACTERS: usize = 256 << 10;

/// Says that a job's state forbids something.
fn refusal(job: &Job, consequence: &str) -> Status {
    Status::failed_precondition(format!("job {} is {}, and {consequence}", job.id, job.state()))
}

impl Shared {
    async fn job(&self, id: &str) -> Result<Job, Status> {
        let wanted = id.to_owned();
        let standing = self.ledger.call(move |ledger, now| ledger.job(&wanted, now)).await?;
        let job = standing.map(|standing| explain_wait(standing, self).job);
        job.ok_or_else(|| Status::not_found(shorten(&format!("there is no job {id:?}"))))
    }

    async fn steer(&self, id: &str, how: Steering) -> Reply<Job> {
        let steered = id.to_owned();
        let obeyed = self.ledger.call(move |ledger, now| ledger.steer(&steered, how, now)).await?;
        let job = self.job(id).await?;
        if !obeyed {
            return Err(refusal(&job, "will not run again"));
        }
        tracing::info!(job = id, steering = ?how, "job steered");
        self.reconsider();
        Ok(Response::new(job))
    }

    /// Says why a job cannot be taken on, if there is a reason.
    fn vet(&self, spec: &Spec, key: &str) -> Result<(), String> {
        let parts = spec.parameters.iter().map(|(name, value)| name.len() + value.len() + 1);
        if spec.kind.len() + parts.sum::<usize>() > SPEC_BYTES {
            return Err(format!("a job's spec is limited to {SPEC_BYTES} bytes"));
        }
        if key.len() > NAME_BYTES {
            return Err(format!("an idempotency key is limited to {NAME_BYTES} bytes"));
        }
        let needs = self.jobs.catalog.open(spec)?.needs();
        let room = Room::lasting(self.policy.disk, self.store.folder.disk_space());
        let room = room.for_job_holding(0).min(self.policy.stage_bytes);
        if needs.exceeds(room) {
            let (needed, room) = (ByteSize(needs.least_stored()), ByteSize(room));
            return Err(format!(
                "this job needs about {needed} at once, and the store has room for {room}"
            ));
        }
        Ok(())
    }
}

#[tonic::async_trait]
impl Jobs for Shared {
    type WatchStream = BoxStream<'static, Result<Job, Status>>;
    type GetResultStream = BoxStream<'static, Result<ResultPiece, Status>>;

    async fn submit(self: Arc<Self>, request: Request<SubmitRequest>) -> Reply<Job> {
        let request = request.into_inner();
        let (shared, SubmitRequest { spec, idempotency_key: key, .. }) =
            (self.clone(), request.clone());
        let vetting = tokio::task::spawn_blocking(move || {
            // A repeat is not vetted again, as the job's own data may have taken the room it needs.
            let is_repeat = shared.ledger.transact(|ledger, _| ledger.knows_key(&key))?;
            let vetted = if is_repeat { Ok(()) } else { shared.vet(&spec_of(spec), &key) };
            vetted.map_err(|reason| Status::invalid_argument(shorten(&reason)))
        });
        vetting.await.map_err(|panic| Status::invalid_argument(shorten(&panic.to_string())))??;
        match self.ledger.call(move |ledger, now| ledger.submit(&request, now)).await? {
            Submitted::As(id) => {
                tracing::info!(job = id, "job submitted");
                self.stage_over.notify_one();
                self.job(&id).await.map(Response::new)
            }
            Submitted::KeyHasAnotherSpec => {
                Err(Status::already_exists("that idempotency key was used for a different job"))
            }
            Submitted::QueueIsFull => Err(Status::resource_exhausted(format!(
                "the coordinator already has {UNFINISHED_JOBS} unfinished jobs"
            ))),
        }
    }

    async fn list(self: Arc<Self>, request: Request<ListRequest>) -> Reply<ListResponse> {
        let token = &request.get_ref().page_token;
        let before = if token.is_empty() { Ok(i64::MAX) } else { token.parse() };
        let before = before.map_err(|_| Status::invalid_argument("that is not a page token"))?;
        let jobs = self.ledger.call(move |ledger, now| ledger.jobs(before, now)).await?;
        let last_of_full_page = jobs.get(JOBS_PER_PAGE - 1);
        Ok(Response::new(ListResponse {
            next_page_token: last_of_full_page.map_or(String::new(), |job| job.number.to_string()),
            jobs: jobs.into_iter().map(|standing| explain_wait(standing, &self).job).collect(),
        }))
    }

    async fn status(self: Arc<Self>, request: Request<JobRequest>) -> Reply<Job> {
        self.job(&request.get_ref().id).await.map(Response::new)
    }

    async fn watch(self: Arc<Self>, request: Request<JobRequest>) -> Reply<Self::WatchStream> {
        let first = self.job(&request.get_ref().id).await?;
        let changes = stream::try_unfold((self, first.clone()), async |(shared, last)| {
            while !last.has_ended() {
                tokio::time::sleep(WATCH_INTERVAL).await;
                if shared.stopping.is_cancelled() {
                    return Err(Status::unavailable("the coordinator is stopping"));
                }
                let now = shared.job(&last.id).await?;
                if now != last {
                    return Ok(Some((now.clone(), (shared, now))));
                }
            }
            Ok(None)
        });
        Ok(Response::new(stream::iter([Ok(first)]).chain(changes).boxed()))
    }

    async fn cancel(self: Arc<Self>, request: Request<JobRequest>) -> Reply<Job> {
        let id = request.get_ref().id.clone();
        self.ledger.call(move |ledger, now| ledger.end(&id, JobState::Cancelled, "", now)).await?;
        self.reconsider();
        self.sweep_soon();
        self.status(request).await
    }

    async fn pause(self: Arc<Self>, request: Request<JobRequest>) -> Reply<Job> {
        self.steer(&request.get_ref().id, Steering::Pause).await
    }

    async fn resume(self: Arc<Self>, request: Request<JobRequest>) -> Reply<Job> {
        self.steer(&request.get_ref().id, Steering::Resume).await
    }

    async fn set_priority(self: Arc<Self>, request: Request<PriorityRequest>) -> Reply<Job> {
        self.steer(&request.get_ref().id, Steering::Priority(request.get_ref().priority)).await
    }

    async fn delete(self: Arc<Self>, request: Request<JobRequest>) -> Reply<Job> {
        let job = self.job(&request.get_ref().id).await?;
        if !job.has_ended() {
            return Err(refusal(&job, "only an ended job can be deleted: cancel it first"));
        }
        self.ledger.call(move |ledger, _| ledger.delete(&request.get_ref().id)).await?;
        tracing::info!(job = job.id, "job deleted");
        Ok(Response::new(job))
    }

    async fn list_workers(
        self: Arc<Self>,
        _: Request<ListWorkersRequest>,
    ) -> Reply<ListWorkersResponse> {
        Ok(Response::new(ListWorkersResponse { workers: self.roster.statuses() }))
    }

    async fn get_result(
        self: Arc<Self>,
        request: Request<JobRequest>,
    ) -> Reply<Self::GetResultStream> {
        let JobRequest { id } = request.into_inner();
        let job = self.job(&id).await?;
        if job.state() != JobState::Done {
            return Err(refusal(&job, "has no result"));
        }
        let Some(json) = self.ledger.call(move |ledger, now| ledger.result(&id, now)).await? else {
            let Job { id, error, .. } = self.job(&job.id).await?;
            return Err(Status::data_loss(format!("job {id} failed: {error}")));
        };
        let mut sent = 0;
        let pieces = std::iter::from_fn(move || {
            let piece: String = json[sent..].chars().take(RESULT_PIECE_CHARACTERS).collect();
            sent += piece.len();
            (!piece.is_empty()).then_some(Ok(ResultPiece { json: piece }))
        });
        Ok(Response::new(stream::iter(pieces).boxed()))
    }
}
