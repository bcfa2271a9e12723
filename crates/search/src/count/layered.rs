//! The layered count as a job. Its stages are chosen in `plan.rs`, and its tasks run in `task.rs`.

use std::sync::{Arc, OnceLock};

use hiptrix_core::{Kernel, Key};
use hiptrix_exec::{Capacity, Context, Error, Fallback, Job, Needs, Outlook, Result, Share, Stage};

use super::forecast::Forecast;
use super::gather::ShardReader;
use super::plan::RecordKind;
use super::{KeyGame, LayeredPlan, Outcome, Report, Wanted, chance, shards, sum};
use crate::runs::{ALL_HASHES, BucketLayout};

/// A forecast is worth making again for a plan that holds this much.
const WORTH_FORESEEING: u64 = 16 << 20;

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
    foresee: Arc<dyn Fn() -> Forecast + Send + Sync + 'g>,
    /// Its clones share it, so that it is made only once.
    forecast: Arc<OnceLock<Forecast>>,
    /// With this, the backward sweep carries the set of the lengths of a class's solutions in place
    /// of their number. It is called at the end, while the store still holds those sets.
    pub(crate) read_lengths: Option<&'g ReadLengths<'g>>,
}

impl<'g> LayeredCount<'g> {
    /// `identity` must tell this job from every other that could use the same store.
    pub fn new(game: impl KeyGame + 'g, identity: String, wanted: Wanted, kernel: Kernel) -> Self {
        let layout = BucketLayout::new(&identity, game.bits_in_a_key());
        let game = Arc::new(game);
        let sampled = game.clone();
        let foresee = Arc::new(move || Forecast::sampled(&*sampled, kernel));
        let forecast = Arc::default();
        Self { game, identity, wanted, layout, kernel, foresee, forecast, read_lengths: None }
    }

    /// Gives the same count, for a game that has a better way than sampling its moves to foresee its layers.
    pub fn foreseen_by(self, foresee: impl Fn() -> Forecast + Send + Sync + 'g) -> Self {
        Self { foresee: Arc::new(foresee), forecast: Arc::default(), ..self }
    }

    fn forecast(&self) -> &Forecast {
        self.forecast.get_or_init(&*self.foresee)
    }

    /// Foresees the count. The first call takes a moment.
    pub fn needs(&self) -> Needs {
        self.forecast().needs(self.wanted)
    }

    /// Gives the forecast as the layers that have been counted correct it.
    pub(super) fn revised(&self, plan: &LayeredPlan) -> Forecast {
        self.forecast().revised(&plan.layers)
    }

    /// Chooses the buckets of the records that the next stage sends.
    pub(super) fn choose_buckets(&self, plan: &mut LayeredPlan, capacity: Capacity) {
        let held = plan.held(self.layout, capacity);
        if plan.widest.is_none() || held > WORTH_FORESEEING {
            let last = plan.frontier().map(|(layer, _)| layer);
            // The sweeps that follow the forward one go through every layer again.
            let last = last.filter(|_| !self.wanted.backward_sweep && !self.wanted.length_sweep);
            plan.widest = Some(self.revised(plan).widest_below(last, self.wanted) as u64);
        }
        let inputs = plan.runs.iter().filter(|&&(kind, _)| plan.consumes(kind));
        let present: u64 = inputs.map(|(_, run)| run.index_offset).sum();
        let widest = plan.widest.unwrap_or(0).max(present);
        plan.bucket_bits = Some(shards::bucket_bits(widest as f64, capacity));
    }

    /// Does what [`Job::fit`] does, for a job that holds so many bytes `elsewhere`.
    pub(super) fn fit_beside(
        &self,
        plan: &mut LayeredPlan,
        capacity: Capacity,
        elsewhere: u64,
    ) -> Result<Fallback> {
        self.choose_buckets(plan, capacity);
        plan.fit_in_room(self.layout, capacity, elsewhere)
    }
}

impl Job for LayeredCount<'_> {
    type State = LayeredPlan;
    type Report = Report;
    type Output = Outcome;

    fn identity(&self) -> String {
        self.identity.clone()
    }

    fn begin(&self) -> LayeredPlan {
        LayeredPlan { backward_sweep: self.wanted.backward_sweep, ..LayeredPlan::default() }
    }

    fn fit(&self, plan: &mut LayeredPlan, capacity: Capacity) -> Result<Fallback> {
        self.fit_beside(plan, capacity, 0).map_err(|error| match error {
            // The layers that are still to come may need more than this one.
            Error::OutOfRoom { needed, room } => {
                let foreseen = self.revised(plan).needs(self.wanted).least_stored();
                Error::OutOfRoom { needed: needed.max(foreseen), room }
            }
            other => other,
        })
    }

    fn stage(&self, plan: &LayeredPlan, capacity: Capacity) -> Option<Stage> {
        plan.stage(self.layout, capacity)
    }

    fn outlook(&self, plan: &LayeredPlan) -> Outlook {
        self.workload(plan).outlook(plan, self.wanted)
    }

    fn revised_needs(&self, plan: &LayeredPlan) -> Option<Needs> {
        Some(self.revised(plan).needs(self.wanted))
    }

    fn execute(&self, plan: &LayeredPlan, share: Share, context: &mut Context) -> Result<Report> {
        plan.task(self.layout, share, &[]).execute(self, context)
    }

    fn advance(&self, plan: &mut LayeredPlan, reports: Vec<Report>) -> Result<()> {
        plan.advance(self.layout, reports, |kind| match self.read_lengths {
            Some(_) => matches!(kind, RecordKind::Winning(_)),
            None => kind == RecordKind::Endings,
        })
    }

    fn needed_objects(&self, plan: &LayeredPlan) -> Vec<String> {
        plan.runs.iter().map(|(_, run)| run.name.clone()).collect()
    }

    fn finish(&self, plan: &LayeredPlan, context: &mut Context) -> Result<Outcome> {
        let source = ShardReader::new(self, &plan.runs, ALL_HASHES, context);
        let mut outcome = Outcome::of_layers(plan.layers.clone())?;
        if let Some(read_lengths) = self.read_lengths {
            read_lengths(&|keys| source.winning_values(keys))?;
        } else if self.wanted.backward_sweep {
            outcome.take_backward_sweep(self.game.start_key(), &plan.near_start)?;
        }
        if self.wanted.chance {
            outcome.chance = Some(chance::of_forward_sweep(&plan.layers)?);
            for &(key, fixed) in &plan.chances_near_start {
                let chance = chance::of_backward_sweep(fixed, plan.layers.len())?;
                outcome.chance_after_first_move.push((key, chance));
            }
        }
        if self.wanted.length_sweep {
            outcome.agrees_with("sweep by length", sum(plan.by_length.iter().copied())?)?;
            outcome.by_length.clone_from(&plan.by_length);
        }
        if self.wanted.endings {
            source.gather_as::<u128>(RecordKind::Endings, &mut |hashes, games| {
                let mut classes = hashes.iter().map(|&hash| self.layout.key(hash)).zip(games);
                classes.try_for_each(|(key, &games)| outcome.endings.add(key, games))
            })?;
        }
        Ok(outcome)
    }
}
