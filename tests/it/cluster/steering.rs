//! Seeing how far a job is, and deciding what runs.

use nix::sys::signal::Signal;
use serde_json::{Value, json};

use super::harness::{Cluster, JOB, Process, SMALL_JOB, eventually};
use crate::support::{assert_includes, run};

/// Its last layer needs a worker of more than 32 MiB, and the layers before it do not.
const HUNGRY_JOB: &str = "census hip --board 6x6 --max-pieces 10";

fn workers(cluster: &Cluster) -> Vec<Value> {
    cluster.run("job workers --json").json(0)["workers"].as_array().unwrap().clone()
}

#[test]
fn every_kind_of_job_gives_a_progress_that_only_rises() {
    let cluster = Cluster::start("");
    let _worker = cluster.worker_with("256MiB", "");
    for job in [
        JOB,
        "count hip xxxxx/x..x./...../xxxx./....x --by-length",
        "count peg english --finish d4 --solutions-only",
        "count mathrix --winning",
        "census hip --board 4x5",
        "census mathrix --board 3x4",
        "find hip --board 5x5 --pieces 7 --solutions 1",
        "generate hip --grade easy --count 6 --seed 1",
    ] {
        let id = cluster.submit(job);
        let progress = cluster.watch(&id).into_iter().map(|job| job.progress).collect::<Vec<_>>();
        assert!(progress.is_sorted() && progress[0] >= 0.0, "{job}: {progress:?}");
        assert_eq!(progress.last(), Some(&1.0), "{job}");
    }
}

#[test]
fn a_paused_job_shows_its_progress_outlasts_a_restart_and_loses_nothing() {
    let mut cluster = Cluster::start("");
    let id = cluster.submit(JOB);
    let worker = cluster.worker("");
    cluster.freeze_mid_task(&worker);
    let paused = cluster.run(&format!("job pause {id} --json")).json(0);
    assert_includes(
        &paused,
        &json!({ "state": "running", "paused": true, "eta_seconds": null }),
        "",
    );
    let progress = paused["progress"].as_f64().unwrap();
    assert!(
        progress > 0.0 && progress < 1.0 && paused["processor_seconds"].as_f64().unwrap() > 0.0
    );
    // A task that was reported just before the freeze may still be counted after the pause.
    let metrics = cluster.get_metrics();
    let prefix = format!("hiptrix_job_progress_ratio{{id=\"{id}\"}} ");
    let shown = metrics.lines().find_map(|line| line.strip_prefix(&prefix)?.parse::<f64>().ok());
    let later = cluster.status(&id)["progress"].as_f64().unwrap();
    assert!((progress..=later).contains(&shown.unwrap()), "{progress} to {later}: {metrics}");
    assert!(cluster.run("job list").out.contains("paused"));

    worker.signal(Signal::SIGCONT);
    eventually("the task in hand is done", || cluster.metric("leases") == 0);
    let stages = cluster.status(&id)["stages"].clone();
    cluster.restart();
    cluster.run(&format!("{SMALL_JOB} --json")).json(0);
    assert_eq!(cluster.status(&id)["stages"], stages);
    cluster.run(&format!("job resume {id} --json")).json(0);
    cluster.assert_exact(&id);
    assert!(!cluster.logs().contains("going back"));
    cluster.run(&format!("job pause {id}")).assert_error(2, "is done");
}

#[test]
fn a_higher_priority_runs_first() {
    let cluster = Cluster::start("");
    let ids = ["-1", "5", "0"]
        .map(|priority| cluster.submit(&format!("{SMALL_JOB} --priority {priority}")));
    assert!(cluster.run("job list --csv").out.contains(",false,-1\n"));
    assert_eq!(cluster.run(&format!("job priority {} 7 --json", ids[0])).json(0)["priority"], 7);
    eventually("all are planned", || {
        ids.iter().all(|id| cluster.status(id)["stages"][0].is_object())
    });
    let _worker = cluster.worker("");
    ids.iter().for_each(|id| drop(cluster.run(&format!("job watch {id} --json")).json(0)));
    let logs = cluster.logs();
    assert_eq!(ids.iter().min_by_key(|&id| logs.find(id).unwrap()), Some(&ids[0]));
}

#[test]
fn only_an_ended_job_is_deleted_and_a_retention_deletes_by_itself() {
    let cluster = Cluster::start("");
    let id = cluster.submit(SMALL_JOB);
    cluster.run(&format!("job delete {id}")).assert_error(2, "cancel it first");
    cluster.run(&format!("job cancel {id} --json")).json(0);
    assert_eq!(cluster.run(&format!("job delete {id}")).out, format!("job {id} deleted\n"));
    cluster.run(&format!("job status {id}")).assert_error(2, "there is no job");
    eventually("the store is empty", || cluster.objects().is_empty());

    let cluster = Cluster::start("--retention 0.00001");
    let [unfinished, ended] = [(); 2].map(|()| cluster.submit(SMALL_JOB));
    cluster.run(&format!("job cancel {ended}"));
    eventually("it is forgotten", || cluster.run(&format!("job status {ended}")).code == Some(2));
    assert_eq!(cluster.status(&unfinished)["state"], "queued");
    cluster.run("coordinator --state x --retention 0").assert_error(2, "number of days");
}

#[test]
fn workers_are_listed_until_they_leave_and_an_idle_one_leaves() {
    let mut cluster = Cluster::start("");
    let mut worker = cluster.worker("");
    cluster.run(&format!("{SMALL_JOB} --json")).json(0);
    let listed = &workers(&cluster)[0];
    let expected =
        json!({ "threads": 1, "memory": 32 << 20, "version": env!("CARGO_PKG_VERSION") });
    assert_includes(listed, &expected, "");
    assert!(listed["tasks_done"].as_u64().unwrap() > 0 && listed["last_seen"].is_u64());
    assert!(cluster.run("job workers").out.contains(listed["name"].as_str().unwrap()));
    worker.signal(Signal::SIGTERM);
    assert_eq!(worker.exit_code(), Some(0));
    eventually("it is gone from the list", || workers(&cluster).is_empty());

    // A machine that stalls may not let it reach the coordinator in time.
    eventually("an idle worker leaves", || {
        cluster.worker("--exit-when-idle 1").exit_code() == Some(0)
    });
    cluster.stop();
    cluster.run("worker --exit-when-idle 1").assert_error(3, "was not reached");
}

#[test]
fn a_job_waits_for_a_worker_that_can_hold_it_and_says_so() {
    let cluster = Cluster::start("");
    let id = cluster.submit(HUNGRY_JOB);
    let _small = cluster.worker("");
    let want = || cluster.status(&id)["waiting_for"].as_str().unwrap_or_default().to_owned();
    eventually("the job outgrows its worker", || want().contains("the largest has 32.0 MiB"));
    assert!(cluster.get_metrics().contains(&format!("hiptrix_job_lacks_memory{{id=\"{id}\"}} 1")));
    let enough = want().split([' ', ',']).find(|word| word.ends_with("MiB")).unwrap().to_owned();
    let _large = cluster.worker_with(&enough, "");
    eventually("the job is done", || cluster.status(&id)["state"] == "done");
    let census = cluster.run(&format!("job result {id} --json")).json(0);
    assert_eq!(census["layers"].as_array().unwrap().len(), 8);
    assert_eq!(cluster.attempts("failed"), 0);
}

#[test]
fn a_job_says_why_its_last_worker_left() {
    let cluster = Cluster::start("");
    let id = cluster.submit(SMALL_JOB);
    let elsewhere = tempfile::tempdir().unwrap();
    let _worker = cluster.worker(&format!("--store {}", elsewhere.path().display()));
    eventually("it names the store", || {
        cluster.run(&format!("job status {id}")).out.contains("could not use the store")
    });
}

#[test]
fn a_cluster_of_its_own_gives_up_on_a_job_that_it_cannot_hold() {
    run(
        "find hip --board 6x6 --pieces 8 --most-solutions --workers 1 --memory 32MiB --no-estimate",
    )
    .assert_error(3, "of memory is too little");
}

#[test]
fn a_command_can_attach_to_its_earlier_job() {
    let cluster = Cluster::start("");
    let first = Process(cluster.command(SMALL_JOB).spawn().unwrap());
    eventually("it is submitted", || cluster.metric("jobs{state=\"queued\"}") == 1);
    drop(first);
    let _worker = cluster.worker("");
    let again = cluster.run(&format!("{SMALL_JOB} --attach"));
    assert!(again.out == run(SMALL_JOB).out && again.err.contains("attached"), "{again:?}");
    assert_eq!(cluster.run("job list --json").json(0)["jobs"].as_array().unwrap().len(), 1);
}
