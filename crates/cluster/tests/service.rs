//! A coordinator and workers in one process, over real sockets.

mod support;

use std::sync::Arc;
use std::time::Duration;

use hiptrix_cluster::client::Client;
use hiptrix_cluster::worker::{self, Shutdown};
use hiptrix_cluster::{Address, Error, Result, Token};
use hiptrix_exec::local::Resources;
use hiptrix_wire::jobs_client::JobsClient;
use hiptrix_wire::workers_client::WorkersClient;
use hiptrix_wire::{self as wire, Job, JobState};
use support::{Gate, Toys, toy};
use tokio::task::JoinHandle;
use tokio::time::timeout;
use tonic::Code;

struct Cluster {
    address: Address,
    client: Client,
    shutdown: Shutdown,
    gate: Arc<Gate>,
    _state: tempfile::TempDir,
}

impl Cluster {
    async fn start(lease: Duration) -> Self {
        let state = tempfile::tempdir().unwrap();
        let gate = Arc::<Gate>::default();
        let address = Toys { version: "1", gate: gate.clone() }.serve(state.path(), lease).await;
        Self {
            client: Client::new(&address).unwrap(),
            address,
            shutdown: Shutdown::default(),
            gate,
            _state: state,
        }
    }

    fn worker(&self, version: &'static str) -> JoinHandle<Result<()>> {
        let settings = worker::Settings {
            coordinator: self.address.clone(),
            memory: 64 << 20,
            longest_idle: None,
            resources: Resources::for_shared_store(64 << 20, 1).unwrap(),
            store: None,
        };
        let toys = Arc::new(Toys { version, gate: self.gate.clone() });
        let runtime = tokio::runtime::Handle::current();
        let shutdown = self.shutdown.clone();
        let (sender, ended) = tokio::sync::oneshot::channel();
        std::thread::spawn(move || sender.send(worker::run(&settings, toys, &runtime, &shutdown)));
        tokio::spawn(async { ended.await.unwrap() })
    }

    /// Runs one job to its end on one worker.
    async fn run(&self, parameters: &[(&str, usize)]) -> Job {
        let worker = self.worker("1");
        let id = self.client.submit(toy(parameters), None, 0).await.unwrap().id;
        let job = self.client.watch(&id, |_| {}).await.unwrap();
        self.shutdown.drain.cancel();
        worker.await.unwrap().unwrap();
        job
    }

    /// Submits a job, and returns its id once a worker is held at the gate in the first task.
    async fn gated_job(&self, tasks: usize) -> String {
        let job =
            self.client.submit(toy(&[("tasks", tasks), ("gated", 1)]), None, 0).await.unwrap();
        timeout(DEADLINE, self.gate.reached.notified()).await.expect("a task reaches the gate");
        job.id
    }

    /// Waits for a task as a worker that will never be heard from again.
    async fn lease_and_fall_silent(&self) -> wire::Attempt {
        let mut client = WorkersClient::new(self.address.connect().unwrap());
        let compatibility = worker::compatibility(&Toys { version: "1", gate: Arc::default() });
        let worker = wire::Worker { name: "silent".into(), compatibility, ..Default::default() };
        let cluster = client.register(worker.clone()).await.unwrap().into_inner().cluster;
        let request = wire::LeaseRequest { worker: Some(worker), cluster };
        let offer = async {
            loop {
                let reply = client.lease(request.clone()).await.unwrap().into_inner();
                if let Some(assignment) = reply.assignment {
                    return assignment.attempt.unwrap();
                }
            }
        };
        timeout(DEADLINE, offer).await.expect("a task is offered")
    }

    /// Lets a draining worker end the task that it holds, and returns how many tasks the job has done.
    async fn drain(&self, worker: JoinHandle<Result<()>>, id: &str) -> u32 {
        self.shutdown.drain.cancel();
        self.gate.open();
        worker.await.unwrap().unwrap();
        self.client.status(id).await.unwrap().stages[0].tasks_done
    }
}

/// This only keeps a broken test from hanging.
const DEADLINE: Duration = Duration::from_secs(120);
/// No lease of this length runs out within the deadline.
const LONG: Duration = Duration::from_secs(600);

#[tokio::test(flavor = "multi_thread")]
async fn plans_and_results_may_exceed_the_message_limit() {
    let cluster = Cluster::start(LONG).await;
    let job = cluster.run(&[("plan bytes", 6 << 20), ("result bytes", 6 << 20)]).await;
    assert!(cluster.client.result(&job.id).await.unwrap() == "é".repeat(3 << 20));
}

#[tokio::test(flavor = "multi_thread")]
async fn a_task_that_keeps_failing_fails_its_job_with_the_cause_however_long() {
    let job = Cluster::start(LONG).await.run(&[("error bytes", 100 << 10)]).await;
    assert!(
        job.state() == JobState::Failed
            && job.error.contains("cannot go on: ééé")
            && job.error.len() < 1100,
        "{job:?}"
    );
}

#[tokio::test(flavor = "multi_thread")]
async fn a_panic_fails_the_job_and_not_the_worker() {
    assert!(Cluster::start(LONG).await.run(&[("panics", 1)]).await.error.contains("as asked"));
}

#[tokio::test(flavor = "multi_thread")]
async fn a_panic_in_planning_fails_the_job_and_not_the_coordinator() {
    let job = Cluster::start(LONG).await.run(&[("panics in planning", 1)]).await;
    assert!(job.error.contains("as asked"));
}

#[tokio::test(flavor = "multi_thread")]
async fn heartbeats_keep_a_task_that_outlasts_its_lease() {
    // A machine that stalls may rightly lose a lease, but without heartbeats every try would.
    for _ in 0..5 {
        let cluster = Cluster::start(Duration::from_secs(1)).await;
        let worker = cluster.worker("1");
        let id = cluster.gated_job(2).await;
        // The second offer comes when a lease has run out, and the worker's is the oldest.
        cluster.lease_and_fall_silent().await;
        cluster.lease_and_fall_silent().await;
        if cluster.drain(worker, &id).await == 1 {
            return;
        }
    }
    panic!("the worker never kept its lease");
}

#[tokio::test(flavor = "multi_thread")]
async fn a_draining_worker_finishes_its_task_and_takes_no_other() {
    let cluster = Cluster::start(LONG).await;
    let worker = cluster.worker("1");
    let id = cluster.gated_job(3).await;
    assert_eq!(cluster.drain(worker, &id).await, 1);
}

#[tokio::test(flavor = "multi_thread")]
async fn an_abandoned_task_is_offered_again_without_waiting_for_its_lease() {
    let cluster = Cluster::start(LONG).await;
    let worker = cluster.worker("1");
    let id = cluster.gated_job(1).await;
    cluster.shutdown.drain.cancel();
    cluster.shutdown.abandon.cancel();
    worker.await.unwrap().unwrap();
    assert_eq!(cluster.lease_and_fall_silent().await.job, id);
}

#[tokio::test(flavor = "multi_thread")]
async fn an_incompatible_worker_is_turned_away() {
    let cluster = Cluster::start(LONG).await;
    assert!(
        cluster
            .worker("2")
            .await
            .unwrap()
            .unwrap_err()
            .to_string()
            .contains("run the same release")
    );
}

#[tokio::test(flavor = "multi_thread")]
async fn a_worker_of_another_release_is_turned_away_even_with_the_same_rules_and_formats() {
    let cluster = Cluster::start(LONG).await;
    let mut client = WorkersClient::new(cluster.address.connect().unwrap());
    // The first releases sent only their rules and formats.
    for theirs in ["1", "Hiptrix 0.0.1 (1)"] {
        let worker =
            wire::Worker { name: "old".into(), compatibility: theirs.into(), ..Default::default() };
        let error = Error::from(client.register(worker).await.unwrap_err());
        let ours = env!("CARGO_PKG_VERSION");
        let expected = format!(
            "the coordinator has Hiptrix {ours} (1), but this worker has {theirs}: run the same release on both"
        );
        assert_eq!((error.is_bad_input(), error.to_string()), (true, expected));
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn every_call_needs_the_right_token() {
    let cluster = Cluster::start(LONG).await;
    for token in [None, Some("wrong!"), Some("secre"), Some("secrets"), Some("secret")] {
        let address = Address {
            token: token.map(|token| Token::new(token).unwrap()),
            ..cluster.address.clone()
        };
        let mut jobs = JobsClient::new(address.connect().unwrap());
        let mut workers = WorkersClient::new(address.connect().unwrap());
        let errors = [
            jobs.submit(wire::SubmitRequest::default()).await.err(),
            jobs.list(wire::ListRequest::default()).await.err(),
            jobs.status(wire::JobRequest::default()).await.err(),
            jobs.watch(wire::JobRequest::default()).await.err(),
            jobs.cancel(wire::JobRequest::default()).await.err(),
            jobs.get_result(wire::JobRequest::default()).await.err(),
            jobs.pause(wire::JobRequest::default()).await.err(),
            jobs.resume(wire::JobRequest::default()).await.err(),
            jobs.set_priority(wire::PriorityRequest::default()).await.err(),
            jobs.delete(wire::JobRequest::default()).await.err(),
            jobs.list_workers(wire::ListWorkersRequest::default()).await.err(),
            workers.leave(wire::LeaveRequest::default()).await.err(),
            workers.register(wire::Worker::default()).await.err(),
            workers.lease(wire::LeaseRequest::default()).await.err(),
            workers.heartbeat(wire::Attempt::default()).await.err(),
            workers.complete(wire::CompleteRequest::default()).await.err(),
            workers.fail(wire::FailRequest::default()).await.err(),
        ];
        let refused =
            errors.map(|error| error.is_some_and(|status| status.code() == Code::Unauthenticated));
        assert_eq!(refused, [token != Some("secret"); 17], "{token:?}");
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn oversized_requests_get_short_refusals() {
    let cluster = Cluster::start(LONG).await;
    let huge = "x".repeat(100 << 10);
    let submitted = cluster.client.submit(toy(&[(&huge, 0)]), None, 0).await;
    for (result, cause) in
        [(submitted, "limited to"), (cluster.client.status(&huge).await, "there is no job")]
    {
        let message = result.unwrap_err().to_string();
        assert!(message.contains(cause) && message.len() < 1100, "{message}");
    }
    assert!(cluster.client.status(&"x".repeat(5 << 20)).await.is_err());
}
