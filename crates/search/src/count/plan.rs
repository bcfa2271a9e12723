//! The order of a layered count's stages, and what each leaves for the next. It reads no record.
//!
//! A *phase* is usually one stage. If room is short, it is done in *slices* of the hashes, a stage for
//! each. Before any stage, a *chore* may rewrite the runs of one kind without changing what they mean.

use std::collections::HashSet;

use hiptrix_core::Key;
use hiptrix_exec::Result;
use serde::{Deserialize, Serialize};

use super::task::Report;
use super::{LayerTotals, sum};
use crate::CountError;
use crate::runs::{ALL_HASHES, BucketLayout, Run, Span};

/// What the records of a run stand for. The number is a layer, unless it says otherwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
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

impl RecordKind {
    /// Says whether a class may have many records of this kind, which are to be added up.
    pub(super) fn is_summed(self) -> bool {
        matches!(self, Self::Ways(_) | Self::Answers | Self::WaysOfLength(_))
    }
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

impl Phase {
    /// Says whether it plays moves. Only such a phase writes more than it reads, and so is sliced.
    pub(super) fn plays_moves(self) -> bool {
        matches!(self, Self::Expand(_) | Self::Ask(_) | Self::Lengthen(_))
    }
}

/// How far a phase that plays moves has come.
#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Pass {
    /// The hashes of its next stage. All before them are done.
    pub slice: Span,
    counted: LayerTotals,
    /// The bytes that its earlier slices wrote.
    pub written: u64,
}

impl Default for Pass {
    fn default() -> Self {
        Self { slice: ALL_HASHES, counted: LayerTotals::default(), written: 0 }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Chore {
    pub kind: RecordKind,
    pub rewriting: Rewriting,
    /// The hashes of its next stage.
    pub slice: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Rewriting {
    /// Adds up the records of each class, to save room.
    Merge,
    /// Gives the runs with fewer bits of bucket than `below` as many as `to`.
    Split { below: u32, to: u32 },
}

impl Chore {
    fn takes(&self, kind: RecordKind, layout: BucketLayout) -> bool {
        kind == self.kind
            && !matches!(self.rewriting, Rewriting::Split { below, .. } if layout.bits() >= below)
    }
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
    /// Their chances of winning, if those are carried.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) chances_near_start: Vec<(Key, u128)>,
    /// The solutions of no move, of one move, and so on, as far as the sweep by length has come.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) by_length: Vec<u128>,
    #[serde(default)]
    pub(super) pass: Pass,
    /// It is the next stage, if there is one.
    pub(super) chore: Option<Chore>,
    /// The bits of bucket for the records that the next stage sends to other hashes.
    pub(super) bucket_bits: Option<u32>,
    /// The forecast bytes of the widest layer that is still to come.
    pub(super) widest: Option<u64>,
    /// The bytes of the runs that the last stage used up.
    #[serde(default)]
    pub(super) spent: u64,
}

impl LayeredPlan {
    /// Gives the solutions that the forward sweep has found, with no need of the store.
    pub fn solutions(&self) -> Result<u128, CountError> {
        sum(self.layers.iter().map(|layer| layer.solutions))
    }

    /// Whether this phase reads records of this kind for the last time.
    pub(super) fn consumes(&self, kind: RecordKind) -> bool {
        match (self.phase, kind) {
            (Phase::Expand(now), RecordKind::Ways(layer))
            | (Phase::Ask(now), RecordKind::Reached(layer)) => now == layer,
            (Phase::Lengthen(now), RecordKind::WaysOfLength(moves)) => now == moves,
            (Phase::Answer(_), RecordKind::Questions(_))
            | (Phase::Settle(_), RecordKind::Answers) => true,
            _ => false,
        }
    }

    /// Lists the runs that the next stage reads, and says of each whether it reads them for the last time.
    pub(super) fn inputs(&self, layout: BucketLayout) -> Vec<(&(RecordKind, Run), bool)> {
        let mut asked = [false; 1 << u8::BITS];
        for &(kind, _) in &self.runs {
            if let RecordKind::Questions(layer) = kind {
                asked[usize::from(layer)] = true;
            }
        }
        let slice = self.slice();
        let inputs = self.runs.iter().filter(|(_, run)| layout.share_in(run, &slice) > 0.0);
        let inputs = inputs.filter_map(|input @ (kind, run)| {
            let is_consumed = match &self.chore {
                Some(chore) => chore.takes(*kind, layout.of(run)),
                None => self.consumes(*kind),
            };
            let is_consulted = self.chore.is_none()
                && matches!(*kind, RecordKind::Winning(layer) if asked[usize::from(layer)]);
            (is_consumed || is_consulted).then_some((input, is_consumed))
        });
        inputs.collect()
    }

    /// The hashes of the next stage.
    pub(super) fn slice(&self) -> Span {
        match &self.chore {
            Some(chore) => chore.slice.clone(),
            None if self.phase.plays_moves() => self.pass.slice.clone(),
            None => ALL_HASHES,
        }
    }

    /// The hashes at which the records of a kind have not been used yet.
    pub(super) fn unread(&self, kind: RecordKind) -> Span {
        let is_being_read = self.phase.plays_moves() && self.consumes(kind);
        (if is_being_read { self.pass.slice.start } else { 0 })..ALL_HASHES.end
    }

    /// Says whether part of a phase or a chore is done, so that the rest of it must follow.
    pub(super) fn is_midway(&self) -> bool {
        self.pass.slice.start > 0 || self.chore.as_ref().is_some_and(|chore| chore.slice.start > 0)
    }

    /// Drops the choices for a stage that has not begun.
    pub(super) fn unfit(&mut self) {
        if self.chore.as_ref().is_some_and(|it| it.slice.start == self.unread(it.kind).start) {
            self.chore = None;
        }
        self.pass.slice.end = ALL_HASHES.end;
    }

    /// The layer that the forward sweep has come to, and the records that wait there.
    pub(super) fn frontier(&self) -> Option<(u8, u64)> {
        let Phase::Expand(layer) = self.phase else { return None };
        let waiting = self.runs.iter().filter(|&&(kind, _)| self.consumes(kind));
        Some((layer, waiting.map(|(_, run)| run.records).sum()))
    }

    fn has(&self, wanted: RecordKind) -> bool {
        self.runs.iter().any(|&(kind, _)| kind == wanted)
    }

    /// Takes in a stage's reports. After the last stage, only the runs that `is_result` picks are kept.
    pub(super) fn advance(
        &mut self,
        layout: BucketLayout,
        reports: Vec<Report>,
        is_result: impl Fn(RecordKind) -> bool,
    ) -> Result<()> {
        let slice = self.slice();
        self.drop_the_spent(layout);
        let mut written = 0;
        for Report { runs, counted, near_start, chances_near_start } in reports {
            written += runs.iter().map(|(_, run)| super::room::footprint(run)).sum::<u64>();
            self.runs.extend(runs);
            self.near_start.extend(near_start);
            self.chances_near_start.extend(chances_near_start);
            self.pass.counted.absorb(&counted)?;
        }
        let rest = slice.end..ALL_HASHES.end;
        if let Some(chore) = self.chore.take() {
            self.chore = (!rest.is_empty()).then_some(Chore { slice: rest, ..chore });
            return Ok(());
        }
        if !rest.is_empty() {
            self.pass.slice = rest;
            self.pass.written += written;
        } else if !matches!(self.phase, Phase::Answer(_)) {
            self.end_the_pass();
        }
        self.phase = self.next_phase();
        self.runs.retain(|&(kind, _)| self.phase != Phase::Done || is_result(kind));
        Ok(())
    }

    fn drop_the_spent(&mut self, layout: BucketLayout) {
        let end = self.slice().end;
        let inputs = self.inputs(layout).into_iter();
        let spent =
            inputs.filter(|((_, run), is_consumed)| *is_consumed && layout.span_of(run).end <= end);
        let names = HashSet::<_>::from_iter(spent.map(|((_, run), _)| run.name.clone()));
        let spent = self.runs.extract_if(.., |(_, run)| names.contains(&run.name));
        self.spent = spent.map(|(_, run)| run.bytes()).sum();
    }

    fn end_the_pass(&mut self) {
        let total = std::mem::take(&mut self.pass).counted;
        match self.phase {
            Phase::Expand(pieces) => self.layers.push(LayerTotals { pieces, ..total }),
            Phase::Settle(pieces) => {
                let settled = self.layers.iter_mut().filter(|layer| layer.pieces == pieces);
                settled.for_each(|layer| layer.winning = total.winning);
            }
            Phase::Lengthen(_) => self.by_length.push(total.solutions),
            _ => {}
        }
    }

    fn next_phase(&self) -> Phase {
        match self.phase {
            Phase::Ask(layer) => return Phase::Answer(layer),
            Phase::Answer(layer) if self.is_midway() => return Phase::Ask(layer),
            Phase::Answer(layer) => return Phase::Settle(layer),
            _ if self.is_midway() => return self.phase,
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
