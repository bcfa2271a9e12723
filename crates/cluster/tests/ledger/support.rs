use std::path::Path;

use hiptrix_cluster::ledger::{Completion, Ledger, NewStage, Policy, Submitted, Time};
use hiptrix_exec::{Outlook, Stage, StageOffer};
use hiptrix_wire::{Attempt, CompleteRequest, Job, SubmitRequest, Worker};

pub const LEASE: Time = 10_000;
pub const POLICY: Policy = Policy {
    lease_milliseconds: LEASE,
    stage_bytes: 1000,
    disk: u64::MAX,
    retention_milliseconds: None,
};

pub fn ledger() -> Ledger {
    Ledger::open(Path::new(":memory:"), POLICY, 0).unwrap()
}

pub fn stage(tasks: usize) -> NewStage {
    let stage = Stage { label: "layer".into(), tasks, work: 0, unit: String::new() };
    let offer = StageOffer { stage, outlook: Outlook::of_units(0..1, 1), task_memory: 0 };
    NewStage { offer, plan: String::new(), fallback: None }
}

pub fn submit(ledger: &Ledger, submission: &SubmitRequest) -> String {
    let Submitted::As(id) = ledger.submit(submission, 0).unwrap() else { panic!("refused") };
    id
}

pub fn job_at(ledger: &Ledger, stage: &NewStage) -> String {
    let id = submit(ledger, &SubmitRequest::default());
    assert!(ledger.open_stage(&id, 0, stage, 0).unwrap());
    id
}

pub fn job(ledger: &Ledger, tasks: usize) -> String {
    job_at(ledger, &stage(tasks))
}

pub fn worker(name: &str, memory: u64) -> Worker {
    Worker { name: name.to_owned(), memory, ..Worker::default() }
}

pub fn lease(ledger: &Ledger, name: &str, now: Time) -> Option<Attempt> {
    ledger.lease(&worker(name, 0), now).unwrap()?.attempt
}

pub fn completion(attempt: &Attempt) -> CompleteRequest {
    CompleteRequest { attempt: Some(attempt.clone()), ..CompleteRequest::default() }
}

pub fn commits(ledger: &Ledger, request: &CompleteRequest, now: Time) -> bool {
    matches!(ledger.complete(request, now).unwrap(), Completion::Committed { .. })
}

pub fn complete(ledger: &Ledger, attempt: &Attempt, now: Time) -> bool {
    commits(ledger, &completion(attempt), now)
}

pub fn status(ledger: &Ledger, id: &str, now: Time) -> Job {
    ledger.job(id, now).unwrap().unwrap().job
}
