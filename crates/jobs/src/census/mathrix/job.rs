//! The census as a job: each task tallies a range of deals by their number of finishing cells.

use std::ops::Range;
use std::time::Instant;

use hiptrix_core::Kernel;
use hiptrix_exec::{Capacity, Context, Job, Needs, Result, Share, Stage};
use hiptrix_mathrix::Deals;
use serde::{Deserialize, Serialize};

use crate::census::miscount::check_total;

/// These bounds keep a ledger small, however large the job.
const MOST_STAGES: u64 = 1 << 12;
const MOST_TASKS: u64 = 1 << 16;
const TASKS_PER_STAGE: u64 = 1 << 10;
/// A task looks this many times whether it should stop.
const SLICES_PER_TASK: u64 = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    /// Every deal of the board, of which there must be fewer than 2^64.
    Every,
    Sample {
        deals: u64,
        seed: u64,
    },
}

pub struct MathrixCensusJob {
    pub deals: Deals,
    pub scope: Scope,
    pub identity: String,
    pub kernel: Kernel,
}

#[derive(Serialize, Deserialize)]
pub struct Tallied {
    /// The first rank or sample not yet taken.
    next: u64,
    tally: Vec<u64>,
}

impl MathrixCensusJob {
    fn total(&self) -> u64 {
        match self.scope {
            Scope::Every => self.deals.total() as u64,
            Scope::Sample { deals, .. } => deals,
        }
    }

    /// So many deals are a second or two of work.
    fn task_length(&self) -> u64 {
        if self.scope == Scope::Every { 1 << 28 } else { 1 << 23 }
    }

    fn stage_length(&self) -> u64 {
        (self.task_length() * TASKS_PER_STAGE).max(self.total().div_ceil(MOST_STAGES))
    }

    fn stage_range(&self, tallied: &Tallied) -> Range<u64> {
        tallied.next..self.total().min(tallied.next.saturating_add(self.stage_length()))
    }

    fn tally(&self, range: Range<u64>) -> Vec<u64> {
        match self.scope {
            Scope::Every => self.deals.tally_ranks(range, self.kernel),
            Scope::Sample { seed, .. } => self.deals.tally_sample(seed, range, self.kernel),
        }
    }

    /// Times small pieces from all over the job. Symmetry makes some of them empty, so the rate is
    /// per deal accounted for.
    pub fn needs(&self) -> Needs {
        let pieces = 64;
        let total = self.total();
        let length = (self.task_length() >> 12).min(total / pieces);
        let began = Instant::now();
        let starts = (0..pieces).map(|piece| total / pieces * piece).filter(|_| length > 0);
        let deals: u64 = starts.flat_map(|start| self.tally(start..start + length)).sum();
        let seconds = began.elapsed().as_secs_f64() * total as f64 / deals.max(1) as f64;
        Needs { seconds, ..Needs::default() }
    }
}

fn add(total: &mut [u64], part: Vec<u64>) {
    total.iter_mut().zip(part).for_each(|(total, part)| *total += part);
}

impl Job for MathrixCensusJob {
    type State = Tallied;
    type Task = Range<u64>;
    type Report = Vec<u64>;
    /// The deals with no finishing cell, with one, and so on.
    type Output = Vec<u64>;

    fn identity(&self) -> String {
        self.identity.clone()
    }

    fn begin(&self) -> Tallied {
        Tallied { next: 0, tally: vec![0; self.deals.size().cells() + 1] }
    }

    fn stage(&self, tallied: &Tallied, capacity: Capacity) -> Option<Stage> {
        let work = Some(self.stage_range(tallied)).filter(|range| !range.is_empty())?;
        let work = work.end - work.start;
        let spread = (8 * capacity.parallel_tasks as u64).min(work.div_ceil(1 << 16));
        let label = match self.total().div_ceil(self.stage_length()) {
            1 => "deals".to_owned(),
            parts => format!("part {} of {parts}", tallied.next / self.stage_length() + 1),
        };
        let tasks = work.div_ceil(self.task_length()).max(spread).min(MOST_TASKS) as usize;
        Some(Stage { label, tasks, work, unit: "deals".to_owned() })
    }

    fn task(&self, tallied: &Tallied, share: Share) -> Range<u64> {
        let stage = self.stage_range(tallied);
        let part = share.part_of(stage.end - stage.start);
        stage.start + part.start..stage.start + part.end
    }

    fn execute(&self, task: &Range<u64>, context: &mut Context) -> Result<Vec<u64>> {
        let mut tally = self.begin().tally;
        let length = self.task_length() / SLICES_PER_TASK;
        for start in task.clone().step_by(length as usize) {
            context.check_stop()?;
            add(&mut tally, self.tally(start..task.end.min(start.saturating_add(length))));
        }
        Ok(tally)
    }

    fn advance(&self, tallied: &mut Tallied, reports: Vec<Vec<u64>>) -> Result<()> {
        reports.into_iter().for_each(|report| add(&mut tallied.tally, report));
        tallied.next = self.stage_range(tallied).end;
        Ok(())
    }

    fn needed_objects(&self, _: &Tallied) -> Vec<String> {
        Vec::new()
    }

    fn finish(&self, tallied: &Tallied, _: &mut Context) -> Result<Vec<u64>> {
        check_total("the deals", self.total(), tallied.tally.iter().sum())?;
        Ok(tallied.tally.clone())
    }
}
