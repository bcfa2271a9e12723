//! The order of a layered count's stages, and what each leaves for the next. It reads no record.

use hiptrix_core::Key;
use hiptrix_exec::{Capacity, Result, Share, Stage};
use serde::{Deserialize, Serialize};

use super::task::{Report, Task};
use super::{LayerTotals, sum};
use crate::CountError;
use crate::runs::Run;

/// Below this, splitting a task costs more than another core gains.
const MIN_TASK_BYTES: u64 = 64 << 10;
/// Tasks per core, so that the last one does not leave the others idle for long.
const MIN_TASKS_PER_CORE: usize = 4;

/// What the records of a run stand for. The number is a layer, unless it says otherwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum RecordKind {
    /// A class, and some of the ways to reach it.
    Ways(u8),
    /// Each reachable class, once.
    Reached(u8),
    /// A class, and the hash of a class that moves to it.
    Questions(u8),
    /// Each winning class once, and its solutions.
    Winning(u8),
    /// A class of the layer being settled, and some of its solutions.
    Answers,
    /// Each class of goal position once, and the games that end in it.
    Endings,
    /// A class, and some of the ways to reach it in exactly so many moves.
    WaysOfLength(u8),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Phase {
    #[default]
    Seed,
    Expand(u8),
    Ask(u8),
    Answer(u8),
    Settle(u8),
    /// Plays one more move, after so many.
    Lengthen(u8),
    Done,
}

/// The saved state of a layered count.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct LayeredPlan {
    pub(super) backward_sweep: bool,
    pub(super) phase: Phase,
    pub(super) runs: Vec<(RecordKind, Run)>,
    pub(super) layers: Vec<LayerTotals>,
    /// The solutions from the start and from its successors, where there are any.
    pub(super) near_start: Vec<(Key, u128)>,
    /// The solutions of no move, of one move, and so on, as far as the sweep by length has come.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) by_length: Vec<u128>,
}

impl LayeredPlan {
    /// Gives the solutions that the forward sweep has found, with no need of the store.
    pub fn solutions(&self) -> Result<u128, CountError> {
        sum(self.layers.iter().map(|layer| layer.solutions))
    }

    /// Whether this stage reads records of this kind for the last time.
    fn consumes(&self, kind: RecordKind) -> bool {
        match (self.phase, kind) {
            (Phase::Expand(now), RecordKind::Ways(layer))
            | (Phase::Ask(now), RecordKind::Reached(layer)) => now == layer,
            (Phase::Lengthen(now), RecordKind::WaysOfLength(moves)) => now == moves,
            (Phase::Answer(_), RecordKind::Questions(_))
            | (Phase::Settle(_), RecordKind::Answers) => true,
            _ => false,
        }
    }

    /// Lists the runs that this stage consumes.
    fn inputs(&self) -> impl Iterator<Item = &Run> {
        self.runs.iter().filter(|&&(kind, _)| self.consumes(kind)).map(|(_, run)| run)
    }

    /// The layer that the forward sweep has come to, and the records that wait there.
    pub(super) fn frontier(&self) -> Option<(u8, u64)> {
        let Phase::Expand(layer) = self.phase else { return None };
        Some((layer, self.inputs().map(|run| run.records).sum()))
    }

    fn has(&self, wanted: RecordKind) -> bool {
        self.runs.iter().any(|&(kind, _)| kind == wanted)
    }

    pub(super) fn stage(&self, capacity: Capacity, buckets: usize) -> Option<Stage> {
        let (label, unit) = match self.phase {
            Phase::Seed => ("start".to_owned(), "moves"),
            Phase::Expand(layer) => (format!("layer {layer}"), "moves"),
            Phase::Ask(layer) => (format!("layer {layer} back, 1/3"), "positions"),
            Phase::Answer(layer) => (format!("layer {layer} back, 2/3"), "moves"),
            Phase::Settle(layer) => (format!("layer {layer} back, 3/3"), "moves"),
            Phase::Lengthen(moves) => (format!("by length, move {}", moves + 1), "moves"),
            Phase::Done => return None,
        };
        // Distinct positions turn into far more output than the same bytes of duplicates.
        let weight = if matches!(self.phase, Phase::Ask(_)) { 8 } else { 1 };
        let bytes = weight * self.inputs().map(|run| run.index_offset).sum::<u64>();
        let cores = capacity.parallel_tasks.max(1);
        let tasks = (bytes.div_ceil(capacity.task_bytes) as usize)
            .max((MIN_TASKS_PER_CORE * cores).min((bytes / MIN_TASK_BYTES) as usize))
            .max(1);
        let tasks = if tasks > cores { tasks.next_multiple_of(cores) } else { tasks }.min(buckets);
        let work = self.inputs().map(|run| run.records).sum();
        Some(Stage { label, tasks, work, unit: unit.to_owned() })
    }

    pub(super) fn task(&self, share: Share, buckets: usize) -> Task {
        let shard = share.part_of(buckets as u64);
        let shard = shard.start as usize..shard.end as usize;
        let mut asked = [false; 1 << u8::BITS];
        for &(kind, _) in &self.runs {
            if let RecordKind::Questions(layer) = kind {
                asked[usize::from(layer)] = true;
            }
        }
        let is_input = |(kind, run): &&(RecordKind, Run)| {
            let consulted =
                matches!(*kind, RecordKind::Winning(layer) if asked[usize::from(layer)]);
            (self.consumes(*kind) || consulted) && run.overlaps(&shard)
        };
        let winning = self.layers.iter().filter(|layer| layer.winning > 0);
        Task {
            phase: self.phase,
            inputs: self.runs.iter().filter(is_input).cloned().collect(),
            shard,
            winning_layers: winning.map(|layer| layer.pieces).collect(),
        }
    }

    /// Takes in a stage's reports. After the last stage, only the runs that `is_result` picks are kept.
    pub(super) fn advance(
        &mut self,
        reports: Vec<Report>,
        is_result: impl Fn(RecordKind) -> bool,
    ) -> Result<()> {
        let runs = std::mem::take(&mut self.runs);
        self.runs = runs.into_iter().filter(|&(kind, _)| !self.consumes(kind)).collect();
        let mut total = LayerTotals::default();
        for Report { runs, counted, near_start } in reports {
            self.runs.extend(runs);
            self.near_start.extend(near_start);
            total.absorb(&counted)?;
        }
        match self.phase {
            Phase::Expand(pieces) => self.layers.push(LayerTotals { pieces, ..total }),
            Phase::Settle(pieces) => {
                let settled = self.layers.iter_mut().filter(|layer| layer.pieces == pieces);
                settled.for_each(|layer| layer.winning = total.winning);
            }
            Phase::Lengthen(_) => self.by_length.push(total.solutions),
            _ => {}
        }
        self.phase = self.next_phase();
        self.runs.retain(|&(kind, _)| self.phase != Phase::Done || is_result(kind));
        Ok(())
    }

    fn next_phase(&self) -> Phase {
        match self.phase {
            Phase::Ask(layer) => return Phase::Answer(layer),
            Phase::Answer(layer) => return Phase::Settle(layer),
            _ => {}
        }
        let unexpanded = self.runs.iter().filter_map(|&(kind, _)| match kind {
            RecordKind::Ways(layer) => Some(layer),
            _ => None,
        });
        let mut upward = self.layers.iter().rev().map(|layer| layer.pieces);
        let unasked = upward.find(|&layer| self.has(RecordKind::Reached(layer)));
        let moves = self.by_length.len() as u8;
        let longer = self.has(RecordKind::WaysOfLength(moves)).then_some(Phase::Lengthen(moves));
        let downward = unexpanded.max().map(Phase::Expand);
        downward.or(unasked.map(Phase::Ask)).or(longer).unwrap_or(Phase::Done)
    }
}
