//! The layered count, with a backward sweep that gives each class the lengths of its solutions.

use hiptrix_core::{Game, Kernel, Key};
use hiptrix_exec::{Capacity, Context, Job, Outlook, Result, Share, Stage};

use super::gather::ShardReader;
use super::plan::RecordKind;
use super::{KeyGame, LayerTotals, LayeredCount, Plan, Report, Task, Wanted};

pub const WANTED: Wanted = Wanted { backward_sweep: true, length_sweep: false, endings: false };

/// For each of some classes, gives a word whose bit n is set if it has a solution of n moves.
pub type LookUp<'a> = dyn Fn(&[Key]) -> Result<Vec<u64>> + 'a;

/// A job that ends by calling `ask` with the layers, and with the means to look up any class that
/// the start reaches.
pub struct LengthSets<'g, G, F> {
    count: LayeredCount<&'g G>,
    ask: F,
}

impl<'g, G: Game, F> LengthSets<'g, G, F> {
    /// It has no identity of its own, and so must not be given a store.
    pub fn new(game: &'g G, kernel: Kernel, ask: F) -> Self {
        Self { count: LayeredCount::new(game, "solutions".to_owned(), WANTED, kernel), ask }
    }

    fn look_up(&self, plan: &Plan, context: &Context, keys: &[Key]) -> Result<Vec<u64>> {
        let LayeredCount { game, layout, kernel, .. } = self.count;
        let mut hashes: Vec<u64> = keys.iter().map(|&key| layout.hash(key)).collect();
        hashes.sort_unstable();
        hashes.dedup();
        let layers = keys.iter().fold(0u128, |layers, &key| layers | 1 << game.layer_of(key));
        let is_asked =
            |kind| matches!(kind, RecordKind::Winning(layer) if layers >> layer & 1 == 1);
        let runs = plan.runs.iter().filter(|&&(kind, _)| is_asked(kind)).map(|(_, run)| run);
        let source = ShardReader::new(layout, kernel, 0..layout.buckets(), context);
        let lengths = source.values_of(runs, &hashes)?;
        let place = |key| hashes.partition_point(|&hash| hash < layout.hash(key));
        Ok(keys.iter().map(|&key| lengths[place(key)]).collect())
    }
}

impl<G: Game, T, F: Fn(&[LayerTotals], &LookUp) -> Result<T> + Sync> Job for LengthSets<'_, G, F> {
    type State = Plan;
    type Task = Task;
    type Report = Report;
    type Output = T;

    fn identity(&self) -> String {
        self.count.identity()
    }

    fn runs_unstored(&mut self) {
        self.count.runs_unstored();
    }

    fn begin(&self) -> Plan {
        self.count.begin()
    }

    fn stage(&self, plan: &Plan, capacity: Capacity) -> Option<Stage> {
        self.count.stage(plan, capacity)
    }

    fn outlook(&self, plan: &Plan) -> Outlook {
        self.count.outlook(plan)
    }

    fn task(&self, plan: &Plan, share: Share) -> Task {
        Task { answers_with_lengths: true, ..self.count.task(plan, share) }
    }

    fn execute(&self, task: &Task, context: &mut Context) -> Result<Report> {
        self.count.execute(task, context)
    }

    fn advance(&self, plan: &mut Plan, reports: Vec<Report>) -> Result<()> {
        plan.advance(reports)?;
        plan.keep_at_the_end(|kind| matches!(kind, RecordKind::Winning(_)));
        Ok(())
    }

    fn needed_objects(&self, plan: &Plan) -> Vec<String> {
        self.count.needed_objects(plan)
    }

    fn finish(&self, plan: &Plan, context: &mut Context) -> Result<T> {
        (self.ask)(&plan.layers, &|keys| self.look_up(plan, context, keys))
    }
}
