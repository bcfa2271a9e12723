//! Whose turn it is.

use std::path::Path;

use hiptrix_cluster::ledger::{Ledger, NewStage, Policy, Steering, Time};
use hiptrix_cluster::limits::ACTIVE_JOBS;
use hiptrix_wire::{CompleteRequest, JobState, SubmitRequest};

use crate::support::{
    POLICY, commits, complete, completion, job, job_at, lease, ledger, stage, status, submit,
    worker,
};

fn needing(task_memory: u64) -> NewStage {
    let mut stage = stage(5);
    stage.offer.task_memory = task_memory;
    stage
}

/// Runs one thread's next task for `length`, and says whose it was.
fn serve(ledger: &Ledger, now: &mut Time, length: impl Fn(&str) -> Time) -> String {
    let attempt = lease(ledger, "a", *now).unwrap();
    *now += length(&attempt.job);
    assert!(complete(ledger, &attempt, *now));
    attempt.job
}

#[test]
fn jobs_share_the_workers_evenly_whatever_their_size() {
    let ledger = ledger();
    let ids = [job(&ledger, 500), job(&ledger, 10), job(&ledger, 10)];
    let leased: Vec<_> = (0..9).map(|_| lease(&ledger, "a", 0).unwrap().job).collect();
    assert_eq!(ids.map(|id| leased.iter().filter(|&job| *job == id).count()), [3; 3]);
}

#[test]
fn one_thread_gives_jobs_equal_time_and_a_pause_earns_little() {
    let ledger = ledger();
    let [long, short] = [job(&ledger, 1000), job(&ledger, 1000)];
    let length = |id: &str| if id == long { 2000 } else { 200 };
    let now = &mut 0;
    ledger.steer(&short, Steering::Pause, *now).unwrap();
    (0..100).for_each(|_| assert_eq!(serve(&ledger, now, length), long));
    ledger.steer(&short, Steering::Resume, *now).unwrap();
    let turns: Vec<_> = (0..550).map(|_| serve(&ledger, now, length)).collect();
    let long_turns = turns.iter().filter(|&id| *id == long).count();
    assert!((45..=50).contains(&long_turns), "{long_turns}");
}

#[test]
fn a_small_job_goes_through_all_its_stages_between_two_tasks_of_a_large_one() {
    let ledger = ledger();
    let large = job(&ledger, 100);
    let now = &mut 0;
    (0..20).for_each(|_| drop(serve(&ledger, now, |_| 2000)));
    let small = submit(&ledger, &SubmitRequest::default());
    for after in 0..24 {
        assert!(ledger.open_stage(&small, after, &stage(2), *now).unwrap());
        (0..2).for_each(|_| assert_eq!(serve(&ledger, now, |_| 20), small));
        assert_eq!(lease(&ledger, "a", *now), None, "it keeps its turn while it is planned");
        *now += 10;
    }
    assert_eq!(lease(&ledger, "a", *now + 1000).unwrap().job, large, "but not for ever");
}

#[test]
fn a_higher_priority_takes_every_worker_that_it_can_use_and_a_place_among_the_running() {
    let ledger = ledger();
    let usual: Vec<_> = (0..ACTIVE_JOBS).map(|_| job(&ledger, 9)).collect();
    let urgent = submit(&ledger, &SubmitRequest { priority: 1, ..SubmitRequest::default() });
    assert_eq!(ledger.waiting_jobs(0).unwrap(), [urgent.as_str()]);
    ledger.open_stage(&urgent, 0, &stage(3), 0).unwrap();
    let next = || lease(&ledger, "a", 0).unwrap().job;
    assert_eq!([(); 4].map(|()| next() == urgent), [true, true, true, false]);
    ledger.steer(&usual[5], Steering::Priority(2), 0).unwrap();
    assert_eq!([(); 3].map(|()| next() == usual[5]), [true; 3]);
}

#[test]
fn a_paused_job_keeps_its_state_and_its_tasks_in_hand_and_leaves_its_place_to_another() {
    let ledger = ledger();
    let id = job(&ledger, 2);
    let in_hand = lease(&ledger, "a", 0).unwrap();
    (0..ACTIVE_JOBS).for_each(|_| drop(submit(&ledger, &SubmitRequest::default())));
    assert!(ledger.steer(&id, Steering::Pause, 0).unwrap());
    assert_eq!(ledger.waiting_jobs(0).unwrap().len(), ACTIVE_JOBS as usize);
    assert!(complete(&ledger, &in_hand, 0) && lease(&ledger, "a", 0).is_none());
    let paused = status(&ledger, &id, 0);
    assert_eq!((paused.state(), paused.paused, paused.progress), (JobState::Running, true, 0.5));
    ledger.steer(&id, Steering::Resume, 0).unwrap();
    assert_eq!(lease(&ledger, "a", 0).unwrap().task, 1);
}

#[test]
fn a_worker_is_given_only_what_it_can_hold_beside_its_other_tasks() {
    let ledger = ledger();
    let ids = [job_at(&ledger, &needing(60)), job_at(&ledger, &needing(50))];
    let offer = |name, memory| {
        ledger.lease(&worker(name, memory), 0).unwrap().map(|given| given.attempt.unwrap().job)
    };
    assert_eq!(offer("tiny", 49), None);
    assert_eq!(offer("small", 50).unwrap(), ids[1]);
    assert_eq!([(); 2].map(|()| offer("middling", 109).unwrap() == ids[0]), [true; 2]);
    assert_eq!([(); 3].map(|()| offer("large", 110).unwrap() == ids[1]), [true, true, false]);
    assert_eq!(offer("middling", 109).unwrap(), ids[0], "though it is the other's turn");
}

#[test]
fn a_worker_makes_room_for_a_higher_job_that_it_could_hold() {
    let ledger = ledger();
    let low = job_at(&ledger, &needing(60));
    let offer = |name, memory| ledger.lease(&worker(name, memory), 0).unwrap()?.attempt;
    let in_hand = offer("a", 100).unwrap();
    let high = job_at(&ledger, &needing(70));
    ledger.steer(&high, Steering::Priority(1), 0).unwrap();
    assert_eq!(offer("a", 100), None);
    assert_eq!(offer("too small for the higher one", 69).unwrap().job, low);
    assert!(complete(&ledger, &in_hand, 0));
    assert_eq!(offer("a", 100).unwrap().job, high);
}

#[test]
fn a_new_job_has_a_place_however_many_large_ones_run() {
    let ledger = ledger();
    for _ in 0..ACTIVE_JOBS {
        job(&ledger, 100);
        let attempt = lease(&ledger, "a", 0).unwrap();
        let long = CompleteRequest { processor_microseconds: 9_000_000, ..completion(&attempt) };
        assert!(commits(&ledger, &long, 9000));
    }
    let id = submit(&ledger, &SubmitRequest::default());
    assert_eq!(ledger.waiting_jobs(0).unwrap(), [id]);
}

#[test]
fn jobs_that_fit_no_worker_leave_their_places_to_others() {
    let ledger = ledger();
    (0..ACTIVE_JOBS).for_each(|_| drop(job_at(&ledger, &needing(60))));
    let id = submit(&ledger, &SubmitRequest::default());
    assert!(ledger.waiting_jobs(60).unwrap().is_empty());
    assert_eq!(ledger.waiting_jobs(59).unwrap(), [id]);
}

#[test]
fn only_an_ended_job_is_deleted_by_hand_or_by_its_age() {
    let policy = Policy { retention_milliseconds: Some(500), ..POLICY };
    let ledger = Ledger::open(Path::new(":memory:"), policy, 0).unwrap();
    let ids = [(); 3].map(|()| job(&ledger, 1));
    let kept = |now| {
        ledger.tick(now).unwrap();
        ids.each_ref().map(|id| ledger.job(id, now).unwrap().is_some())
    };
    ids[1..].iter().for_each(|id| ledger.finish(id, "result", 1000).unwrap());
    assert_eq!([&ids[0], &ids[1]].map(|id| ledger.delete(id).unwrap()), [false, true]);
    assert_eq!([kept(1499), kept(1500)], [[true, false, true], [true, false, false]]);
}
