use hiptrix_cluster::ledger::{Ledger, NewStage, Steering, Time};
use hiptrix_exec::Outlook;
use hiptrix_wire::CompleteRequest;

use crate::support::{commits, completion, job_at, lease, ledger, stage, status};

fn part(outlook: Outlook, tasks: usize) -> NewStage {
    let mut stage = stage(tasks);
    stage.offer.outlook = outlook;
    stage
}

/// Runs tasks of one processor second, each of which takes `length`.
fn run(ledger: &Ledger, tasks: usize, length: Time, now: &mut Time) {
    for _ in 0..tasks {
        let attempt = lease(ledger, "a", *now).unwrap();
        *now += length;
        let request = CompleteRequest { processor_microseconds: 1_000_000, ..completion(&attempt) };
        assert!(commits(ledger, &request, *now));
    }
}

#[track_caller]
fn assert_near(found: f64, expected: f64) {
    assert!((found / expected - 1.0).abs() < 0.02, "{found} is not {expected}");
}

#[test]
fn the_time_left_is_the_processor_time_left_at_the_latest_pace() {
    let ledger = ledger();
    let id = job_at(&ledger, &part(Outlook::of_units(0..1, 10), 1000));
    let now = &mut 0;
    assert_eq!(status(&ledger, &id, *now).eta_seconds, None);
    run(&ledger, 100, 5000, now);
    let loaded = status(&ledger, &id, *now);
    assert_near(loaded.progress, 0.01);
    assert_near(loaded.cores, 0.2);
    assert_near(loaded.eta_seconds.unwrap(), 5.0 * 9900.0);

    // The load is gone, and so is its mark on the estimate.
    run(&ledger, 400, 1000, now);
    let free = status(&ledger, &id, *now);
    assert_near(free.eta_seconds.unwrap(), 9500.0);
    assert_near(free.progress_per_second, 1e-4);

    assert_eq!(status(&ledger, &id, *now + 60_000).eta_seconds, None, "nothing serves it");
    ledger.steer(&id, Steering::Pause, *now).unwrap();
    assert_eq!(status(&ledger, &id, *now).eta_seconds, None);
    *now += 86_400_000;
    ledger.steer(&id, Steering::Resume, *now).unwrap();
    run(&ledger, 1, 1000, now);
    assert_near(status(&ledger, &id, *now).eta_seconds.unwrap(), 9499.0);
}

#[test]
fn a_task_that_hangs_makes_the_time_left_grow() {
    let ledger = ledger();
    let id = job_at(&ledger, &part(Outlook::of_units(0..1, 1), 200));
    let now = &mut 0;
    run(&ledger, 100, 1000, now);
    lease(&ledger, "a", *now).unwrap();
    assert_near(status(&ledger, &id, *now + 1000).eta_seconds.unwrap(), 100.0);
    assert!(status(&ledger, &id, *now + 600_000).eta_seconds.unwrap() > 1000.0);
}

#[test]
fn progress_falls_with_lost_data_but_not_with_a_better_estimate() {
    let ledger = ledger();
    let id = job_at(&ledger, &part(Outlook::of_units(0..1, 2), 1));
    let now = &mut 0;
    run(&ledger, 1, 1000, now);
    ledger.open_stage(&id, 1, &part(Outlook::of_units(1..2, 10), 1), *now).unwrap();
    let corrected = status(&ledger, &id, *now);
    assert_near(corrected.progress, 0.5);
    assert_near(corrected.eta_seconds.unwrap(), 9.0);
    ledger.report_damage(&id, 2, "object", "gone", *now).unwrap();
    ledger.open_stage(&id, 2, &part(Outlook::of_units(0..1, 10), 1), *now).unwrap();
    assert_eq!(status(&ledger, &id, *now).progress, 0.0);
}
