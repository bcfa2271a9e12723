use std::path::Path;

use hiptrix_cluster::ledger::{Ledger, NewStage, Policy, Submitted, Time};
use hiptrix_cluster::limits::{
    ACTIVE_JOBS, EXPIRIES_PER_TASK, JOBS_PER_PAGE, REWINDS_PER_JOB, UNFINISHED_JOBS,
};
use hiptrix_exec::{Spec, Stage};
use hiptrix_wire::{Attempt, CompleteRequest, JobState};

const LEASE: i64 = 10_000;
const POLICY: Policy = Policy { lease_milliseconds: LEASE, stage_bytes: 1000 };

fn ledger() -> Ledger {
    Ledger::open(Path::new(":memory:"), POLICY, 0).unwrap()
}

fn open_stage(ledger: &Ledger, id: &str, after: u64, tasks: usize) {
    let stage = Stage { label: "layer".into(), tasks, work: 0, unit: String::new() };
    assert!(
        ledger
            .open_stage(id, after, &NewStage { stage, plan: String::new(), fallback: None })
            .unwrap()
    );
}

fn job(ledger: &Ledger, tasks: usize) -> String {
    let Submitted::As(id) = ledger.submit(&Spec::default(), None, 0).unwrap() else {
        panic!("refused")
    };
    open_stage(ledger, &id, 0, tasks);
    id
}

fn lease(ledger: &Ledger, worker: &str, now: Time) -> Option<Attempt> {
    ledger.lease(worker, now).unwrap()?.attempt
}

fn complete(ledger: &Ledger, attempt: &Attempt, bytes_written: u64, now: Time) -> bool {
    ledger
        .complete(
            &CompleteRequest {
                attempt: Some(attempt.clone()),
                report: String::new(),
                bytes_written,
            },
            now,
        )
        .unwrap()
}

fn error(ledger: &Ledger, id: &str) -> String {
    ledger.job(id).unwrap().unwrap().error
}

#[test]
fn expired_lease_cannot_commit() {
    let ledger = ledger();
    job(&ledger, 1);
    let attempt = lease(&ledger, "a", 0).unwrap();
    assert!(ledger.heartbeat(&attempt, LEASE - 1).unwrap());
    assert!(!complete(&ledger, &attempt, 0, 2 * LEASE));
}

#[test]
fn a_straggler_gets_one_rival_on_another_worker_and_the_first_to_finish_counts() {
    let ledger = ledger();
    job(&ledger, 2);
    let quick = lease(&ledger, "a", 0).unwrap();
    let slow = lease(&ledger, "b", 0).unwrap();
    assert!(complete(&ledger, &quick, 0, 1000));
    assert_eq!(ledger.tick(3900).unwrap().stragglers, 0);
    assert_eq!(ledger.tick(4100).unwrap().stragglers, 1);
    assert_eq!(lease(&ledger, "b", 4100), None);
    let rival = lease(&ledger, "a", 4100).unwrap();
    assert_eq!((rival.task, ledger.tick(9000).unwrap().stragglers), (slow.task, 0));
    assert_eq!([&rival, &slow].map(|attempt| complete(&ledger, attempt, 0, 9000)), [true, false]);
}

#[test]
fn jobs_share_the_workers_evenly_whatever_their_size() {
    let ledger = ledger();
    let ids = [job(&ledger, 500), job(&ledger, 10), job(&ledger, 10)];
    let leased: Vec<_> = (0..9).map(|_| lease(&ledger, "a", 0).unwrap().job).collect();
    assert_eq!(ids.map(|id| leased.iter().filter(|&job| *job == id).count()), [3; 3]);
}

#[test]
fn one_worker_serves_jobs_in_turn() {
    let ledger = ledger();
    let ids = [job(&ledger, 5), job(&ledger, 5)];
    for turn in 0..6 {
        let attempt = lease(&ledger, "a", 0).unwrap();
        assert!(attempt.job == ids[turn % 2] && complete(&ledger, &attempt, 0, 0));
    }
}

#[test]
fn a_task_that_keeps_losing_its_workers_fails_its_job() {
    let ledger = ledger();
    let id = job(&ledger, 1);
    for round in 0..i64::from(EXPIRIES_PER_TASK) {
        lease(&ledger, "a", round * LEASE).unwrap();
        ledger.tick((round + 1) * LEASE).unwrap();
    }
    assert!(error(&ledger, &id).contains("out of memory"));
}

#[test]
fn a_store_that_keeps_losing_data_fails_the_job() {
    let ledger = ledger();
    let id = job(&ledger, 1);
    for stage in 1..=u64::from(REWINDS_PER_JOB) {
        ledger.report_damage(&id, stage, "object", "gone").unwrap();
        open_stage(&ledger, &id, stage, 1);
    }
    ledger.report_damage(&id, u64::from(REWINDS_PER_JOB) + 1, "object", "gone").unwrap();
    assert!(error(&ledger, &id).ends_with("gone"));
}

#[test]
fn a_stage_that_writes_too_much_fails_its_job() {
    let ledger = ledger();
    let id = job(&ledger, 3);
    (0..2).for_each(|_| assert!(complete(&ledger, &lease(&ledger, "a", 0).unwrap(), 600, 0)));
    assert!(error(&ledger, &id).contains("limit"));
}

#[test]
fn cancelling_fences_out_the_attempts_under_way() {
    let ledger = ledger();
    let id = job(&ledger, 2);
    let attempt = lease(&ledger, "a", 0).unwrap();
    ledger.end(&id, JobState::Cancelled, "").unwrap();
    assert!(!ledger.heartbeat(&attempt, 0).unwrap() && !complete(&ledger, &attempt, 0, 0));
    assert_eq!(lease(&ledger, "a", 0), None);
}

#[test]
fn the_queue_is_limited_and_listed_in_pages() {
    let ledger = ledger();
    let submit = |key: u32| ledger.submit(&Spec::default(), Some(&key.to_string()), 0).unwrap();
    let first = submit(0);
    (1..UNFINISHED_JOBS).for_each(|key| assert_ne!(submit(key), Submitted::QueueIsFull));
    assert_eq!((submit(UNFINISHED_JOBS), submit(0)), (Submitted::QueueIsFull, first));
    assert_eq!(ledger.waiting_jobs().unwrap().len(), ACTIVE_JOBS as usize);
    let (page, next) = ledger.jobs(i64::MAX).unwrap();
    assert_eq!(page.len(), JOBS_PER_PAGE);
    assert!(ledger.jobs(next.unwrap()).unwrap().0.iter().all(|job| !page.contains(job)));
}

#[test]
fn a_newer_or_foreign_ledger_is_refused_and_left_untouched() {
    for (change, reason) in
        [("user_version = 2", "has format 2"), ("application_id = 7", "not Hiptrix's")]
    {
        let directory = tempfile::tempdir().unwrap();
        let path = directory.path().join("ledger.sqlite");
        drop(Ledger::open(&path, POLICY, 0).unwrap());
        rusqlite::Connection::open(&path)
            .unwrap()
            .execute_batch(&format!("PRAGMA {change}"))
            .unwrap();
        let before = std::fs::read(&path).unwrap();
        assert!(
            Ledger::open(&path, POLICY, 0).is_err_and(|error| error.to_string().contains(reason))
        );
        assert!(std::fs::read(&path).unwrap() == before);
    }
}
