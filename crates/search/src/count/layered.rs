//! The layered count as a job. Its stages are chosen in `plan.rs`, and its tasks run in `task.rs`.

use std::sync::{Arc, OnceLock};

use hiptrix_core::{Kernel, Key};
use hiptrix_exec::{Capacity, Context, Job, Outlook, Result, Share, Stage};

use super::gather::ShardReader;
use super::plan::RecordKind;
use super::{KeyGame, LayeredPlan, Outcome, Report, Wanted, sum};
use crate::runs::BucketLayout;

/// For each of some reachable classes, gives a word whose bit n is set if it has a solution of n moves.
pub(crate) type LookUp<'a> = dyn Fn(&[Key]) -> Result<Vec<u64>> + 'a;
type ReadLengths<'a> = dyn Fn(&LookUp) -> Result<()> + Sync + 'a;

/// Counts any game, within any cap on memory.
#[derive(Clone)]
pub struct LayeredCount<'g> {
    pub(super) game: Arc<dyn KeyGame + 'g>,
    identity: String,
    pub(super) wanted: Wanted,
    pub(super) layout: BucketLayout,
    pub(super) kernel: Kernel,
    /// The sampled moves from each layer, most pieces first.
    pub(super) forecast: OnceLock<Vec<f64>>,
    /// With this, the backward sweep carries the set of the lengths of a class's solutions in place
    /// of their number. It is called at the end, while the store still holds those sets.
    pub(crate) read_lengths: Option<&'g ReadLengths<'g>>,
}

impl<'g> LayeredCount<'g> {
    /// `identity` must tell this job from every other that could use the same store.
    pub fn new(game: impl KeyGame + 'g, identity: String, wanted: Wanted, kernel: Kernel) -> Self {
        let layout = BucketLayout::new(&identity, game.bits_in_a_key());
        let (game, forecast) = (Arc::new(game), OnceLock::new());
        Self { game, identity, wanted, layout, kernel, forecast, read_lengths: None }
    }
}

impl Job for LayeredCount<'_> {
    type State = LayeredPlan;
    type Report = Report;
    type Output = Outcome;

    fn identity(&self) -> String {
        self.identity.clone()
    }

    fn runs_unstored(&mut self) {
        self.layout = self.layout.unstored();
    }

    fn begin(&self) -> LayeredPlan {
        LayeredPlan { backward_sweep: self.wanted.backward_sweep, ..LayeredPlan::default() }
    }

    fn stage(&self, plan: &LayeredPlan, capacity: Capacity) -> Option<Stage> {
        plan.stage(capacity, self.layout.buckets())
    }

    fn outlook(&self, plan: &LayeredPlan) -> Outlook {
        self.workload(plan).outlook(plan.phase, self.wanted)
    }

    fn execute(&self, plan: &LayeredPlan, share: Share, context: &mut Context) -> Result<Report> {
        plan.task(share, self.layout.buckets()).execute(self, context)
    }

    fn advance(&self, plan: &mut LayeredPlan, reports: Vec<Report>) -> Result<()> {
        plan.advance(reports, |kind| match self.read_lengths {
            Some(_) => matches!(kind, RecordKind::Winning(_)),
            None => kind == RecordKind::Endings,
        })
    }

    fn needed_objects(&self, plan: &LayeredPlan) -> Vec<String> {
        plan.runs.iter().map(|(_, run)| run.name.clone()).collect()
    }

    fn finish(&self, plan: &LayeredPlan, context: &mut Context) -> Result<Outcome> {
        let shard = 0..self.layout.buckets();
        let source = ShardReader { count: self, runs: &plan.runs, shard, context };
        let mut outcome = Outcome::of_layers(plan.layers.clone())?;
        if let Some(read_lengths) = self.read_lengths {
            read_lengths(&|keys| source.winning_values(keys))?;
        } else if self.wanted.backward_sweep {
            outcome.take_backward_sweep(self.game.start_key(), &plan.near_start)?;
        }
        if self.wanted.length_sweep {
            outcome.agrees_with("sweep by length", sum(plan.by_length.iter().copied())?)?;
            outcome.by_length.clone_from(&plan.by_length);
        }
        if self.wanted.endings {
            source.gather::<u128>(RecordKind::Endings, &mut |hashes, games| {
                let mut classes = hashes.iter().map(|&hash| self.layout.key(hash)).zip(games);
                classes.try_for_each(|(key, &games)| outcome.endings.add(key, games))
            })?;
        }
        Ok(outcome)
    }
}
