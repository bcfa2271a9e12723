//! The unit of work: one phase of one layer, for one range of buckets.

use std::iter::once;
use std::ops::Range;

use hiptrix_core::{Key, Successors, vectorised};
use hiptrix_exec::{Context, Result};
use serde::{Deserialize, Serialize};

use super::gather::ShardReader;
use super::plan::{Phase, RecordKind};
use super::{LayerTotals, LayeredCount};
use crate::runs::{Run, Set, Value, Writer};

/// The writer has an output for each layer, and then these two. The phase says what each holds.
const OWN_LAYER: usize = 65;
const GOALS: usize = 66;
const OUTPUTS: usize = 67;

pub(super) struct Task {
    pub(super) phase: Phase,
    pub(super) shard: Range<usize>,
    pub(super) inputs: Vec<(RecordKind, Run)>,
    /// The layers worth asking about.
    pub(super) winning_layers: Vec<u8>,
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Report {
    pub(super) runs: Vec<(RecordKind, Run)>,
    pub(super) counted: LayerTotals,
    pub(super) near_start: Vec<(Key, u128)>,
}

impl Report {
    /// Ends the writing, and adds its runs. `kind_in` says what each of the writer's outputs holds.
    pub(super) fn with(
        self,
        writer: Writer,
        kind_in: impl Fn(usize) -> RecordKind,
    ) -> Result<Self> {
        let runs = writer.finish()?.into_iter().map(|(output, run)| (kind_in(output), run));
        Ok(Self { runs: runs.collect(), ..self })
    }
}

impl Task {
    pub(super) fn execute(&self, count: &LayeredCount, context: &Context) -> Result<Report> {
        let source = &self.source(count, context);
        let writer = Writer::new(context, count.layout, count.kernel, OUTPUTS);
        let (report, successors) = Default::default();
        let mut work = Work { count, task: self, writer, report, successors };
        if self.sums_fit_in_64_bits() {
            work.run::<u64>(source)
        } else {
            work.run::<u128>(source)
        }?;
        work.report.with(work.writer, |output| self.kind_in(output))
    }

    pub(super) fn source<'a>(
        &'a self,
        count: &'a LayeredCount,
        context: &'a Context,
    ) -> ShardReader<'a> {
        ShardReader { count, runs: &self.inputs, shard: self.shard.clone(), context }
    }

    pub(super) fn sums_fit_in_64_bits(&self) -> bool {
        let bound = self.inputs.iter().map(|(kind, run)| {
            let largest = 1u128.checked_shl(run.value_bits).unwrap_or(u128::MAX);
            match kind {
                RecordKind::Questions(_) => 0,
                RecordKind::Winning(_) => largest,
                _ => largest.saturating_mul(run.records.into()),
            }
        });
        bound.fold(0, u128::saturating_add) <= u64::MAX.into()
    }

    fn kind_in(&self, output: usize) -> RecordKind {
        match (self.phase, output) {
            (Phase::Expand(layer), OWN_LAYER) => RecordKind::Reached(layer),
            (Phase::Expand(_), GOALS) => RecordKind::Endings,
            (Phase::Seed, OWN_LAYER) => RecordKind::WaysOfLength(0),
            (Phase::Lengthen(moves), _) => RecordKind::WaysOfLength(moves + 1),
            (Phase::Settle(layer), _) => RecordKind::Winning(layer),
            (_, OWN_LAYER | GOALS) => RecordKind::Answers,
            (Phase::Ask(_), layer) => RecordKind::Questions(layer as u8),
            (_, layer) => RecordKind::Ways(layer as u8),
        }
    }

    /// Gives the bits of the widest value among the inputs of some kinds.
    fn widest(&self, is_wanted: impl Fn(RecordKind) -> bool) -> u32 {
        let runs = self.inputs.iter().filter(|&&(kind, _)| is_wanted(kind));
        runs.map(|(_, run)| run.value_bits).max().unwrap_or(0)
    }
}

struct Work<'a> {
    count: &'a LayeredCount<'a>,
    task: &'a Task,
    writer: Writer<'a>,
    report: Report,
    successors: Successors,
}

impl<'a> Work<'a> {
    fn run<V: Value>(&mut self, source: &ShardReader) -> Result<()> {
        use RecordKind::{Reached, Ways, WaysOfLength};
        let task = self.task;
        match task.phase {
            Phase::Seed => self.seed(),
            Phase::Expand(layer) => {
                self.report.counted.pieces = layer;
                // Sums will be a little wider than their parts, and each widening would end a run.
                let widest = task.widest(|kind| kind == Ways(layer));
                self.writer.allow_values_of((widest + 2).min(u128::BITS))?;
                source.gather::<V>(Ways(layer), &mut |hashes, ways| self.expand(hashes, ways))
            }
            Phase::Ask(layer) => source.gather::<V>(Reached(layer), &mut |lot, _| self.ask(lot)),
            Phase::Answer(_) => {
                task.winning_layers.iter().try_for_each(|&layer| self.answer::<V>(source, layer))
            }
            Phase::Settle(layer) if self.carries_lengths() => self.settle::<Set>(source, layer),
            Phase::Settle(layer) => self.settle::<V>(source, layer),
            Phase::Lengthen(moves) => {
                source.gather::<V>(WaysOfLength(moves), &mut |lot, ways| self.lengthen(lot, ways))
            }
            Phase::Done => Ok(()),
        }
    }

    fn carries_lengths(&self) -> bool {
        self.count.read_lengths.is_some()
    }

    /// Writes the start, and once more if it also begins a sweep by length.
    fn seed(&mut self) -> Result<()> {
        let LayeredCount { game, layout, wanted, .. } = self.count;
        let layer = game.layer_of(game.start_key());
        let hash = layout.hash(game.start_key());
        self.writer.allow_values_of(1)?;
        let mut outputs = once(layer.into()).chain(wanted.length_sweep.then_some(OWN_LAYER));
        outputs.try_for_each(|output| self.writer.add(once((output, hash, 1u64))))
    }

    /// Passes each class's ways on to its successors.
    fn expand<V: Value>(&mut self, hashes: &[u64], ways: &[V]) -> Result<()> {
        self.writer.allow(ways)?;
        if self.count.wanted.backward_sweep {
            self.keep(hashes, |_| V::default())?;
        }
        for (hashes, ways) in hashes.chunks(Successors::BATCH).zip(ways.chunks(Successors::BATCH)) {
            let ends = self.find_successors(hashes);
            self.writer.add_moves(&self.successors, ways)?;
            let counted = &mut self.report.counted;
            counted.positions += hashes.len() as u64;
            counted.moves += self.successors.keys().len() as u64;
            for (parent, is_goal) in ends {
                counted.add_dead_end(ways[parent].into(), is_goal)?;
                if is_goal {
                    self.writer.add(once((GOALS, hashes[parent], ways[parent])))?;
                }
            }
        }
        Ok(())
    }

    /// Passes each class's ways on to its successors, whatever their layers.
    fn lengthen<V: Value>(&mut self, hashes: &[u64], ways: &[V]) -> Result<()> {
        let layout = self.count.layout;
        self.writer.allow(ways)?;
        for (hashes, ways) in hashes.chunks(Successors::BATCH).zip(ways.chunks(Successors::BATCH)) {
            for (parent, is_goal) in self.find_successors(hashes) {
                self.report.counted.add_dead_end(ways[parent].into(), is_goal)?;
            }
            let moves = self.successors.keys().iter().zip(self.successors.parents());
            let record = |(&key, &parent)| (OWN_LAYER, layout.hash(key), ways[usize::from(parent)]);
            self.writer.add(moves.map(record))?;
        }
        Ok(())
    }

    /// Sends each class's hash to its successors. A goal position answers itself, with 1.
    fn ask(&mut self, hashes: &[u64]) -> Result<()> {
        let layout = self.count.layout;
        let worth_asking =
            self.task.winning_layers.iter().fold(0u128, |set, layer| set | 1 << layer);
        self.writer.allow_values_of(layout.hash_bits)?;
        for hashes in hashes.chunks(Successors::BATCH) {
            for (parent, _) in self.find_successors(hashes).filter(|&(_, is_goal)| is_goal) {
                self.writer.add(once((GOALS, hashes[parent], 1u64)))?;
            }
            self.successors.keep_layers(worth_asking);
            self.writer.add_moves(&self.successors, hashes)?;
        }
        Ok(())
    }

    /// Sends the solutions of each winning class of `layer` to those that asked about it.
    fn answer<V: Value>(&mut self, source: &ShardReader, layer: u8) -> Result<()> {
        // Each solution is one move longer for the class that asks.
        let longer = u32::from(self.carries_lengths());
        let widest = self.task.widest(|kind| matches!(kind, RecordKind::Winning(_)));
        self.writer.allow_values_of(widest + longer)?;
        source.look_up::<V>(RecordKind::Questions(layer), layer, |found| {
            let answer = |&(asker, solutions): &(V, V)| {
                (OWN_LAYER, asker.into() as u64, V::truncate(solutions.into() << longer))
            };
            self.writer.add(found.iter().map(answer))
        })
    }

    /// Sums the answers, and keeps them for the layers above to ask about.
    fn settle<V: Value>(&mut self, source: &ShardReader, layer: u8) -> Result<()> {
        let LayeredCount { game, layout, .. } = self.count;
        let near_start = game.keys_near_start().into_iter();
        let in_layer = near_start.filter(|&key| game.layer_of(key) == layer);
        let watched: Vec<u64> = in_layer.map(|key| layout.hash(key)).collect();
        self.report.counted.pieces = layer;
        source.gather::<V>(RecordKind::Answers, &mut |hashes, solutions| {
            self.writer.allow(solutions)?;
            self.keep(hashes, |n| solutions[n])?;
            self.report.counted.winning += hashes.len() as u64;
            let found = hashes.iter().zip(solutions).filter(|(hash, _)| watched.contains(hash));
            let found = found.map(|(&hash, &solutions)| (layout.key(hash), solutions.into()));
            self.report.near_start.extend(found);
            Ok(())
        })
    }

    /// Writes classes of this layer, for a later stage.
    fn keep<V: Value>(&mut self, hashes: &[u64], value: impl Fn(usize) -> V) -> Result<()> {
        self.writer.add(hashes.iter().enumerate().map(|(n, &hash)| (OWN_LAYER, hash, value(n))))
    }

    /// Fills `successors`, and returns the index of each dead end with whether it meets the goal.
    fn find_successors(&mut self, hashes: &[u64]) -> impl Iterator<Item = (usize, bool)> + use<'a> {
        let LayeredCount { ref game, layout, kernel, .. } = *self.count;
        let mut keys = [0; Successors::BATCH];
        let places = keys.iter_mut().zip(hashes);
        vectorised!(kernel, _simd => places.for_each(|(key, &hash)| *key = layout.key(hash)));
        game.expand_batch(kernel, &keys[..hashes.len()], &mut self.successors);
        let ends = self.successors.dead_ends(hashes.len());
        ends.map(move |parent| (parent, game.is_goal(keys[parent])))
    }
}
