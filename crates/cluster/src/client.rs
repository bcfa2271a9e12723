//! Submitting jobs and following them.

use std::time::Duration;

use hiptrix_exec::Spec;
use hiptrix_wire::jobs_client::JobsClient;
use hiptrix_wire::{
    Job, JobRequest, JobSpec, ListRequest, ListWorkersRequest, PriorityRequest, SubmitRequest,
    WorkerStatus,
};
use tonic::Response;

use crate::connection::{Connection, persist};
use crate::{Address, Error, Result, names};

/// A single request is retried for this long. A watch outlasts any absence of the coordinator.
const BRIEFLY: Option<Duration> = Some(Duration::from_secs(3));

pub fn spec_of(spec: Option<JobSpec>) -> Spec {
    let JobSpec { kind, parameters } = spec.unwrap_or_default();
    Spec { kind, parameters }
}

pub fn wire_spec(Spec { kind, parameters }: Spec) -> Option<JobSpec> {
    Some(JobSpec { kind, parameters })
}

fn about(id: &str) -> JobRequest {
    JobRequest { id: id.to_owned() }
}

pub struct Client(JobsClient<Connection>);

impl Client {
    pub fn new(address: &Address) -> Result<Self> {
        Ok(Self(JobsClient::new(address.connect()?)))
    }

    /// Without a key it makes one up, so that its own retries cannot submit twice.
    pub async fn submit(&self, spec: Spec, key: Option<&str>, priority: i32) -> Result<Job> {
        let idempotency_key = key.map_or_else(names::random, str::to_owned);
        let request = SubmitRequest { spec: wire_spec(spec), idempotency_key, priority };
        persist(BRIEFLY, async || self.0.clone().submit(request.clone()).await).await
    }

    /// Gives every job, newest first.
    pub async fn list(&self) -> Result<Vec<Job>> {
        let mut jobs = Vec::new();
        let mut next = ListRequest::default();
        loop {
            let reply = persist(BRIEFLY, async || self.0.clone().list(next.clone()).await).await?;
            jobs.extend(reply.jobs);
            next.page_token = reply.next_page_token;
            if next.page_token.is_empty() {
                return Ok(jobs);
            }
        }
    }

    pub async fn status(&self, id: &str) -> Result<Job> {
        persist(BRIEFLY, async || self.0.clone().status(about(id)).await).await
    }

    pub async fn cancel(&self, id: &str) -> Result<Job> {
        persist(BRIEFLY, async || self.0.clone().cancel(about(id)).await).await
    }

    pub async fn pause(&self, id: &str) -> Result<Job> {
        persist(BRIEFLY, async || self.0.clone().pause(about(id)).await).await
    }

    pub async fn resume(&self, id: &str) -> Result<Job> {
        persist(BRIEFLY, async || self.0.clone().resume(about(id)).await).await
    }

    pub async fn set_priority(&self, id: &str, priority: i32) -> Result<Job> {
        let request = PriorityRequest { id: id.to_owned(), priority };
        persist(BRIEFLY, async || self.0.clone().set_priority(request.clone()).await).await
    }

    pub async fn delete(&self, id: &str) -> Result<Job> {
        persist(BRIEFLY, async || self.0.clone().delete(about(id)).await).await
    }

    pub async fn workers(&self) -> Result<Vec<WorkerStatus>> {
        let call = async || self.0.clone().list_workers(ListWorkersRequest {}).await;
        Ok(persist(BRIEFLY, call).await?.workers)
    }

    /// Shows each change of a job until it ends, through any restarts of the coordinator.
    pub async fn watch(&self, id: &str, mut show: impl FnMut(&Job)) -> Result<Job> {
        let mut job = self.status(id).await?;
        show(&job);
        while !job.has_ended() {
            let mut changes = persist(None, async || self.0.clone().watch(about(id)).await).await?;
            loop {
                match changes.message().await.map_err(Error::from) {
                    Ok(Some(changed)) => job = changed,
                    Ok(None) | Err(Error::Unreachable(_)) => break,
                    Err(error) => return Err(error),
                }
                show(&job);
            }
        }
        Ok(job)
    }

    pub async fn result(&self, id: &str) -> Result<String> {
        let download = async || {
            let mut pieces = self.0.clone().get_result(about(id)).await?.into_inner();
            let mut json = String::new();
            while let Some(piece) = pieces.message().await? {
                json += &piece.json;
            }
            Ok(Response::new(json))
        };
        persist(BRIEFLY, download).await
    }
}
