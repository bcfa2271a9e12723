use std::sync::Arc;
use std::time::Duration;

use bytesize::ByteSize;
use futures::StreamExt;
use futures::stream::{self, BoxStream};
use hiptrix_exec::Spec;
use hiptrix_exec::store::Store;
use hiptrix_wire::jobs_server::Jobs;
use hiptrix_wire::{
    Job, JobRequest, JobState, ListRequest, ListResponse, ResultPiece, SubmitRequest,
};
use tonic::{Request, Response, Status};

use super::Shared;
use crate::client::{has_ended, spec_of, state_name};
use crate::ledger::Submitted;
use crate::limits::{NAME_BYTES, SPEC_BYTES, UNFINISHED_JOBS, shorten};

const WATCH_INTERVAL: Duration = Duration::from_millis(50);
const RESULT_PIECE_CHARACTERS: usize = 256 << 10;

type Reply<T> = Result<Response<T>, Status>;

pub(super) struct JobsService(pub Arc<Shared>);

async fn job(shared: &Shared, id: &str) -> Result<Job, Status> {
    let wanted = id.to_owned();
    let job = shared.ledger.call(move |ledger, _| ledger.job(&wanted)).await?;
    job.ok_or_else(|| Status::not_found(shorten(&format!("there is no job {id:?}"))))
}

/// Why the job cannot be taken on, if there is a reason.
fn vet(shared: &Shared, spec: &Spec) -> Result<(), String> {
    let parts = spec.parameters.iter().map(|(name, value)| name.len() + value.len() + 1);
    if spec.kind.len() + parts.sum::<usize>() > SPEC_BYTES {
        return Err(format!("a job's spec is limited to {SPEC_BYTES} bytes"));
    }
    shared.catalog.open(spec)?;
    let room = shared.policy.stage_bytes.min(shared.folder.disk_space().unwrap_or(u64::MAX));
    match shared.catalog.estimate(spec) {
        Some(needed) if needed > room => Err(format!(
            "this job needs about {} at once, and the store has room for {}",
            ByteSize(needed),
            ByteSize(room)
        )),
        _ => Ok(()),
    }
}

#[tonic::async_trait]
impl Jobs for JobsService {
    type WatchStream = BoxStream<'static, Result<Job, Status>>;
    type GetResultStream = BoxStream<'static, Result<ResultPiece, Status>>;

    async fn submit(&self, request: Request<SubmitRequest>) -> Reply<Job> {
        let SubmitRequest { spec, idempotency_key: key } = request.into_inner();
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
        let key = Some(key).filter(|key| !key.is_empty());
        match self
            .0
            .ledger
            .call(move |ledger, now| ledger.submit(&spec, key.as_deref(), now))
            .await?
        {
            Submitted::As(id) => {
                tracing::info!(job = id, "job submitted");
                self.0.wake_planner();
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
        let (jobs, next) = self.0.ledger.call(move |ledger, _| ledger.jobs(before)).await?;
        Ok(Response::new(ListResponse {
            jobs,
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
        self.0.ledger.call(move |ledger, _| ledger.end(&id, JobState::Cancelled, "")).await?;
        self.0.wake_planner();
        self.status(request).await
    }

    async fn get_result(&self, request: Request<JobRequest>) -> Reply<Self::GetResultStream> {
        let job = job(&self.0, &request.get_ref().id).await?;
        let id = job.id.clone();
        let Some(json) = self.0.ledger.call(move |ledger, _| ledger.result(&id)).await? else {
            return Err(Status::failed_precondition(format!(
                "job {} is {}, and has no result",
                job.id,
                state_name(job.state())
            )));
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
