//! Seeded failure schedules against the ledger: however workers, operators and the coordinator
//! misbehave, exactly one attempt of each task counts, and only a worker that may run a task gets it.

use std::collections::HashMap;
use std::ops::Range;
use std::path::Path;

use fastrand::Rng;
use hiptrix_cluster::ledger::{
    Completion, Ledger, NewStage, Past, Policy, Steering, Submitted, Time,
};
use hiptrix_wire::{Attempt, CompleteRequest, FailRequest, JobState, SubmitRequest};

use crate::support::{completion, stage, status, worker};

const LEASE: i64 = 3000;
const POLICY: Policy = Policy {
    lease_milliseconds: LEASE,
    stage_bytes: u64::MAX,
    disk: u64::MAX,
    retention_milliseconds: None,
};
const STAGES: u64 = 3;
/// Each worker's memory. The last can hold any one job.
const MEMORY: [u64; 4] = [1, 2, 3, 4];

/// A task: its job, stage and index.
type Task = (String, u64, u32);

fn task_of(attempt: &Attempt) -> Task {
    (attempt.job.clone(), attempt.stage, attempt.task)
}

/// How often the schedules have met each thing that they are meant to.
#[derive(Debug, Default)]
struct Seen {
    fenced: u64,
    repeated: u64,
    rivals: u64,
    done: u64,
    deleted: u64,
    committed_while_paused: u64,
    /// A task went to one job while another, of a lower priority, had one to give.
    outranked: u64,
    too_small: u64,
}

/// What the ledger has said of a job.
#[derive(Default)]
struct Known {
    priority: i32,
    is_paused: bool,
    task_memory: u64,
    /// The tasks of its stage that were never leased.
    fresh: Vec<u32>,
}

struct Schedule<'a> {
    random: Rng,
    ledger: Ledger,
    now: Time,
    /// In the order of submission, as their ids are not seeded.
    ids: Vec<String>,
    jobs: HashMap<String, Known>,
    /// Every attempt ever leased, as any may still send a message.
    attempts: Vec<Attempt>,
    /// The model: when each lease ends, and which attempt each task has been told is committed.
    leases: HashMap<u64, Time>,
    winners: HashMap<Task, u64>,
    /// The workers that have ever had a task, by the job.
    employed: Vec<(u64, String)>,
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

    /// Checks an offer against the jobs' pauses, needs and priorities.
    fn check_turn(&mut self, memory: u64, given: Option<&Attempt>) {
        let is_running = |id: &str| self.ledger.is_unfinished(id).unwrap();
        let with_tasks = || {
            self.jobs
                .iter()
                .filter(|(id, job)| !job.is_paused && !job.fresh.is_empty() && is_running(id))
        };
        self.seen.too_small +=
            with_tasks().filter(|(_, job)| job.task_memory > memory).count() as u64;
        let Some(given) = given.map(|attempt| &self.jobs[&attempt.job]) else { return };
        assert!(!given.is_paused, "a paused job was served");
        assert!(given.task_memory <= memory, "a worker got more than it can hold");
        for (id, other) in with_tasks() {
            let held = self.employed.iter().filter(|(worker, job)| *worker == memory && job != id);
            let may_give_way = self.jobs.values().any(|higher| {
                higher.priority > other.priority && higher.task_memory + other.task_memory > memory
            });
            let surely_fits = other.task_memory == 0
                || other.task_memory <= memory && held.count() == 0 && !may_give_way;
            assert!(
                other.priority <= given.priority || !surely_fits,
                "a higher priority was passed over"
            );
            self.seen.outranked += u64::from(other.priority < given.priority);
        }
    }

    fn lease(&mut self, faulty: bool) -> Option<Attempt> {
        let memory = if faulty { self.random.choice(MEMORY)? } else { MEMORY[3] };
        let worker = worker(&format!("worker {memory}"), memory);
        let given = self.call(faulty, |ledger, now| ledger.lease(&worker, now))?;
        let attempt = given.and_then(|assignment| assignment.attempt);
        self.check_turn(memory, attempt.as_ref());
        let attempt = attempt?;
        self.jobs.get_mut(&attempt.job)?.fresh.retain(|&task| task != attempt.task);
        self.employed.push((memory, attempt.job.clone()));
        assert!(
            self.attempts.iter().all(|earlier| earlier.number != attempt.number),
            "a number was reused"
        );
        assert!(!self.winners.contains_key(&task_of(&attempt)), "a committed task was leased");
        let is_rival = |other: &&Attempt| task_of(other) == task_of(&attempt) && self.holds(other);
        let rivals = self.attempts.iter().filter(is_rival).count();
        assert!(rivals <= 1);
        self.seen.rivals += rivals as u64;
        self.leases.insert(attempt.number, self.now + LEASE);
        self.attempts.push(attempt.clone());
        Some(attempt)
    }

    fn holds(&self, attempt: &Attempt) -> bool {
        self.leases.get(&attempt.number).is_some_and(|&end| end > self.now)
    }

    fn complete(&mut self, attempt: &Attempt, faulty: bool) {
        let report = attempt.number.to_string();
        let request = CompleteRequest { report, bytes_written: 1, ..completion(attempt) };
        let is_winner = self.winners.get(&task_of(attempt)) == Some(&attempt.number);
        match self.call(faulty, |ledger, now| ledger.complete(&request, now)) {
            Some(Completion::Committed { .. }) => {
                assert!(self.holds(attempt), "an attempt committed without a lease");
                let earlier = self.winners.insert(task_of(attempt), attempt.number);
                assert_eq!(earlier, None, "a task committed twice");
                self.seen.committed_while_paused += u64::from(self.jobs[&attempt.job].is_paused);
            }
            Some(Completion::Repeated) => {
                assert!(is_winner, "a loser was told that it had won");
                self.seen.repeated += 1;
            }
            Some(Completion::Fenced) => self.seen.fenced += 1,
            None => {}
        }
    }

    /// Checks that the reports that a job moves on with are exactly the acknowledged ones.
    fn plan(&mut self, faulty: bool) {
        for id in self.ledger.waiting_jobs(u64::MAX).unwrap() {
            assert!(!self.jobs[&id].is_paused, "a paused job was planned");
            let waiting = self.ledger.waiting(&id, self.now).unwrap().unwrap();
            let step = match &waiting.past {
                Past::NotBegun => 0,
                Past::Abandoned { plan, damaged, .. } => {
                    assert!(damaged.is_some(), "a sound report was lost");
                    plan.parse().unwrap()
                }
                Past::Done { plan, reports } => {
                    let stage = status(&self.ledger, &id, self.now).stages.pop().unwrap();
                    let winners = (0..stage.tasks)
                        .map(|task| self.winners[&(id.clone(), waiting.stage, task)].to_string());
                    assert_eq!(*reports, winners.collect::<Vec<_>>());
                    assert_eq!(
                        (stage.tasks_done, stage.bytes_written),
                        (stage.tasks, stage.tasks.into())
                    );
                    plan.parse::<u64>().unwrap() + 1
                }
            };
            if step == STAGES {
                self.call(faulty, |ledger, now| ledger.finish(&id, "result", now));
                continue;
            }
            let tasks = self.random.u32(1..5);
            let mut new = NewStage { plan: step.to_string(), ..stage(tasks as usize) };
            new.offer.task_memory =
                if self.random.bool() { 0 } else { self.random.u64(..=MEMORY[3]) };
            if self.call(faulty, |ledger, now| ledger.open_stage(&id, waiting.stage, &new, now))
                == Some(true)
            {
                let job = self.jobs.get_mut(&id).unwrap();
                job.task_memory = new.offer.task_memory;
                job.fresh = (0..tasks).collect();
            }
        }
    }

    fn submit(&mut self) {
        let priority = self.random.i32(-1..=1);
        let idempotency_key = self.random.u8(..3).to_string();
        let submission = SubmitRequest { idempotency_key, priority, ..SubmitRequest::default() };
        if let Some(Submitted::As(id)) =
            self.call(true, |ledger, now| ledger.submit(&submission, now))
            && !self.ids.contains(&id)
        {
            self.jobs.insert(id.clone(), Known { priority, ..Known::default() });
            self.ids.push(id);
        }
        assert!(self.ids.len() <= 3, "a key made two jobs");
    }

    fn steer(&mut self, id: &str, steering: Steering, faulty: bool) {
        if self.call(faulty, |ledger, now| ledger.steer(id, steering, now)) == Some(true) {
            let job = self.jobs.get_mut(id).unwrap();
            match steering {
                Steering::Pause => job.is_paused = true,
                Steering::Resume => job.is_paused = false,
                Steering::Priority(priority) => job.priority = priority,
            }
        }
    }

    fn operate(&mut self) {
        let Some(id) = self.random.choice(&self.ids).cloned() else { return self.submit() };
        match self.random.u8(..20) {
            0..3 => self.steer(&id, Steering::Pause, true),
            3..10 => self.steer(&id, Steering::Resume, true),
            10..13 => {
                let priority = self.random.i32(-1..=1);
                self.steer(&id, Steering::Priority(priority), true);
            }
            13 => {
                self.call(true, |ledger, now| ledger.end(&id, JobState::Cancelled, "", now));
            }
            14..17 => self.submit(),
            _ => {
                let had_ended = status(&self.ledger, &id, self.now).has_ended();
                let Some(is_deleted) = self.call(true, |ledger, _| ledger.delete(&id)) else {
                    return;
                };
                assert_eq!(is_deleted, had_ended);
                assert_eq!(is_deleted, self.ledger.job(&id, self.now).unwrap().is_none());
                if is_deleted {
                    self.seen.deleted += 1;
                    self.ids.retain(|other| *other != id);
                    self.jobs.remove(&id);
                }
            }
        }
    }

    fn misbehave(&mut self) {
        // Mostly a recent attempt, and sometimes one from long ago.
        let oldest =
            if self.random.u8(..5) == 0 { 0 } else { self.attempts.len().saturating_sub(4) };
        let attempt = self.random.choice(&self.attempts[oldest..]).cloned().unwrap_or_default();
        match self.random.u8(..110) {
            0..25 => drop(self.lease(true)),
            25..45 => self.complete(&attempt, true),
            45..58 => {
                if self
                    .call(true, |ledger, now| ledger.heartbeat(&attempt, now))
                    .flatten()
                    .is_some()
                {
                    assert!(self.holds(&attempt), "a lost lease was renewed");
                    self.leases.insert(attempt.number, self.now + LEASE);
                }
            }
            58..63 => {
                let damaged_object = (self.random.u8(..4) == 0).then(|| "object".to_owned());
                let request = FailRequest {
                    attempt: Some(attempt.clone()),
                    message: "cause".into(),
                    damaged_object,
                    released: self.random.bool(),
                };
                if self.call(true, |ledger, now| ledger.fail(&request, now)) == Some(true) {
                    self.leases.remove(&attempt.number);
                    if !request.released && request.damaged_object.is_some() {
                        self.jobs.get_mut(&attempt.job).unwrap().fresh.clear();
                    }
                }
            }
            63..75 => self.plan(true),
            75..87 => drop(self.call(true, |ledger, now| ledger.tick(now))),
            87..99 => self.now += self.random.i64(0..LEASE / 2),
            99..109 => self.operate(),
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
        (0..6).for_each(|_| self.submit());
        (0..275).for_each(|_| self.misbehave());
        // Once all is calm, every job must get to its end.
        self.ids.clone().iter().for_each(|id| self.steer(id, Steering::Resume, false));
        for _ in 0..=self.ids.len() as u64 * (STAGES + 1) {
            self.now += 100 * LEASE;
            self.call(false, |ledger, now| ledger.tick(now));
            self.plan(false);
            while let Some(attempt) = self.lease(false) {
                self.complete(&attempt, false);
            }
        }
        for id in &self.ids {
            let job = status(&self.ledger, id, self.now);
            assert!(job.has_ended(), "{job:?}");
            assert_eq!(job.state() == JobState::Failed, !job.error.is_empty());
            self.seen.done += u64::from(job.state() == JobState::Done);
        }
    }
}

fn run_schedules(seeds: Range<u64>) {
    let mut seen = Seen::default();
    for seed in seeds.clone() {
        println!("seed {seed}");
        Schedule {
            random: Rng::with_seed(seed),
            ledger: Ledger::open(Path::new(":memory:"), POLICY, 0).unwrap(),
            now: 0,
            ids: Vec::new(),
            jobs: HashMap::new(),
            attempts: Vec::new(),
            leases: HashMap::new(),
            winners: HashMap::new(),
            employed: Vec::new(),
            seen: &mut seen,
        }
        .run();
    }
    println!("{seen:?}");
    let Seen {
        fenced,
        repeated,
        rivals,
        done,
        deleted,
        committed_while_paused,
        outranked,
        too_small,
    } = seen;
    let schedules = seeds.end - seeds.start;
    assert!(
        [fenced, repeated, done, outranked, too_small].iter().all(|&times| times > schedules),
        "too gentle"
    );
    assert!(
        [rivals, deleted, committed_while_paused].iter().all(|&times| times > schedules / 50),
        "too gentle"
    );
}

#[test]
fn exactly_one_attempt_of_each_task_counts() {
    run_schedules(0..1000);
}

#[test]
#[ignore = "takes minutes, even in a release build"]
fn a_hundred_thousand_more_schedules() {
    run_schedules(1000..101_000);
}
