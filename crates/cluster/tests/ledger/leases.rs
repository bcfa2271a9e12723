use hiptrix_cluster::ledger::Submitted;
use hiptrix_cluster::limits::{
    ACTIVE_JOBS, EXPIRIES_PER_TASK, JOBS_PER_PAGE, REWINDS_PER_JOB, UNFINISHED_JOBS,
};
use hiptrix_wire::{CompleteRequest, JobSpec, JobState, SubmitRequest};

use crate::support::{LEASE, commits, complete, completion, job, lease, ledger, stage, status};

#[test]
fn expired_lease_cannot_commit() {
    let ledger = ledger();
    job(&ledger, 1);
    let attempt = lease(&ledger, "a", 0).unwrap();
    assert_eq!(ledger.heartbeat(&attempt, LEASE - 1).unwrap().unwrap(), "a");
    assert!(!complete(&ledger, &attempt, 2 * LEASE));
}

#[test]
fn a_straggler_gets_one_rival_on_another_worker_and_the_first_to_finish_counts() {
    let ledger = ledger();
    job(&ledger, 2);
    let quick = lease(&ledger, "a", 0).unwrap();
    let slow = lease(&ledger, "b", 0).unwrap();
    assert!(complete(&ledger, &quick, 1000));
    assert_eq!(ledger.tick(3900).unwrap().stragglers, 0);
    assert_eq!(ledger.tick(4100).unwrap().stragglers, 1);
    assert_eq!(lease(&ledger, "b", 4100), None);
    let rival = lease(&ledger, "a", 4100).unwrap();
    assert_eq!((rival.task, ledger.tick(9000).unwrap().stragglers), (slow.task, 0));
    assert_eq!([&rival, &slow].map(|attempt| complete(&ledger, attempt, 9000)), [true, false]);
}

#[test]
fn a_task_that_keeps_losing_its_workers_fails_its_job() {
    let ledger = ledger();
    let id = job(&ledger, 1);
    for round in 0..i64::from(EXPIRIES_PER_TASK) {
        lease(&ledger, "a", round * LEASE).unwrap();
        ledger.tick((round + 1) * LEASE).unwrap();
    }
    assert!(status(&ledger, &id, 0).error.contains("out of memory"));
}

#[test]
fn a_store_that_keeps_losing_data_fails_the_job() {
    let ledger = ledger();
    let id = job(&ledger, 1);
    for number in 1..=u64::from(REWINDS_PER_JOB) {
        ledger.report_damage(&id, number, "object", "gone", 0).unwrap();
        assert!(ledger.open_stage(&id, number, &stage(1), 0).unwrap());
    }
    ledger.report_damage(&id, u64::from(REWINDS_PER_JOB) + 1, "object", "gone", 0).unwrap();
    assert!(status(&ledger, &id, 0).error.ends_with("gone"));
}

#[test]
fn a_stage_that_writes_too_much_fails_its_job() {
    let ledger = ledger();
    let id = job(&ledger, 3);
    for _ in 0..2 {
        let attempt = lease(&ledger, "a", 0).unwrap();
        assert!(commits(
            &ledger,
            &CompleteRequest { bytes_written: 600, ..completion(&attempt) },
            0
        ));
    }
    assert!(status(&ledger, &id, 0).error.contains("limit"));
}

#[test]
fn cancelling_fences_out_the_attempts_under_way() {
    let ledger = ledger();
    let id = job(&ledger, 2);
    let attempt = lease(&ledger, "a", 0).unwrap();
    ledger.end(&id, JobState::Cancelled, "", 0).unwrap();
    assert!(ledger.heartbeat(&attempt, 0).unwrap().is_none() && !complete(&ledger, &attempt, 0));
    assert_eq!(lease(&ledger, "a", 0), None);
}

#[test]
fn a_key_finds_its_job_even_if_an_earlier_release_stored_a_cell_in_capitals() {
    let ledger = ledger();
    let submit = |cell: &str| {
        let parameters = [("finish".to_owned(), cell.to_owned())].into();
        let spec = Some(JobSpec { kind: "count".to_owned(), parameters });
        ledger.submit(&SubmitRequest { spec, idempotency_key: "k".to_owned(), priority: 0 }, 0)
    };
    let [first, again, other] = ["A1", "a1", "a2"].map(|cell| submit(cell).unwrap());
    assert_eq!((again, other), (first, Submitted::KeyHasAnotherSpec));
}

#[test]
fn the_queue_is_limited_and_listed_in_pages() {
    let ledger = ledger();
    let submit = |key: u32| {
        let submission =
            SubmitRequest { idempotency_key: key.to_string(), ..SubmitRequest::default() };
        ledger.submit(&submission, 0).unwrap()
    };
    let first = submit(0);
    (1..UNFINISHED_JOBS).for_each(|key| assert_ne!(submit(key), Submitted::QueueIsFull));
    assert_eq!((submit(UNFINISHED_JOBS), submit(0)), (Submitted::QueueIsFull, first));
    assert_eq!(ledger.waiting_jobs(u64::MAX).unwrap().len(), ACTIVE_JOBS as usize);
    let page = ledger.jobs(i64::MAX, 0).unwrap();
    assert_eq!(page.len(), JOBS_PER_PAGE);
    assert!(
        ledger.jobs(page.last().unwrap().number, 0).unwrap().iter().all(|job| !page.contains(job))
    );
}
