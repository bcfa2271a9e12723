//! The census as a job: each task tallies a range of deals, or of cases that stand for deals.

use hiptrix_core::Kernel;
use hiptrix_exec::{Capacity, Context, Job, Needs, Outlook, Result, Share, Stage};
use hiptrix_mathrix::{Deals, Measure, Tally};

use super::MathrixCensus;
use super::method::Method;
use super::plan::{CensusPlan, StoredTally, VERSION};
use crate::census::{CensusRequest, check_total};
use crate::identity;
use crate::stages::Stages;

/// A task looks this many times whether it should stop.
const SLICES_PER_TASK: u64 = 16;

pub struct MathrixCensusJob {
    pub request: CensusRequest,
    pub deals: Deals,
    /// A new job goes this way.
    pub method: Method,
    pub measure: Measure,
    pub kernel: Kernel,
}

impl MathrixCensusJob {
    /// A census that was begun by rank goes on by rank.
    fn method_of(&self, plan: &CensusPlan) -> &Method {
        match self.method {
            Method::Merged(_) if plan.version == 1 => &Method::Ranked,
            _ => &self.method,
        }
    }

    fn stages(&self, plan: &CensusPlan) -> Stages {
        self.method_of(plan).stages(&self.deals, plan.next)
    }

    fn empty_tally(&self) -> Tally {
        Tally::new(self.deals.size(), self.measure)
    }

    /// Times small pieces from all over the job. Symmetry makes some of them empty, so the rate is
    /// per deal accounted for.
    pub fn needs(&self) -> Needs {
        let pieces = 64;
        let Self { deals, method, measure, kernel, .. } = self;
        let Stages { length: whole, task_length, .. } = method.stages(deals, 0);
        let length = (task_length >> 12).min(whole / pieces);
        let stopwatch = cpu_time::ThreadTime::now();
        let starts = (0..pieces).map(|piece| whole / pieces * piece).filter(|_| length > 0);
        let tallies =
            starts.map(|start| method.tally(deals, start..start + length, *measure, *kernel));
        let timed: u64 = tallies.map(|tally| tally.deals()).sum();
        let seconds =
            stopwatch.elapsed().as_secs_f64() * method.deals(deals) as f64 / timed.max(1) as f64;
        Needs { seconds, moves: method.deals(deals) as f64, ..Needs::default() }
    }
}

impl Job for MathrixCensusJob {
    type State = CensusPlan;
    type Report = StoredTally;
    type Output = MathrixCensus;

    fn identity(&self) -> String {
        identity::mathrix_census(self.request.board, &self.request.options)
    }

    fn begin(&self) -> CensusPlan {
        CensusPlan { version: VERSION, next: 0, tally: StoredTally(self.empty_tally()) }
    }

    fn stage(&self, plan: &CensusPlan, capacity: Capacity) -> Option<Stage> {
        self.stages(plan).stage("deals", self.method_of(plan).unit(), capacity)
    }

    fn outlook(&self, plan: &CensusPlan) -> Outlook {
        self.stages(plan).outlook()
    }

    fn execute(
        &self,
        plan: &CensusPlan,
        share: Share,
        context: &mut Context,
    ) -> Result<StoredTally> {
        let method = self.method_of(plan);
        let stages = self.stages(plan);
        let range = stages.task(share);
        let mut tally = self.empty_tally();
        let length = stages.task_length / SLICES_PER_TASK;
        for start in range.clone().step_by(length as usize) {
            context.check_stop()?;
            let slice = start..range.end.min(start.saturating_add(length));
            tally.add(&method.tally(&self.deals, slice, self.measure, self.kernel));
        }
        Ok(StoredTally(tally))
    }

    fn advance(&self, plan: &mut CensusPlan, reports: Vec<StoredTally>) -> Result<()> {
        reports.iter().for_each(|report| plan.tally.0.add(&report.0));
        plan.next = self.stages(plan).range().end;
        Ok(())
    }

    fn finish(&self, plan: &CensusPlan, _: &mut Context) -> Result<MathrixCensus> {
        let method = self.method_of(plan);
        let tally = &plan.tally.0;
        check_total("the deals", method.deals(&self.deals), tally.deals())?;
        Ok(MathrixCensus::new(&self.request, tally, |index| method.example(&self.deals, index)))
    }
}
