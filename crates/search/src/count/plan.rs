//! The order of a count's stages, and what each leaves for the next. Touches no data.

use std::ops::Range;

use hiptrix_core::Key;
use hiptrix_exec::{Capacity, Result, Stage};
use serde::{Deserialize, Serialize};

use super::task::{Report, Task};
use super::{LayerTotals, sum};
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

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Phase {
    Seed,
    Expand(u8),
    Ask(u8),
    Answer(u8),
    Settle(u8),
    /// Plays one more move, after so many.
    Lengthen(u8),
    Done,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Plan {
    backward_sweep: bool,
    phase: Phase,
    pub(super) runs: Vec<(RecordKind, Run)>,
    pub(super) layers: Vec<LayerTotals>,
    /// The solutions from the start and from its successors, where there are any.
    pub(super) near_start: Vec<(Key, u128)>,
    /// The solutions of no move, of one move, and so on, as far as the sweep by length has come.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) by_length: Vec<u128>,
}

impl Plan {
    pub(super) fn new(backward_sweep: bool) -> Self {
        Self {
            backward_sweep,
            phase: Phase::Seed,
            runs: Vec::new(),
            layers: Vec::new(),
            near_start: Vec::new(),
            by_length: Vec::new(),
        }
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

    pub(super) fn phase(&self) -> Phase {
        self.phase
    }

    pub(super) fn is_new(&self) -> bool {
        self.phase == Phase::Seed
    }

    /// The layer that the forward sweep has come to, and the records that wait there.
    pub(super) fn frontier(&self) -> Option<(u8, u64)> {
        let Phase::Expand(layer) = self.phase else { return None };
        Some((
            layer,
            self.runs
                .iter()
                .filter(|&&(kind, _)| self.consumes(kind))
                .map(|(_, run)| run.records)
                .sum(),
        ))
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
        let inputs =
            || self.runs.iter().filter(|&&(kind, _)| self.consumes(kind)).map(|(_, run)| run);
        // Distinct positions turn into far more output than the same bytes of duplicates.
        let weight = if matches!(self.phase, Phase::Ask(_)) { 8 } else { 1 };
        let bytes = weight * inputs().map(|run| run.index_offset).sum::<u64>();
        let cores = capacity.parallel_tasks.max(1);
        let tasks = (bytes.div_ceil(capacity.task_bytes) as usize)
            .max((MIN_TASKS_PER_CORE * cores).min((bytes / MIN_TASK_BYTES) as usize))
            .max(1);
        let tasks = if tasks > cores { tasks.next_multiple_of(cores) } else { tasks }.min(buckets);
        Some(Stage {
            label,
            tasks,
            work: inputs().map(|run| run.records).sum(),
            unit: unit.to_owned(),
        })
    }

    pub(super) fn task(&self, shard: Range<usize>) -> Task {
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
        Task {
            phase: self.phase,
            inputs: self.runs.iter().filter(is_input).cloned().collect(),
            shard,
            keep_reached: self.backward_sweep,
            seeds_lengths: false,
            answers_with_lengths: false,
            winning_layers: self
                .layers
                .iter()
                .filter(|layer| layer.winning > 0)
                .map(|layer| layer.pieces)
                .collect(),
        }
    }

    pub(super) fn advance(&mut self, reports: Vec<Report>) -> Result<()> {
        let runs = std::mem::take(&mut self.runs);
        self.runs = runs.into_iter().filter(|&(kind, _)| !self.consumes(kind)).collect();
        if let Phase::Expand(pieces) = self.phase {
            self.layers.push(LayerTotals { pieces, ..LayerTotals::default() });
        }
        if let Phase::Lengthen(_) = self.phase {
            self.by_length.push(sum(reports.iter().map(|report| report.counted.solutions))?);
            self.runs.extend(reports.into_iter().flat_map(|report| report.runs));
        } else {
            self.absorb(reports)?;
        }
        self.phase = self.next_phase();
        Ok(())
    }

    /// Lets go of all runs but those that `is_wanted` picks, once no stage is left.
    pub(super) fn keep_at_the_end(&mut self, is_wanted: impl Fn(RecordKind) -> bool) {
        if self.phase == Phase::Done {
            self.runs.retain(|&(kind, _)| is_wanted(kind));
        }
    }

    fn absorb(&mut self, reports: Vec<Report>) -> Result<()> {
        for Report { runs, counted, near_start } in reports {
            self.runs.extend(runs);
            self.near_start.extend(near_start);
            if let Some(layer) = self.layers.iter_mut().find(|layer| layer.pieces == counted.pieces)
            {
                layer.absorb(&counted)?;
            }
        }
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
        unexpanded
            .max()
            .map(Phase::Expand)
            .or(unasked.map(Phase::Ask))
            .or(longer)
            .unwrap_or(Phase::Done)
    }
}
