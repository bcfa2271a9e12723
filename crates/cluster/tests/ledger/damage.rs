//! Whatever bit of a ledger flips, each job gives its right answer or says that it cannot.

use std::collections::HashMap;
use std::fs;
use std::path::Path;

use fastrand::Rng;
use hiptrix_cluster::ledger::{Ledger, NewStage, Past, Steering, Time};
use hiptrix_wire::{Assignment, CompleteRequest, JobSpec, JobState, SubmitRequest};
use twox_hash::XxHash3_64;

use crate::support::{LEASE, POLICY, completion, stage, status, submit, worker};

const STAGES: usize = 3;
const TASKS: usize = 4;
const JOBS: usize = 6;
const RESTART: Time = 1 << 30;
const PAGE: usize = 4096;

/// Jobs whose answers depend on every bit of their specs, plans and reports, and on each task's place.
struct Run<'a> {
    ledger: &'a Ledger,
    /// The store: each plan by its checksum.
    plans: HashMap<u64, String>,
    now: Time,
}

fn digest(text: &str) -> u64 {
    XxHash3_64::oneshot(text.as_bytes())
}

impl Run<'_> {
    fn plan(&mut self) {
        for id in self.ledger.waiting_jobs(u64::MAX).unwrap() {
            let Some(waiting) = self.ledger.waiting(&id, self.now).unwrap() else { continue };
            let (plan, fallback) = match waiting.past {
                Past::NotBegun => (String::new(), None),
                Past::Done { plan, reports } => {
                    (format!("{plan}{};", reports.join(",")), Some(plan))
                }
                Past::Abandoned { plan, fallback, .. } => (plan, fallback),
            };
            if plan.matches(';').count() == STAGES {
                self.ledger.finish(&id, &plan, self.now).unwrap();
            } else {
                self.plans.insert(digest(&plan), plan.clone());
                let new = NewStage { plan, fallback, ..stage(TASKS) };
                self.ledger.open_stage(&id, waiting.stage, &new, self.now).unwrap();
            }
        }
    }

    fn work(&self, Assignment { attempt, spec, tasks, plan_checksum, .. }: Assignment) {
        let attempt = attempt.unwrap();
        let Some(plan) = self.plans.get(&plan_checksum) else {
            return self
                .ledger
                .report_damage(&attempt.job, attempt.stage, "plan", "", self.now)
                .unwrap();
        };
        let report = digest(&format!("{spec:?} {plan} {} of {tasks}", attempt.task)).to_string();
        self.ledger
            .complete(&CompleteRequest { report, ..completion(&attempt) }, self.now)
            .unwrap();
    }

    /// Plans, and then does up to so many tasks.
    fn round(&mut self, tasks: usize) {
        self.now += 2 * LEASE;
        self.ledger.tick(self.now).unwrap();
        self.plan();
        for _ in 0..tasks {
            self.now += 2000;
            let Some(assignment) = self.ledger.lease(&worker("a", u64::MAX), self.now).unwrap()
            else {
                return;
            };
            self.work(assignment);
        }
    }

    /// Gives each job's answer or error, by its kind.
    fn finish(&mut self) -> Vec<(Option<String>, Result<String, String>)> {
        let jobs = self.ledger.jobs(i64::MAX, self.now).unwrap();
        for standing in &jobs {
            self.ledger.steer(&standing.job.id, Steering::Resume, self.now).unwrap();
        }
        (0..STAGES + 3).for_each(|_| self.round(usize::MAX));
        let outcome = |id: &String| {
            let result = self.ledger.result(id, self.now).unwrap();
            let job = status(self.ledger, id, self.now);
            assert!(
                ![JobState::Queued, JobState::Running].contains(&job.state()),
                "it is stalled: {job:?}"
            );
            (job.spec.map(|spec| spec.kind), result.ok_or(job.error))
        };
        jobs.iter().map(|standing| outcome(&standing.job.id)).collect()
    }
}

/// Leaves jobs that are done, between stages, in the middle of one, and not begun.
fn write_busy_ledger(path: &Path) -> HashMap<u64, String> {
    let ledger = &Ledger::open(path, POLICY, 0).unwrap();
    let mut run = Run { ledger, plans: HashMap::new(), now: 0 };
    for job in 0..JOBS {
        let spec = Some(JobSpec { kind: format!("job {job}"), ..JobSpec::default() });
        submit(ledger, &SubmitRequest { spec, ..SubmitRequest::default() });
        match JOBS - job {
            1 => {}
            2 => run.round(2 * TASKS + 1),
            _ => run.round(usize::MAX),
        }
    }
    run.ledger.lease(&worker("b", 0), run.now + 2000).unwrap().expect("a task is left");
    run.plans
}

/// Those of the schema's pages, and those of the rest. A flip in an empty stretch would prove nothing.
fn offsets_in_use(file: &[u8]) -> (Vec<usize>, Vec<usize>) {
    let holds_schema =
        Vec::from_iter(file.chunks(PAGE).map(|page| page.windows(6).any(|word| word == b"CREATE")));
    let is_used =
        |&offset: &usize| file[offset.saturating_sub(2)..=offset].iter().any(|&byte| byte != 0);
    (0..file.len())
        .filter(is_used)
        .partition(|offset| *offset < PAGE || holds_schema[offset / PAGE])
}

#[test]
fn no_flipped_bit_gives_a_wrong_answer_or_stalls_a_job() {
    flip_bits(1000);
}

#[test]
#[ignore = "takes minutes, even in a release build"]
fn twenty_thousand_flipped_bits() {
    flip_bits(20_000);
}

fn flip_bits(flips: usize) {
    // The ids of the jobs come from this.
    fastrand::seed(1);
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("ledger.sqlite");
    let plans = write_busy_ledger(&path);
    let sound = fs::read(&path).unwrap();
    let finish = |ledger: Ledger| {
        let mut run = Run { ledger: &ledger, plans: plans.clone(), now: RESTART };
        ledger.atomically(|| Ok(run.finish())).unwrap()
    };
    let answers: HashMap<_, _> =
        finish(Ledger::open(&path, POLICY, RESTART).unwrap()).into_iter().collect();
    assert!(answers.len() == JOBS && answers.values().all(Result::is_ok));

    let (schema, data) = offsets_in_use(&sound);
    let mut random = Rng::with_seed(1);
    let mut refusals = 0;
    let mut failures = 0;
    let mut rescues = 0;
    for flip in 0..flips {
        let offset = *random.choice(if flip % 10 == 0 { &schema } else { &data }).unwrap();
        let bit = random.u8(..8);
        println!("bit {bit} of byte {offset}");
        let mut damaged = sound.clone();
        damaged[offset] ^= 1 << bit;
        fs::write(&path, damaged).unwrap();
        let ledger = match Ledger::open(&path, POLICY, RESTART) {
            Ok(ledger) => ledger,
            Err(refusal) => {
                let refusal = refusal.to_string();
                assert!(
                    ["damaged", "has format", "readonly"]
                        .iter()
                        .any(|cause| refusal.contains(cause)),
                    "{refusal}"
                );
                refusals += 1;
                continue;
            }
        };
        let outcomes = finish(ledger);
        assert_eq!(outcomes.len(), JOBS);
        for (kind, outcome) in &outcomes {
            assert!(outcome.is_err() || Some(outcome) == answers.get(kind), "a wrong answer");
        }
        match outcomes.iter().filter(|(_, outcome)| outcome.is_err()).count() {
            0 => rescues += 1,
            1 => failures += 1,
            _ => panic!("other jobs suffered: {outcomes:?}"),
        }
    }
    println!("{refusals} refused, {failures} failed one job, {rescues} changed no answer");
    assert!([refusals, failures, rescues].iter().all(|&times| times > flips / 10));
}
