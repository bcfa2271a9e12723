//! The unit of work: one phase of one layer, for one range of buckets.

use std::iter::once;
use std::ops::Range;

use hiptrix_core::{Kernel, Key, Successors, vectorised};
use hiptrix_exec::{Context, Result};
use serde::{Deserialize, Serialize};

use super::gather::ShardReader;
use super::plan::{Phase, RecordKind};
use super::{KeyGame, LayerTotals};
use crate::runs::{BucketLayout, Run, Set, Value, Writer};

/// The writer has an output for each layer, and then these two. The phase says what each holds.
const OWN_LAYER: usize = 65;
const GOALS: usize = 66;
const OUTPUTS: usize = 67;

#[derive(Debug)]
pub struct Task {
    pub(super) phase: Phase,
    pub(super) shard: Range<usize>,
    pub(super) inputs: Vec<(RecordKind, Run)>,
    pub(super) keep_reached: bool,
    /// The start is also to begin a sweep by length.
    pub(super) seeds_lengths: bool,
    /// The backward sweep carries the set of the lengths of a class's solutions, and not their number.
    pub(super) answers_with_lengths: bool,
    /// The layers worth asking about.
    pub(super) winning_layers: Vec<u8>,
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Report {
    pub(super) runs: Vec<(RecordKind, Run)>,
    pub(super) counted: LayerTotals,
    pub(super) near_start: Vec<(Key, u128)>,
}

/// A game, and how its keys are made and spread.
pub(super) struct HashedGame<'a> {
    pub game: &'a dyn KeyGame,
    pub layout: BucketLayout,
    pub kernel: Kernel,
}

impl Task {
    pub(super) fn execute(&self, rules: &HashedGame, context: &mut Context) -> Result<Report> {
        let source = ShardReader::new(rules.layout, rules.kernel, self.shard.clone(), context);
        let writer = Writer::new(context, rules.layout, rules.kernel, OUTPUTS);
        let mut work = Work {
            rules,
            task: self,
            writer,
            report: Report::default(),
            successors: Successors::default(),
        };
        if self.sums_fit_in_64_bits() {
            work.run::<u64>(&source)
        } else {
            work.run::<u128>(&source)
        }?;
        let runs =
            work.writer.finish()?.into_iter().map(|(output, run)| (self.kind_in(output), run));
        Ok(Report { runs: runs.collect(), ..work.report })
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

    pub(super) fn inputs(&self, wanted: RecordKind) -> impl Iterator<Item = &Run> {
        self.inputs.iter().filter(move |(kind, _)| *kind == wanted).map(|(_, run)| run)
    }
}

struct Work<'a> {
    rules: &'a HashedGame<'a>,
    task: &'a Task,
    writer: Writer<'a>,
    report: Report,
    successors: Successors,
}

impl<'a> Work<'a> {
    fn run<V: Value>(&mut self, source: &ShardReader<'a>) -> Result<()> {
        let task = self.task;
        match task.phase {
            Phase::Seed => self.seed(),
            Phase::Expand(layer) => {
                self.report.counted.pieces = layer;
                // Sums will be a little wider than their parts, and each widening would end a run.
                let widest = task.inputs(RecordKind::Ways(layer)).map(|run| run.value_bits).max();
                self.writer.allow_values_of((widest.unwrap_or(0) + 2).min(u128::BITS))?;
                source.gather::<V>(task.inputs(RecordKind::Ways(layer)), |hashes, ways| {
                    self.expand(hashes, ways)
                })
            }
            Phase::Ask(layer) => source
                .gather::<V>(task.inputs(RecordKind::Reached(layer)), |hashes, _| self.ask(hashes)),
            Phase::Answer(_) => {
                task.winning_layers.iter().try_for_each(|&layer| self.answer::<V>(source, layer))
            }
            Phase::Settle(layer) if task.answers_with_lengths => {
                self.settle_all::<Set>(source, layer)
            }
            Phase::Settle(layer) => self.settle_all::<V>(source, layer),
            Phase::Lengthen(moves) => source
                .gather::<V>(task.inputs(RecordKind::WaysOfLength(moves)), |hashes, ways| {
                    self.lengthen(hashes, ways)
                }),
            Phase::Done => Ok(()),
        }
    }

    fn seed(&mut self) -> Result<()> {
        let HashedGame { game, layout, .. } = self.rules;
        let layer = game.layer_of(game.start_key());
        let hash = layout.hash(game.start_key());
        self.writer.allow_values_of(1)?;
        let mut outputs = once(layer.into()).chain(self.task.seeds_lengths.then_some(OWN_LAYER));
        outputs.try_for_each(|output| self.writer.add(once((output, hash, 1u64))))
    }

    /// Passes each class's ways on to its successors.
    fn expand<V: Value>(&mut self, hashes: &[u64], ways: &[V]) -> Result<()> {
        self.writer.allow(ways)?;
        if self.task.keep_reached {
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
        let layout = self.rules.layout;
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
        let layout = self.rules.layout;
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
    fn answer<V: Value>(&mut self, source: &ShardReader<'a>, layer: u8) -> Result<()> {
        let task = self.task;
        let facts = task.inputs.iter().filter(|(kind, _)| matches!(kind, RecordKind::Winning(_)));
        // Each solution is one move longer for the class that asks.
        let longer = u32::from(task.answers_with_lengths);
        self.writer
            .allow_values_of(facts.map(|(_, run)| run.value_bits).max().unwrap_or(0) + longer)?;
        let facts = task.inputs(RecordKind::Winning(layer));
        let questions = task.inputs(RecordKind::Questions(layer));
        source.look_up::<V>(facts, questions, |found| {
            let answer = |&(asker, solutions): &(V, V)| {
                (OWN_LAYER, asker.into() as u64, V::truncate(solutions.into() << longer))
            };
            self.writer.add(found.iter().map(answer))
        })
    }

    fn settle_all<V: Value>(&mut self, source: &ShardReader<'a>, layer: u8) -> Result<()> {
        self.report.counted.pieces = layer;
        let answers = self.task.inputs(RecordKind::Answers);
        source.gather::<V>(answers, |hashes, solutions| self.settle(hashes, solutions))
    }

    /// Keeps the summed answers, for the layers above to ask about.
    fn settle<V: Value>(&mut self, hashes: &[u64], solutions: &[V]) -> Result<()> {
        let HashedGame { game, layout, .. } = self.rules;
        self.writer.allow(solutions)?;
        self.keep(hashes, |n| solutions[n])?;
        self.report.counted.winning += hashes.len() as u64;

        let near_start = game.keys_after_start().into_iter().chain([game.start_key()]);
        let in_layer = near_start.filter(|&key| game.layer_of(key) == self.report.counted.pieces);
        let watched: Vec<u64> = in_layer.map(|key| layout.hash(key)).collect();
        let found = hashes.iter().zip(solutions).filter(|(hash, _)| watched.contains(hash));
        self.report
            .near_start
            .extend(found.map(|(&hash, &solutions)| (layout.key(hash), solutions.into())));
        Ok(())
    }

    /// Writes classes of this layer, for a later stage.
    fn keep<V: Value>(&mut self, hashes: &[u64], value: impl Fn(usize) -> V) -> Result<()> {
        self.writer.add(hashes.iter().enumerate().map(|(n, &hash)| (OWN_LAYER, hash, value(n))))
    }

    /// Fills `successors`, and returns the index of each dead end with whether it meets the goal.
    fn find_successors(&mut self, hashes: &[u64]) -> impl Iterator<Item = (usize, bool)> + use<'a> {
        let HashedGame { game, layout, kernel } = *self.rules;
        let mut keys = [0; Successors::BATCH];
        let places = keys.iter_mut().zip(hashes);
        vectorised!(kernel, _simd => places.for_each(|(key, &hash)| *key = layout.key(hash)));
        game.expand_batch(kernel, &keys[..hashes.len()], &mut self.successors);
        let ends = self.successors.dead_ends(hashes.len());
        ends.map(move |parent| (parent, game.is_goal(keys[parent])))
    }
}
