//! Seeded failure schedules against the ledger: however workers and the coordinator misbehave,
//! exactly one attempt of each task counts.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use fastrand::Rng;
use hiptrix_cluster::ledger::{Ledger, NewStage, Policy, Submitted, Time};
use hiptrix_exec::{Spec, Stage};
use hiptrix_wire::{Attempt, CompleteRequest, FailRequest, JobState};

const LEASE: i64 = 3000;
const POLICY: Policy = Policy { lease_milliseconds: LEASE, stage_bytes: u64::MAX };
const STAGES: u64 = 3;

/// A task: its job, stage and index.
type Task = (String, u64, u32);

fn task_of(attempt: &Attempt) -> Task {
    (attempt.job.clone(), attempt.stage, attempt.task)
}

#[derive(Default)]
struct Seen {
    fenced: usize,
    repeated: usize,
    rivals: usize,
    done: usize,
}

struct Schedule<'a> {
    random: Rng,
    ledger: Ledger,
    now: Time,
    /// Every attempt ever leased, as any may still send a message.
    attempts: Vec<Attempt>,
    /// The model: when each lease ends, and which attempt each task has been told is committed.
    leases: HashMap<u64, Time>,
    winners: HashMap<Task, u64>,
    seen: &'a mut Seen,
}

impl Schedule<'_> {
    /// Runs a call as the coordinator does. It may crash before the commit, and then nobody hears.
    fn call<T>(
        &mut self,
        faulty: bool,
        work: impl FnOnce(&Ledger, Time) -> rusqlite::Result<T>,
    ) -> Option<T> {
        let crashes = faulty && self.random.u8(..20) == 0;
        let result = self.ledger.atomically(|| {
            let result = work(&self.ledger, self.now).unwrap();
            if crashes { Err(rusqlite::Error::InvalidQuery) } else { Ok(result) }
        });
        result.ok()
    }

    fn lease(&mut self, faulty: bool) -> Option<Attempt> {
        let worker = format!("worker {}", self.random.u8(..4));
        let attempt = self.call(faulty, |ledger, now| ledger.lease(&worker, now))??.attempt?;
        assert!(
            self.attempts.iter().all(|earlier| earlier.number != attempt.number),
            "a number was reused"
        );
        assert!(!self.winners.contains_key(&task_of(&attempt)), "a committed task was leased");
        let is_rival = |other: &&Attempt| task_of(other) == task_of(&attempt) && self.holds(other);
        let rivals = self.attempts.iter().filter(is_rival).count();
        assert!(rivals <= 1);
        self.seen.rivals += rivals;
        self.leases.insert(attempt.number, self.now + LEASE);
        self.attempts.push(attempt.clone());
        Some(attempt)
    }

    fn holds(&self, attempt: &Attempt) -> bool {
        self.leases.get(&attempt.number).is_some_and(|&end| end > self.now)
    }

    fn complete(&mut self, attempt: &Attempt, faulty: bool) {
        let request = CompleteRequest {
            attempt: Some(attempt.clone()),
            report: attempt.number.to_string(),
            bytes_written: 1,
        };
        match self.call(faulty, |ledger, now| ledger.complete(&request, now)) {
            Some(true) => {
                assert!(self.holds(attempt), "an attempt committed without a lease");
                assert_eq!(
                    self.winners.insert(task_of(attempt), attempt.number),
                    None,
                    "a task committed twice"
                );
            }
            Some(false) if self.winners.get(&task_of(attempt)) == Some(&attempt.number) => {
                self.seen.repeated += 1
            }
            Some(false) => self.seen.fenced += 1,
            None => {}
        }
    }

    /// Checks that the reports that a job moves on with are exactly the acknowledged ones.
    fn plan(&mut self, faulty: bool) {
        for id in self.ledger.waiting_jobs().unwrap() {
            let waiting = self.ledger.waiting(&id).unwrap().unwrap();
            let is_whole = waiting.stage > 0 && waiting.damaged.is_none();
            if is_whole {
                let stage = self.ledger.job(&id).unwrap().unwrap().stages.pop().unwrap();
                let winners = (0..stage.tasks)
                    .map(|task| self.winners[&(id.clone(), waiting.stage, task)].to_string());
                assert_eq!(waiting.reports, winners.collect::<Vec<_>>());
                assert_eq!(
                    (stage.tasks_done, stage.bytes_written),
                    (stage.tasks, stage.tasks.into())
                );
            }
            let step =
                waiting.plans.map_or(0, |(plan, _)| plan.parse().unwrap()) + u64::from(is_whole);
            let stage = Stage {
                label: String::new(),
                tasks: self.random.usize(1..5),
                work: 0,
                unit: String::new(),
            };
            self.call(faulty, |ledger, _| match step {
                STAGES => ledger.finish(&id, "result"),
                _ => ledger
                    .open_stage(
                        &id,
                        waiting.stage,
                        &NewStage { stage, plan: step.to_string(), fallback: None },
                    )
                    .map(drop),
            });
        }
    }

    fn misbehave(&mut self) {
        // Mostly a recent attempt, and sometimes one from long ago.
        let oldest =
            if self.random.u8(..5) == 0 { 0 } else { self.attempts.len().saturating_sub(4) };
        let attempt = self.random.choice(&self.attempts[oldest..]).cloned().unwrap_or_default();
        match self.random.u8(..100) {
            0..25 => drop(self.lease(true)),
            25..45 => self.complete(&attempt, true),
            45..58 => {
                if self.call(true, |ledger, now| ledger.heartbeat(&attempt, now)) == Some(true) {
                    assert!(self.holds(&attempt), "a lost lease was renewed");
                    self.leases.insert(attempt.number, self.now + LEASE);
                }
            }
            58..63 => {
                let damaged_object =
                    if self.random.u8(..4) == 0 { "object" } else { "" }.to_owned();
                let request = FailRequest {
                    attempt: Some(attempt.clone()),
                    message: "cause".into(),
                    damaged_object,
                    released: self.random.bool(),
                };
                if self.call(true, |ledger, now| ledger.fail(&request, now)) == Some(true) {
                    self.leases.remove(&attempt.number);
                }
            }
            63..75 => self.plan(true),
            75..87 => drop(self.call(true, |ledger, now| ledger.tick(now))),
            87..99 => self.now += self.random.i64(0..LEASE / 2),
            _ => {
                // A restart renews the leases that have not been taken back yet.
                self.call(false, |ledger, now| ledger.tick(now));
                self.leases.retain(|_, end| *end > self.now);
                self.now += self.random.i64(0..5 * LEASE);
                self.call(false, |ledger, now| ledger.renew_all_leases(now));
                self.leases.values_mut().for_each(|end| *end = self.now + LEASE);
            }
        }
    }

    fn run(&mut self) {
        let mut ids = HashSet::new();
        for _ in 0..6 {
            let key = self.random.u8(..3).to_string();
            if let Some(Submitted::As(id)) =
                self.call(true, |ledger, now| ledger.submit(&Spec::default(), Some(&key), now))
            {
                ids.insert(id);
            }
        }
        assert!(ids.len() <= 3);
        (0..250).for_each(|_| self.misbehave());
        // Once all is calm, every job must get to its end.
        for _ in 0..=STAGES + 1 {
            self.now += 100 * LEASE;
            self.call(false, |ledger, now| ledger.tick(now));
            self.plan(false);
            while let Some(attempt) = self.lease(false) {
                self.complete(&attempt, false);
            }
        }
        for id in ids {
            let job = self.ledger.job(&id).unwrap().unwrap();
            assert!(
                job.state() == JobState::Done
                    || job.state() == JobState::Failed && !job.error.is_empty(),
                "{job:?}"
            );
            self.seen.done += usize::from(job.state() == JobState::Done);
        }
    }
}

#[test]
fn exactly_one_attempt_of_each_task_counts() {
    let mut seen = Seen::default();
    for seed in 0..1000 {
        println!("seed {seed}");
        let ledger = Ledger::open(Path::new(":memory:"), POLICY, 0).unwrap();
        let (attempts, leases, winners) = Default::default();
        Schedule {
            random: Rng::with_seed(seed),
            ledger,
            now: 0,
            attempts,
            leases,
            winners,
            seen: &mut seen,
        }
        .run();
    }
    let Seen { fenced, repeated, rivals, done } = seen;
    assert!(
        fenced > 4000 && repeated > 4000 && rivals > 40 && done > 2400,
        "too gentle: {fenced} {repeated} {rivals} {done}"
    );
}
