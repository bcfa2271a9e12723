//! The unit of work: one phase or chore, for one shard of the hashes.

use std::iter::once;

use hiptrix_core::{Key, Successors, vectorised};
use hiptrix_exec::{Context, Result};
use serde::{Deserialize, Serialize};

use super::chance::{self, CERTAIN};
use super::gather::{ShardReader, TakeSums};
use super::plan::{Chore, Phase, RecordKind, Rewriting};
use super::{LayerTotals, LayeredCount};
use crate::runs::{BucketLayout, Chances, Run, Set, Span, Value, WithChance, Writer};

/// The writer to all buckets has an output for each layer, and then this one, whose kind the phase decides.
const OTHER: usize = 65;
/// The writer to the task's own shard has these outputs.
const CLASSES: usize = 0;
const ENDINGS: usize = 1;

pub(super) struct Task {
    pub(super) phase: Phase,
    /// If there is one, the task does that and not the phase.
    pub(super) chore: Option<Chore>,
    pub(super) shard: Span,
    pub(super) inputs: Vec<(RecordKind, Run)>,
    /// The layout of the records that may go to any bucket.
    pub(super) scattered: BucketLayout,
    /// The layers worth asking about.
    pub(super) winning_layers: Vec<u8>,
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Report {
    pub(super) runs: Vec<(RecordKind, Run)>,
    pub(super) counted: LayerTotals,
    pub(super) near_start: Vec<(Key, u128)>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) chances_near_start: Vec<(Key, u128)>,
}

impl Report {
    /// Ends the writing, and adds its runs. `kind_in` says what each of the writer's outputs holds.
    pub(super) fn with(
        mut self,
        writer: Writer,
        kind_in: impl Fn(usize) -> RecordKind,
    ) -> Result<Self> {
        self.runs.extend(writer.finish()?.into_iter().map(|(output, run)| (kind_in(output), run)));
        Ok(self)
    }
}

impl Task {
    pub(super) fn execute(&self, count: &LayeredCount, context: &Context) -> Result<Report> {
        let source = &self.source(count, context);
        if let Some(Chore { kind, rewriting: Rewriting::Split { to, .. }, .. }) = self.chore {
            let (layout, pages) = (count.layout.with_bits(to), context.workspace.pages);
            let buckets = layout.buckets_in(&self.shard);
            let mut writer = Writer::new(context, layout, count.kernel, buckets, 1, pages);
            source.copy(kind, &mut writer)?;
            return Report::default().with(writer, |_| kind);
        }
        let pages = source.pages_for_writing();
        let kept_pages = match self.phase {
            _ if self.chore.is_some() => pages - 1,
            Phase::Settle(_) => pages - 1,
            Phase::Expand(_) if count.wanted.backward_sweep => pages / 4,
            _ => pages / 16,
        };
        let sent = self.writer_to_all(count, context, OTHER + 1, pages - kept_pages);
        let kept = source.writer_of_merged(ENDINGS + 1, kept_pages);
        let (report, successors) = Default::default();
        let watched = self.hashes_near_start(count);
        let mut work = Work { count, task: self, sent, kept, watched, report, successors };
        work.run(source)?;
        let report = work.report.with(work.sent, |output| self.kind_sent(output))?;
        report.with(work.kept, |output| self.kind_kept(output))
    }

    pub(super) fn source<'a>(
        &'a self,
        count: &'a LayeredCount,
        context: &'a Context,
    ) -> ShardReader<'a> {
        ShardReader::new(count, &self.inputs, self.shard.clone(), context)
    }

    pub(super) fn writer_to_all<'a>(
        &self,
        count: &LayeredCount,
        context: &'a Context,
        outputs: usize,
        pages: usize,
    ) -> Writer<'a> {
        let layout = self.scattered;
        Writer::new(context, layout, count.kernel, 0..layout.buckets(), outputs, pages)
    }

    /// Says whether 64 bits hold whatever is looked up, even if it then grows by a bit.
    pub(super) fn looks_up_in_64_bits(&self) -> bool {
        self.widest(|kind| !matches!(kind, RecordKind::Questions(_))) < u64::BITS
    }

    /// Lists those of the start and its successors that are in the layer being settled.
    fn hashes_near_start(&self, LayeredCount { game, layout, .. }: &LayeredCount) -> Vec<u64> {
        let Phase::Settle(layer) = self.phase else { return Vec::new() };
        let near_start = game.keys_near_start().into_iter();
        near_start.filter(|&key| game.layer_of(key) == layer).map(|key| layout.hash(key)).collect()
    }

    fn kind_sent(&self, output: usize) -> RecordKind {
        match (self.phase, output) {
            (Phase::Seed, OTHER) => RecordKind::WaysOfLength(0),
            (Phase::Lengthen(moves), _) => RecordKind::WaysOfLength(moves + 1),
            (_, OTHER) => RecordKind::Answers,
            (Phase::Ask(_), layer) => RecordKind::Questions(layer as u8),
            (_, layer) => RecordKind::Ways(layer as u8),
        }
    }

    fn kind_kept(&self, output: usize) -> RecordKind {
        match (&self.chore, self.phase, output) {
            (Some(chore), ..) => chore.kind,
            (_, Phase::Settle(layer), _) => RecordKind::Winning(layer),
            (_, Phase::Expand(layer), CLASSES) => RecordKind::Reached(layer),
            _ => RecordKind::Endings,
        }
    }

    /// Gives the bits of the widest value among the inputs of some kinds.
    fn widest(&self, is_wanted: impl Fn(RecordKind) -> bool) -> u32 {
        let runs = self.inputs.iter().filter(|&&(kind, _)| is_wanted(kind));
        runs.map(|(_, run)| run.value_bits).max().unwrap_or(0)
    }

    /// Sums will be a little wider than their parts, and each widening of a writer ends its runs.
    fn likely_bits_of_a_sum(&self) -> u32 {
        (self.widest(RecordKind::is_summed) + 2).min(u128::BITS)
    }
}

struct Work<'a> {
    count: &'a LayeredCount<'a>,
    task: &'a Task,
    /// It takes the records for other classes, which may be in any bucket.
    sent: Writer<'a>,
    /// It takes the records of the task's own classes.
    kept: Writer<'a>,
    /// The classes whose solutions go into the report.
    watched: Vec<u64>,
    report: Report,
    successors: Successors,
}

impl TakeSums for Work<'_> {
    fn take<V: Value>(&mut self, hashes: &[u64], sums: &[V]) -> Result<()> {
        match self.task.phase {
            _ if self.task.chore.is_some() => self.keep(hashes, sums),
            Phase::Expand(_) => self.expand(hashes, sums),
            Phase::Lengthen(_) => self.lengthen(hashes, sums),
            _ if V::HAS_CHANCE => self.settle_chances(hashes, sums),
            _ => self.settle(hashes, sums),
        }
    }
}

impl<'a> Work<'a> {
    fn run(&mut self, source: &ShardReader) -> Result<()> {
        use RecordKind::{Answers, Reached, Ways, WaysOfLength};
        let task = self.task;
        match (task.chore.as_ref().map(|merge| merge.kind), task.phase) {
            (Some(Answers), _) if self.carries_lengths() => {
                source.gather_as::<Set>(Answers, &mut |hashes, sets| self.keep(hashes, sets))
            }
            (Some(kind), _) => {
                self.kept.allow_values_of(task.widest(RecordKind::is_summed))?;
                source.gather(kind, self)
            }
            (_, Phase::Seed) => self.seed(),
            (_, Phase::Expand(layer)) => {
                self.sent.allow_values_of(task.likely_bits_of_a_sum())?;
                source.gather(Ways(layer), self)
            }
            (_, Phase::Ask(layer)) => {
                source.gather_as::<u64>(Reached(layer), &mut |hashes, _| self.ask(hashes))
            }
            (_, Phase::Answer(_)) => {
                let answer = match (self.count.wanted.chance, task.looks_up_in_64_bits()) {
                    (false, true) => Self::answer::<u64>,
                    (false, false) => Self::answer::<u128>,
                    (true, true) => Self::answer::<WithChance<u64>>,
                    (true, false) => Self::answer::<WithChance<u128>>,
                };
                task.winning_layers.iter().try_for_each(|&layer| answer(self, source, layer))
            }
            (_, Phase::Settle(_)) if self.carries_lengths() => {
                source.gather_as::<Set>(Answers, &mut |hashes, sets| self.settle(hashes, sets))
            }
            (_, Phase::Settle(_)) => source.gather(Answers, self),
            (_, Phase::Lengthen(moves)) => source.gather(WaysOfLength(moves), self),
            (_, Phase::Done) => Ok(()),
        }
    }

    fn chances_sent(&self) -> Chances {
        if self.count.wanted.chance { Chances::Short } else { Chances::None }
    }

    fn carries_lengths(&self) -> bool {
        self.count.read_lengths.is_some()
    }

    /// Writes the start, and once more if it also begins a sweep by length.
    fn seed(&mut self) -> Result<()> {
        let LayeredCount { game, layout, wanted, .. } = self.count;
        let layer = game.layer_of(game.start_key());
        let hash = layout.hash(game.start_key());
        let start = WithChance::<u64>::from(1).with_chance(CERTAIN);
        self.sent.widen(1, self.chances_sent())?;
        let mut outputs = once(layer.into()).chain(wanted.length_sweep.then_some(OTHER));
        outputs.try_for_each(|output| self.sent.add(once((output, hash, start))))
    }

    /// Passes each class's ways on to its successors.
    fn expand<V: Value>(&mut self, hashes: &[u64], ways: &[V]) -> Result<()> {
        self.sent.allow(ways, Chances::Short)?;
        if self.count.wanted.backward_sweep {
            self.kept.add(hashes.iter().map(|&hash| (CLASSES, hash, 0u64)))?;
        }
        for (hashes, ways) in hashes.chunks(Successors::BATCH).zip(ways.chunks(Successors::BATCH)) {
            let ends = self.find_successors(hashes);
            let shares = V::HAS_CHANCE.then(|| chance::per_move(ways, &self.successors));
            self.sent.add_moves(&self.successors, shares.as_deref().unwrap_or(ways))?;
            let counted = &mut self.report.counted;
            counted.positions += hashes.len() as u64;
            counted.moves += self.successors.keys().len() as u64;
            for (parent, is_goal) in ends {
                counted.add_dead_end(ways[parent], is_goal)?;
                if is_goal {
                    let games: u128 = ways[parent].into();
                    self.kept.allow(&[games], Chances::None)?;
                    self.kept.add(once((ENDINGS, hashes[parent], games)))?;
                }
            }
        }
        Ok(())
    }

    /// Passes each class's ways on to its successors, whatever their layers.
    fn lengthen<V: Value>(&mut self, hashes: &[u64], ways: &[V]) -> Result<()> {
        let layout = self.count.layout;
        self.sent.allow(ways, Chances::Short)?;
        for (hashes, ways) in hashes.chunks(Successors::BATCH).zip(ways.chunks(Successors::BATCH)) {
            for (parent, is_goal) in self.find_successors(hashes) {
                self.report.counted.add_dead_end(ways[parent], is_goal)?;
            }
            let moves = self.successors.keys().iter().zip(self.successors.parents());
            let record = |(&key, &parent)| (OTHER, layout.hash(key), ways[usize::from(parent)]);
            self.sent.add(moves.map(record))?;
        }
        Ok(())
    }

    /// Sends each class's hash to its successors. A goal position answers itself, with 1.
    fn ask(&mut self, hashes: &[u64]) -> Result<()> {
        let layout = self.count.layout;
        let worth_asking =
            self.task.winning_layers.iter().fold(0u128, |set, layer| set | 1 << layer);
        self.sent.allow_values_of(layout.hash_bits)?;
        for hashes in hashes.chunks(Successors::BATCH) {
            for (parent, _) in self.find_successors(hashes).filter(|&(_, is_goal)| is_goal) {
                self.sent.add(once((OTHER, hashes[parent], 1u64)))?;
            }
            self.successors.keep_layers(worth_asking);
            self.sent.add_moves(&self.successors, hashes)?;
        }
        Ok(())
    }

    /// Sends the solutions of each winning class of `layer` to those that asked about it.
    fn answer<V: Value>(&mut self, source: &ShardReader, layer: u8) -> Result<()> {
        // Each solution is one move longer for the class that asks.
        let longer = u32::from(self.carries_lengths());
        let widest = self.task.widest(|kind| matches!(kind, RecordKind::Winning(_)));
        self.sent.widen(widest + longer, self.chances_sent())?;
        source.look_up::<V>(RecordKind::Questions(layer), layer, |found| {
            let answer = |&(asker, solutions): &(V, V)| {
                let longer = V::truncate(solutions.into() << longer);
                (OTHER, asker.into() as u64, longer.with_chance(solutions.chance()))
            };
            self.sent.add(found.iter().map(answer))
        })
    }

    /// Keeps the sums of the answers, for the layers above to ask about.
    fn settle<V: Value>(&mut self, hashes: &[u64], solutions: &[V]) -> Result<()> {
        self.keep(hashes, solutions)?;
        self.report.counted.winning += hashes.len() as u64;
        let found = hashes.iter().zip(solutions).filter(|(hash, _)| self.watched.contains(hash));
        for (key, &sum) in found.map(|(&hash, sum)| (self.count.layout.key(hash), sum)) {
            self.report.near_start.push((key, sum.into()));
            self.report.chances_near_start.extend(V::HAS_CHANCE.then_some((key, sum.chance())));
        }
        Ok(())
    }

    /// Does the same, with the mean of the chances in place of their sum.
    fn settle_chances<V: Value>(&mut self, hashes: &[u64], sums: &[V]) -> Result<()> {
        for (hashes, sums) in hashes.chunks(Successors::BATCH).zip(sums.chunks(Successors::BATCH)) {
            let goals = self.find_successors(hashes);
            let mut means = chance::per_move(sums, &self.successors);
            goals.for_each(|(goal, _)| means[goal] = means[goal].with_chance(CERTAIN));
            self.settle(hashes, &means)?;
        }
        Ok(())
    }

    /// Writes classes of the shard with their values, for a later stage.
    fn keep<V: Value>(&mut self, hashes: &[u64], values: &[V]) -> Result<()> {
        self.kept.allow(values, Chances::Whole)?;
        self.kept.add(hashes.iter().zip(values).map(|(&hash, &value)| (CLASSES, hash, value)))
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
