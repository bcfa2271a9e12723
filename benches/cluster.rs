//! What a cluster costs. Parts: `workers`, `sharing`, `coordinator`.

mod support;
#[allow(dead_code, reason = "the tests use more of it than this benchmark does")]
#[path = "../crates/cluster/tests/support/mod.rs"]
mod toys;

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::sync::Arc;
use std::time::{Duration, Instant};

use hiptrix_cluster::Address;
use hiptrix_cluster::client::Client;
use hiptrix_cluster::worker::compatibility;
use hiptrix_wire::workers_client::WorkersClient;
use hiptrix_wire::{CompleteRequest, JobState, LeaseRequest, Worker};
use nix::sys::resource::{Resource, getrlimit, setrlimit};
use support::Target::{AtLeast, AtMost};
use support::{chosen, report, seconds};

const POSITIONS: u64 = 40_610_013;
const SIMULATED_WORKERS: usize = 1000;
const STAGES: usize = 10;
const TASKS_PER_STAGE: usize = 5000;

const SMALL_COUNT: &str = "count peg xxxxx/xxxxx/xxxxx/xx.xx/xxxxx";
const CENSUSES: [&str; 2] = ["mathrix --board 4x6", "hip --board 6x6"];

fn hiptrix(line: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_hiptrix"));
    command.args(line.split(' ')).env("XDG_STATE_HOME", env!("CARGO_TARGET_TMPDIR"));
    command
}

fn answer(line: &str) -> serde_json::Value {
    let output = hiptrix(line).arg("--json").output().unwrap();
    assert!(output.status.success(), "{output:?}");
    serde_json::from_slice(&output.stdout).unwrap()
}

fn count_hip(options: &str) {
    let count = answer(&format!("count hip {options}"));
    assert_eq!(
        (&count["positions"], &count["solutions"]),
        (&POSITIONS.to_string().into(), &"316244626688".into())
    );
}

fn toys() -> toys::Toys {
    toys::Toys { version: "1", gate: Arc::default() }
}

async fn workers() {
    let ways = ["--threads 2", "--workers 2 --threads 1", "--workers 1 --threads 1"];
    let mut best = [f64::INFINITY; 3];
    // In turn, as the machine's speed drifts.
    for _ in 0..3 {
        best.iter_mut()
            .zip(ways)
            .for_each(|(best, options)| *best = best.min(seconds(1, || count_hip(options))));
    }
    ways.iter()
        .zip(best)
        .for_each(|(options, time)| report(&format!("count hip {options}"), time, "s", None));
    report("two workers over two threads", best[1] / best[0], "×", Some(AtMost(1.3)));
    report("two workers against one", best[2] / best[1], "×", Some(AtLeast(1.7)));

    let state = tempfile::tempdir().unwrap();
    let (_coordinator, there) = coordinator_process(state.path());
    let _workers =
        [0, 1].map(|_| Service(hiptrix(&format!("worker --threads 1 {there}")).spawn().unwrap()));
    count_hip(&there);
    let jobs = answer(&format!("job list {there}"));
    let job = answer(&format!("job status {} {there}", jobs["jobs"][0]["id"].as_str().unwrap()));
    let written = |stage: &serde_json::Value| stage["bytes_written"].as_str()?.parse::<u64>().ok();
    let bytes: u64 = job["stages"].as_array().unwrap().iter().filter_map(written).sum();
    report("shuffled per position", bytes as f64 / POSITIONS as f64, "B", None);
}

struct Service(Child);

impl Drop for Service {
    fn drop(&mut self) {
        self.0.kill().unwrap();
        self.0.wait().unwrap();
    }
}

/// Also gives the option that names it.
fn coordinator_process(state: &std::path::Path) -> (Service, String) {
    let line = format!("coordinator --listen 127.0.0.1:0 --state {}", state.display());
    let mut coordinator = Service(hiptrix(&line).stdout(Stdio::piped()).spawn().unwrap());
    let announced = BufReader::new(coordinator.0.stdout.take().unwrap()).lines().next();
    (coordinator, announced.unwrap().unwrap().replace("listening on", "--coordinator"))
}

/// Times a small count on one worker: alone, and then beside each census.
fn sharing() {
    let state = tempfile::tempdir().unwrap();
    let (_coordinator, there) = coordinator_process(state.path());
    let _worker = Service(hiptrix(&format!("worker --threads 2 {there}")).spawn().unwrap());
    let expected = answer(SMALL_COUNT);
    let count = || assert_eq!(answer(&format!("{SMALL_COUNT} {there}")), expected);
    let alone = seconds(3, count);
    report("a small count, alone", alone, "s", None);
    for census in CENSUSES {
        let job = answer(&format!("job submit census {census} {there}"));
        let id = job["id"].as_str().unwrap();
        let after_a_while = |_| {
            std::thread::sleep(Duration::from_secs(10));
            seconds(1, count)
        };
        let delay = (0..3).map(after_a_while).fold(0.0, f64::max) - alone;
        assert_eq!(answer(&format!("job status {id} {there}"))["state"], "running");
        answer(&format!("job cancel {id} {there}"));
        report(&format!("its worst delay beside {census}"), delay, "s", Some(AtMost(5.0)));
    }
}

/// Leases and completes over a connection of its own, doing no work in between.
async fn simulated_worker(address: Address, name: usize) {
    let mut client = WorkersClient::new(address.connect().unwrap());
    let worker = Worker {
        name: name.to_string(),
        compatibility: compatibility(&toys()),
        threads: 1,
        ..Worker::default()
    };
    let Ok(registration) = client.register(worker.clone()).await else { return };
    let request = LeaseRequest { worker: Some(worker), cluster: registration.into_inner().cluster };
    while let Ok(offer) = client.lease(request.clone()).await {
        if let Some(assignment) = offer.into_inner().assignment {
            let _ = client
                .complete(CompleteRequest {
                    attempt: assignment.attempt,
                    report: "r".repeat(600),
                    bytes_written: 1,
                    processor_microseconds: 1,
                })
                .await;
        }
    }
}

async fn coordinator() {
    let (_, most_files) = getrlimit(Resource::RLIMIT_NOFILE).unwrap();
    setrlimit(Resource::RLIMIT_NOFILE, most_files, most_files).unwrap();
    let state = tempfile::tempdir().unwrap();
    let address = toys().serve(state.path(), Duration::from_secs(30)).await;
    let mut workers = Vec::new();
    for name in 0..SIMULATED_WORKERS {
        workers.push(tokio::spawn(simulated_worker(address.clone(), name)));
        tokio::time::sleep(Duration::from_millis(1)).await;
    }
    let client = Client::new(&address).unwrap();
    let began = Instant::now();
    let id = client
        .submit(toys::toy(&[("stages", STAGES), ("tasks", TASKS_PER_STAGE)]), None, 0)
        .await
        .unwrap()
        .id;
    let job = client.watch(&id, |_| {}).await.unwrap();
    let time = began.elapsed().as_secs_f64();
    let done = job.stages.iter().map(|stage| stage.bytes_written).sum::<u64>();
    assert_eq!((job.state(), done as usize), (JobState::Done, STAGES * TASKS_PER_STAGE));
    assert!(workers.iter().all(|worker| !worker.is_finished()), "a worker lost its connection");
    report("tasks with 1,000 simulated workers", done as f64 / time, "/s", Some(AtLeast(2000.0)));
}

#[tokio::main]
async fn main() {
    if chosen("workers") {
        workers().await;
    }
    if chosen("sharing") {
        sharing();
    }
    if chosen("coordinator") {
        coordinator().await;
    }
}
