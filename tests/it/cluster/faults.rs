//! The count is exact after each kind of failure.

use std::io;
use std::path::Path;
use std::sync::atomic::AtomicBool;

use hiptrix_cluster::client::spec_of;
use hiptrix_cluster::worker::compatibility;
use hiptrix_exec::{Catalog, Context, Share, Workspace};
use hiptrix_jobs::Jobs;
use hiptrix_storage::{Durability, Folder, Location};
use hiptrix_wire::workers_client::WorkersClient;
use hiptrix_wire::{CompleteRequest, LeaseRequest, Worker};
use nix::sys::signal::Signal;

use super::harness::{Cluster, EXPECTED, JOB, Process, SMALL_JOB, eventually, files_under};
use crate::support::Ran;

/// A cluster whose only worker is stopped in the middle of a task, and the job's id.
fn interrupted() -> (Cluster, Process, String) {
    let cluster = Cluster::start("--lease 2");
    let worker = cluster.worker("");
    let id = cluster.submit(JOB);
    cluster.freeze_mid_task(&worker);
    (cluster, worker, id)
}

#[test]
fn a_worker_killed_mid_task() {
    let (cluster, victim, id) = interrupted();
    let _survivor = cluster.worker("");
    drop(victim);
    cluster.assert_exact(&id);
    assert!(cluster.attempts("expired") + cluster.attempts("straggled") > 0);
}

#[test]
fn a_result_that_comes_after_its_lease_is_refused_and_its_worker_works_on() {
    let (cluster, frozen, id) = interrupted();
    eventually("no lease is left", || cluster.metric("leases") == 0);
    let fenced = cluster.attempts("fenced");

    // With nobody to tell it that the lease is lost, the worker runs its task to the end.
    let coordinator = cluster.coordinator.as_ref().unwrap();
    let tasks_ended = || cluster.logs().matches("task ends").count();
    let ended_before = tasks_ended();
    coordinator.freeze();
    frozen.signal(Signal::SIGCONT);
    eventually("the task ends", || tasks_ended() > ended_before);
    coordinator.signal(Signal::SIGCONT);

    eventually("the result is refused", || cluster.attempts("fenced") > fenced);
    cluster.assert_exact(&id);
}

#[test]
fn a_worker_that_wakes_after_its_job_is_done_changes_nothing_and_works_on() {
    let (cluster, frozen, id) = interrupted();
    let folder = cluster.objects()[0].parent().unwrap().to_owned();
    let other = cluster.worker("");
    cluster.assert_exact(&id);
    drop(other);
    let done = cluster.status(&id);

    // The worker may give up before it writes, so these stand for what it could have left.
    std::fs::create_dir_all(&folder).unwrap();
    for late in ["s9t0a9-0", "s9t0a9-1#1"] {
        // The sweep may get there first.
        let _ = std::fs::write(folder.join(late), "late");
    }
    frozen.signal(Signal::SIGCONT);

    // It has one thread, so it reports on the old task before it begins the new job.
    let next = cluster.submit(SMALL_JOB);
    eventually("it does a job alone", || cluster.status(&next)["state"] == "done");
    assert_eq!(cluster.run(&format!("job result {next} --json")).json(0)["solutions"], "128");
    assert_eq!(cluster.status(&id), done);
    cluster.assert_exact(&id);
    eventually("the late output is gone", || !folder.exists());
}

#[test]
fn the_probe_of_a_worker_killed_while_trying_the_store_is_deleted() {
    let mut cluster = Cluster::start("");
    let [marker] = &files_under(&cluster.state.path().join("store"))[..] else {
        panic!("a new store holds the marker alone");
    };
    let leave_probes = || {
        for probe in ["probe-0123456789ab", "probe-ba9876543210#1"] {
            std::fs::write(marker.with_file_name(probe), "probe").unwrap();
        }
    };
    leave_probes();
    eventually("the probes are gone", || cluster.objects().is_empty());

    leave_probes();
    let coordinator = cluster.coordinator.as_mut().unwrap();
    coordinator.signal(Signal::SIGTERM);
    assert_eq!(coordinator.exit_code(), Some(0));
    assert!(cluster.objects().is_empty() && marker.exists());
}

#[test]
fn every_worker_gone_and_new_ones_joining() {
    let (cluster, worker, id) = interrupted();
    drop(worker);
    eventually("the lease expires", || cluster.attempts("expired") > 0);
    assert_eq!(cluster.status(&id)["state"], "running");
    let _workers = [cluster.worker("--portable"), cluster.worker("")];
    cluster.assert_exact(&id);
}

#[test]
fn the_coordinator_killed_and_restarted_under_a_waiting_client() {
    let mut cluster = Cluster::start("--lease 2");
    let worker = cluster.worker("");
    let client = cluster.command(&format!("{JOB} --json")).spawn().unwrap();
    cluster.freeze_mid_task(&worker);
    cluster.restart();
    worker.signal(Signal::SIGCONT);
    // And again at whatever moment this is.
    eventually("the job goes on", || cluster.attempts("committed") > 5);
    cluster.restart();
    assert_eq!(Ran::from(client.wait_with_output().unwrap()).json(0), *EXPECTED);
}

#[test]
fn the_coordinator_frozen_until_its_connections_die_and_resumed() {
    let (cluster, worker, id) = interrupted();
    let coordinator = cluster.coordinator.as_ref().unwrap();
    coordinator.freeze();
    worker.signal(Signal::SIGCONT);
    eventually("the worker notices", || cluster.logs().contains("cannot reach the coordinator"));
    cluster.run("job list").assert_error(3, "cannot reach the coordinator");
    coordinator.signal(Signal::SIGCONT);
    cluster.assert_exact(&id);
}

#[test]
fn a_worker_drained_by_sigterm() {
    let cluster = Cluster::start("--lease 600");
    let mut worker = cluster.worker("");
    let id = cluster.submit(JOB);
    cluster.freeze_mid_task(&worker);
    worker.signal(Signal::SIGTERM);
    worker.signal(Signal::SIGCONT);
    assert_eq!((worker.exit_code(), cluster.metric("leases")), (Some(0), 0));
    let _next = cluster.worker("");
    cluster.assert_exact(&id);
}

#[test]
fn a_completion_sent_twice() {
    let cluster = Cluster::start("");
    let id = cluster.submit(JOB);
    let runtime = tokio::runtime::Runtime::new().unwrap();
    let jobs = Jobs::for_coordinator();
    let address = cluster.access();
    let mut client = WorkersClient::new(runtime.block_on(async { address.connect() }).unwrap());
    let worker = Worker {
        name: "echo".into(),
        compatibility: compatibility(&jobs),
        threads: 2,
        task_bytes: 1 << 20,
        ..Worker::default()
    };
    let registration = runtime.block_on(client.register(worker.clone())).unwrap().into_inner();
    let store =
        Folder::open(&Location::new(&registration.store).unwrap(), Durability::Temporary).unwrap();
    let store = &store.folder(registration.cluster()).unwrap().folder(&id).unwrap();
    let request = LeaseRequest { worker: Some(worker), cluster: registration.cluster };
    let workspace = &mut Workspace::new(16 << 20).unwrap();
    while let Some(assignment) =
        runtime.block_on(client.lease(request.clone())).unwrap().into_inner().assignment
    {
        let attempt = assignment.attempt.unwrap();
        let plan =
            String::from_utf8(store.get(&format!("s{}plan", attempt.stage)).unwrap().unwrap())
                .unwrap();
        let prefix = &format!("s{}t{}a{}", attempt.stage, attempt.task, attempt.number);
        let stop = &AtomicBool::new(false);
        let job = jobs.open(&spec_of(assignment.spec)).unwrap();
        let share = Share { index: attempt.task as usize, of: assignment.tasks as usize };
        let report =
            job.execute(&plan, share, &mut Context { store, workspace, prefix, stop }).unwrap();
        let completion =
            CompleteRequest { attempt: Some(attempt), report, ..CompleteRequest::default() };
        assert!(
            runtime.block_on(client.complete(completion.clone())).unwrap().into_inner().accepted
        );
        runtime.block_on(client.complete(completion)).unwrap();
    }
    assert!(cluster.attempts("repeated") > 0);
    let _rest = cluster.worker("");
    cluster.assert_exact(&id);
}

#[test]
fn a_worker_that_loses_the_store_does_not_blame_the_job() {
    let cluster = Cluster::start("--lease 2");
    let copy = cluster.state.path().join("private");
    crate::support::copy_directory(&cluster.state.path().join("store"), &copy);
    let _blind = cluster.worker(&format!("--store {}", copy.display()));
    eventually("it is ready", || cluster.logs().contains("ready for work"));
    std::fs::remove_dir_all(&copy).unwrap();
    let id = cluster.submit(JOB);
    eventually("it hands a task back", || cluster.attempts("released") > 0);
    let _sighted = cluster.worker("");
    cluster.assert_exact(&id);
    assert!(!cluster.logs().contains("going back"));
}

fn assert_exact_after(damage: fn(&Path) -> io::Result<()>, chosen: fn(&str) -> bool) {
    let (cluster, worker, id) = interrupted();
    drop(worker);
    // A spent object may be deleted under our hands.
    let objects = cluster.objects();
    objects
        .iter()
        .filter(|path| chosen(path.file_name().unwrap().to_str().unwrap()))
        .for_each(|path| drop(damage(path)));
    let _worker = cluster.worker("");
    cluster.assert_exact(&id);
    assert!(cluster.logs().contains("going back to make lost data again"));
}

fn truncate(path: &Path) -> io::Result<()> {
    let file = std::fs::File::options().write(true).open(path)?;
    file.set_len(file.metadata()?.len() / 2)
}

#[test]
fn runs_truncated() {
    assert_exact_after(truncate, |name| !name.ends_with("plan"));
}

#[test]
fn the_plan_truncated() {
    assert_exact_after(truncate, |name| name.ends_with("plan"));
}

#[test]
fn every_object_deleted() {
    assert_exact_after(|path| std::fs::remove_file(path), |_| true);
}
