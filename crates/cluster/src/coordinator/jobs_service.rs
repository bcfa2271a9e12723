use std::sync::Arc;
use std::time::Duration;

use bytesize::ByteSize;
use futures::StreamExt;
use futures::stream::{self, BoxStream};
use hiptrix_exec::Spec;
use hiptrix_exec::store::Store;
use hiptrix_wire::jobs_server::Jobs;
use hiptrix_wire::{
    Job, JobRequest, JobState, ListRequest, ListResponse, ListWorkersRequest, ListWorkersResponse,
    PriorityRequest, ResultPiece, SubmitRequest,
};
use tonic::{Request, Response, Status};

use super::Shared;
use super::want::shown;
use crate::client::{has_ended, spec_of, state_name};
use crate::ledger::{Page, Steering, Submission, Submitted};
use crate::limits::{NAME_BYTES, SPEC_BYTES, UNFINISHED_JOBS, shorten};

const WATCH_INTERVAL: Duration = Duration::from_millis(50);
const RESULT_PIECE_CHARACTERS: usize = 256 << 10;

type Reply<T> = Result<Response<T>, Status>;

pub(super) struct JobsService(pub Arc<Shared>);

async fn job(shared: &Shared, id: &str) -> Result<Job, Status> {
    let wanted = id.to_owned();
    let standing = shared.ledger.call(move |ledger, now| ledger.job(&wanted, now)).await?;
    let job = standing.map(|standing| shown(standing, shared));
    job.ok_or_else(|| Status::not_found(shorten(&format!("there is no job {id:?}"))))
}

/// Says that a job's state forbids something.
fn refusal(job: &Job, consequence: &str) -> Status {
    let state = state_name(job.state());
    Status::failed_precondition(format!("job {} is {state}, and {consequence}", job.id))
}

impl JobsService {
    async fn steer(&self, id: String, steering: Steering) -> Reply<Job> {
        let steered = id.clone();
        let obeyed =
            self.0.ledger.call(move |ledger, now| ledger.steer(&steered, steering, now)).await?;
        let job = job(&self.0, &id).await?;
        if !obeyed {
            return Err(refusal(&job, "will not run again"));
        }
        tracing::info!(job = id, ?steering, "job steered");
        self.0.reconsider();
        Ok(Response::new(job))
    }
}

/// Why the job cannot be taken on, if there is a reason.
fn vet(shared: &Shared, spec: &Spec) -> Result<(), String> {
    let parts = spec.parameters.iter().map(|(name, value)| name.len() + value.len() + 1);
    if spec.kind.len() + parts.sum::<usize>() > SPEC_BYTES {
        return Err(format!("a job's spec is limited to {SPEC_BYTES} bytes"));
    }
    let needed = shared.catalog.open(spec)?.needs().stored;
    let room = shared.policy.stage_bytes.min(shared.folder.disk_space().unwrap_or(u64::MAX));
    if needed > room {
        return Err(format!(
            "this job needs about {} at once, and the store has room for {}",
            ByteSize(needed),
            ByteSize(room)
        ));
    }
    Ok(())
}

#[tonic::async_trait]
impl Jobs for JobsService {
    type WatchStream = BoxStream<'static, Result<Job, Status>>;
    type GetResultStream = BoxStream<'static, Result<ResultPiece, Status>>;

    async fn submit(&self, request: Request<SubmitRequest>) -> Reply<Job> {
        let SubmitRequest { spec, idempotency_key: key, priority } = request.into_inner();
        if key.len() > NAME_BYTES {
            return Err(Status::invalid_argument(format!(
                "an idempotency key is limited to {NAME_BYTES} bytes"
            )));
        }
        let shared = self.0.clone();
        let spec = spec_of(spec);
        let asked = key.clone();
        // A repeat is not vetted again, as the job's own data may have taken the room it needs.
        let is_repeat = self.0.ledger.call(move |ledger, _| ledger.knows_key(&asked)).await?;
        let vetted = tokio::task::spawn_blocking(move || {
            if is_repeat { Ok(spec) } else { vet(&shared, &spec).map(|()| spec) }
        })
        .await;
        let spec = vetted
            .unwrap_or_else(|panic| Err(panic.to_string()))
            .map_err(|reason| Status::invalid_argument(shorten(&reason)))?;
        let idempotency_key = Some(key).filter(|key| !key.is_empty());
        let submission = Submission { spec, idempotency_key, priority };
        match self.0.ledger.call(move |ledger, now| ledger.submit(&submission, now)).await? {
            Submitted::As(id) => {
                tracing::info!(job = id, "job submitted");
                self.0.planner.wake();
                job(&self.0, &id).await.map(Response::new)
            }
            Submitted::KeyHasAnotherSpec => {
                Err(Status::already_exists("that idempotency key was used for a different job"))
            }
            Submitted::QueueIsFull => Err(Status::resource_exhausted(format!(
                "the coordinator already has {UNFINISHED_JOBS} unfinished jobs"
            ))),
        }
    }

    async fn list(&self, request: Request<ListRequest>) -> Reply<ListResponse> {
        let before = match request.get_ref().page_token.as_str() {
            "" => i64::MAX,
            token => {
                token.parse().map_err(|_| Status::invalid_argument("that is not a page token"))?
            }
        };
        let Page { jobs, next } =
            self.0.ledger.call(move |ledger, now| ledger.jobs(before, now)).await?;
        Ok(Response::new(ListResponse {
            jobs: jobs.into_iter().map(|standing| shown(standing, &self.0)).collect(),
            next_page_token: next.map(|number| number.to_string()).unwrap_or_default(),
        }))
    }

    async fn status(&self, request: Request<JobRequest>) -> Reply<Job> {
        job(&self.0, &request.get_ref().id).await.map(Response::new)
    }

    async fn watch(&self, request: Request<JobRequest>) -> Reply<Self::WatchStream> {
        let first = job(&self.0, &request.get_ref().id).await?;
        let changes =
            stream::try_unfold((self.0.clone(), first.clone()), async |(shared, last)| {
                while !has_ended(&last) {
                    tokio::time::sleep(WATCH_INTERVAL).await;
                    if shared.stopping.is_cancelled() {
                        return Err(Status::unavailable("the coordinator is stopping"));
                    }
                    let now = job(&shared, &last.id).await?;
                    if now != last {
                        return Ok(Some((now.clone(), (shared, now))));
                    }
                }
                Ok(None)
            });
        Ok(Response::new(stream::iter([Ok(first)]).chain(changes).boxed()))
    }

    async fn cancel(&self, request: Request<JobRequest>) -> Reply<Job> {
        let id = request.get_ref().id.clone();
        self.0
            .ledger
            .call(move |ledger, now| ledger.end(&id, JobState::Cancelled, "", now))
            .await?;
        self.0.reconsider();
        self.0.sweeper.sweep_soon();
        self.status(request).await
    }

    async fn pause(&self, request: Request<JobRequest>) -> Reply<Job> {
        self.steer(request.into_inner().id, Steering::Pause).await
    }

    async fn resume(&self, request: Request<JobRequest>) -> Reply<Job> {
        self.steer(request.into_inner().id, Steering::Resume).await
    }

    async fn set_priority(&self, request: Request<PriorityRequest>) -> Reply<Job> {
        let PriorityRequest { id, priority } = request.into_inner();
        self.steer(id, Steering::Priority(priority)).await
    }

    async fn delete(&self, request: Request<JobRequest>) -> Reply<Job> {
        let JobRequest { id } = request.into_inner();
        let job = job(&self.0, &id).await?;
        if !has_ended(&job) {
            return Err(refusal(&job, "only an ended job can be deleted: cancel it first"));
        }
        self.0.ledger.call(move |ledger, _| ledger.delete(&id)).await?;
        tracing::info!(job = job.id, "job deleted");
        Ok(Response::new(job))
    }

    async fn list_workers(&self, _: Request<ListWorkersRequest>) -> Reply<ListWorkersResponse> {
        Ok(Response::new(ListWorkersResponse { workers: self.0.roster.statuses() }))
    }

    async fn get_result(&self, request: Request<JobRequest>) -> Reply<Self::GetResultStream> {
        let JobRequest { id } = request.into_inner();
        let asked = job(&self.0, &id).await?;
        if asked.state() != JobState::Done {
            return Err(refusal(&asked, "has no result"));
        }
        let Some(json) = self.0.ledger.call(move |ledger, now| ledger.result(&id, now)).await?
        else {
            let Job { id, error, .. } = job(&self.0, &asked.id).await?;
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
