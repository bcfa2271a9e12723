//! Submitting jobs and following them.

use std::time::Duration;

use hiptrix_exec::Spec;
use hiptrix_wire::jobs_client::JobsClient;
use hiptrix_wire::{
    Job, JobRequest, JobSpec, JobState, ListRequest, ListWorkersRequest, PriorityRequest,
    SubmitRequest, WorkerStatus,
};
use tonic::Response;

use crate::connection::{Connection, persist};
use crate::error::is_passing;
use crate::{Address, Result, names};

/// A single request is retried for this long. A watch outlasts any absence.
const REQUEST_RETRY_PERIOD: Option<Duration> = Some(Duration::from_secs(3));

pub fn has_ended(job: &Job) -> bool {
    matches!(job.state(), JobState::Done | JobState::Failed | JobState::Cancelled)
}

/// Whether the job has ended without a result.
pub fn is_lost(job: &Job) -> bool {
    matches!(job.state(), JobState::Failed | JobState::Cancelled)
}

pub fn state_name(state: JobState) -> String {
    state.as_str_name().trim_start_matches("JOB_STATE_").to_lowercase()
}

pub fn spec_of(spec: Option<JobSpec>) -> Spec {
    let JobSpec { kind, parameters } = spec.unwrap_or_default();
    Spec { kind, parameters }
}

pub(crate) fn wire_spec(Spec { kind, parameters }: Spec) -> Option<JobSpec> {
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
        let request = SubmitRequest {
            spec: wire_spec(spec),
            idempotency_key: key.map_or_else(names::random, str::to_owned),
            priority,
        };
        Ok(persist(REQUEST_RETRY_PERIOD, async || self.0.clone().submit(request.clone()).await)
            .await?)
    }

    /// Newest first.
    pub async fn list(&self) -> Result<Vec<Job>> {
        let mut jobs = Vec::new();
        let mut request = ListRequest::default();
        loop {
            let page =
                persist(REQUEST_RETRY_PERIOD, async || self.0.clone().list(request.clone()).await)
                    .await?;
            jobs.extend(page.jobs);
            request.page_token = page.next_page_token;
            if request.page_token.is_empty() {
                return Ok(jobs);
            }
        }
    }

    pub async fn status(&self, id: &str) -> Result<Job> {
        Ok(persist(REQUEST_RETRY_PERIOD, async || self.0.clone().status(about(id)).await).await?)
    }

    pub async fn cancel(&self, id: &str) -> Result<Job> {
        Ok(persist(REQUEST_RETRY_PERIOD, async || self.0.clone().cancel(about(id)).await).await?)
    }

    pub async fn pause(&self, id: &str) -> Result<Job> {
        Ok(persist(REQUEST_RETRY_PERIOD, async || self.0.clone().pause(about(id)).await).await?)
    }

    pub async fn resume(&self, id: &str) -> Result<Job> {
        Ok(persist(REQUEST_RETRY_PERIOD, async || self.0.clone().resume(about(id)).await).await?)
    }

    pub async fn set_priority(&self, id: &str, priority: i32) -> Result<Job> {
        let request = PriorityRequest { id: id.to_owned(), priority };
        let call = async || self.0.clone().set_priority(request.clone()).await;
        Ok(persist(REQUEST_RETRY_PERIOD, call).await?)
    }

    pub async fn delete(&self, id: &str) -> Result<Job> {
        Ok(persist(REQUEST_RETRY_PERIOD, async || self.0.clone().delete(about(id)).await).await?)
    }

    pub async fn workers(&self) -> Result<Vec<WorkerStatus>> {
        let call = async || self.0.clone().list_workers(ListWorkersRequest {}).await;
        Ok(persist(REQUEST_RETRY_PERIOD, call).await?.workers)
    }

    /// Shows each change of a job until it ends, through any restarts of the coordinator.
    pub async fn watch(&self, id: &str, mut show: impl FnMut(&Job)) -> Result<Job> {
        let mut job = self.status(id).await?;
        show(&job);
        while !has_ended(&job) {
            let mut changes = persist(None, async || self.0.clone().watch(about(id)).await).await?;
            loop {
                match changes.message().await {
                    Ok(Some(changed)) => job = changed,
                    Err(status) if !is_passing(&status) => return Err(status.into()),
                    _ => break,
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
        Ok(persist(REQUEST_RETRY_PERIOD, download).await?)
    }
}
