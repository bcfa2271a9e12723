//! How a layered count's records are divided into buckets, and its stages into tasks.
//!
//! Both grow with the layer. A writer can fill only so many buckets at once, so a task splits each
//! again in memory, and a bucket that is too large even for that is split by a stage of its own.

use hiptrix_exec::{Capacity, Share, Stage};

use super::plan::{Chore, LayeredPlan, Phase, RecordKind, Rewriting};
use super::task::Task;
use crate::runs::{ALL_HASHES, BucketLayout, Run, Span};

/// Below this, splitting a task costs more than another core gains.
const MIN_TASK_BYTES: f64 = (64 << 10) as f64;
/// Tasks per core, so that the last one does not leave the others idle for long.
const TASKS_PER_CORE: usize = 4;
/// Past so many tasks for each core, they grow longer instead, up to so many times their proper input.
/// A longer task leaves fewer runs that are not full.
const AMPLE_TASKS_PER_CORE: usize = 32;
const LONGEST_IN_TASKS: usize = 32;
/// A task reads the index of every run, which is worth it only for a few buckets together.
const BUCKETS_PER_TASK: usize = 4;
/// No stage is cut so finely that its reads are this many times shorter than an efficient one.
const SHORTEST_READ_IN_EFFICIENT: f64 = 32.0;
/// A disk spends about as long on the fixed cost of a read as on this many bytes.
const WORTHWHILE_SEGMENT: f64 = (96 << 10) as f64;
/// So many bytes of records have few enough classes for a table in the L2 cache.
const BYTES_FOR_A_TABLE: f64 = (1 << 20) as f64;
/// Up to so many, a table that spreads into the L3 cache costs less than a split in memory.
const LARGEST_UNSPLIT_BUCKET: f64 = (5 << 20) as f64;
/// With such a split to follow, so many bits share the work best between the two levels.
const BITS_BEFORE_A_SPLIT: u32 = 8;
/// Appending to more buckets at once misses the cache.
pub(super) const MOST_BITS_AT_ONCE: u32 = 10;
const LEAST_BITS: u32 = 4;
/// A task can split a bucket of so many times its proper input.
const LARGEST_BUCKET_IN_TASKS: f64 = 1.3;
/// A task of a split writes to at most 2^ this many buckets.
const SPLIT_TASK_BITS: u32 = 12;

/// Gives the bits of bucket that divide something into at least so many parts.
pub(super) fn bits_for(parts: f64) -> u32 {
    parts.log2().ceil() as u32
}

/// The share of all hashes that a span has.
pub(super) fn share_of(span: &Span) -> f64 {
    (span.end - span.start) as f64 / ALL_HASHES.end as f64
}

/// Estimates the bytes of records that some runs have in a span.
pub(super) fn bytes_in<'r>(
    layout: BucketLayout,
    runs: impl IntoIterator<Item = &'r Run>,
    span: &Span,
) -> f64 {
    runs.into_iter().map(|run| run.index_offset as f64 * layout.share_in(run, span)).sum()
}

/// The most bits of bucket with which a task's runs have segments that are worth a read each.
fn cheap_bits(capacity: Capacity) -> u32 {
    let run = 2.0 * capacity.task_bytes as f64;
    (run / WORTHWHILE_SEGMENT.max(shortest_read(capacity))).log2() as u32
}

fn shortest_read(capacity: Capacity) -> f64 {
    capacity.efficient_read as f64 / SHORTEST_READ_IN_EFFICIENT
}

/// Gives the tasks that keep the cores busy with so many bytes, but no more than leave the next stage
/// reads of a fair length. Each of those has one task's output for one task, or else for one bucket.
fn tasks_for_the_cores(bytes: f64, capacity: Capacity) -> usize {
    let reads = bytes / shortest_read(capacity);
    let most = reads.sqrt().max(reads / f64::from(1 << MOST_BITS_AT_ONCE));
    (TASKS_PER_CORE * capacity.parallel_tasks).min(most.min(bytes / MIN_TASK_BYTES) as usize)
}

/// Chooses the bits of bucket for new records, if the widest layer to come has so many bytes.
pub(super) fn bucket_bits(widest: f64, capacity: Capacity) -> u32 {
    let cheap = cheap_bits(capacity);
    let for_a_table = bits_for(widest / BYTES_FOR_A_TABLE);
    // The forecast may be low, and a stage that splits costs more than a few short reads.
    let for_memory = bits_for(2.0 * widest / capacity.task_bytes as f64);
    let most = (cheap + 2).min(MOST_BITS_AT_ONCE);
    let bits = if for_memory > cheap + 1 {
        cheap
    } else if bits_for(widest / LARGEST_UNSPLIT_BUCKET) <= most {
        for_a_table.min(most)
    } else {
        for_memory.max(cheap.min(BITS_BEFORE_A_SPLIT))
    };
    let for_the_cores = bits_for(tasks_for_the_cores(widest, capacity) as f64);
    bits.max(for_the_cores).clamp(LEAST_BITS, MOST_BITS_AT_ONCE)
}

impl LayeredPlan {
    /// Gives the chore that must come first, if the next stage's buckets are too large for a task or
    /// too few for the cores.
    pub(super) fn split_before(&self, layout: BucketLayout, capacity: Capacity) -> Option<Chore> {
        let inputs = Vec::from_iter(self.inputs(layout).into_iter().map(|(input, _)| input));
        let bits_of = |(_, run): &&(RecordKind, Run)| layout.of(run).bits();
        let coarsest = inputs.iter().copied().min_by_key(bits_of)?;
        let slice = self.slice();
        let bytes = bytes_in(layout, inputs.iter().map(|(_, run)| run), &slice);
        let whole = bytes / share_of(&slice);
        let busy_cores = tasks_for_the_cores(bytes, capacity).min(capacity.parallel_tasks);
        let for_the_cores = bits_for(busy_cores as f64 / 2.0 / share_of(&slice));
        let for_memory = bits_for(whole / LARGEST_BUCKET_IN_TASKS / capacity.task_bytes as f64);
        let below = layout.with_bits(for_memory.max(for_the_cores)).bits();
        let reachable =
            bits_of(&coarsest) + (cheap_bits(capacity) + 1).clamp(LEAST_BITS, MOST_BITS_AT_ONCE);
        // The stage can use no finer buckets than those of the runs that stay as they are.
        let staying = inputs.iter().map(bits_of).filter(|&bits| bits >= below).min();
        let to = staying.unwrap_or(below.max(bits_for(whole / BYTES_FOR_A_TABLE))).min(reachable);
        let to = layout.with_bits(to).bits();
        let rewriting = Rewriting::Split { below: below.min(to), to };
        let chore = Chore { kind: coarsest.0, rewriting, slice: self.unread(coarsest.0) };
        (bits_of(&coarsest) < below).then_some(chore)
    }

    fn label(&self) -> Option<(String, &'static str)> {
        let (label, unit) = match self.phase {
            Phase::Seed => ("start".to_owned(), "moves"),
            Phase::Expand(layer) => (format!("layer {layer}"), "moves"),
            Phase::Ask(layer) => (format!("layer {layer} back, 1/3"), "positions"),
            Phase::Answer(layer) => (format!("layer {layer} back, 2/3"), "moves"),
            Phase::Settle(layer) => (format!("layer {layer} back, 3/3"), "moves"),
            Phase::Lengthen(moves) => (format!("by length, move {}", moves + 1), "moves"),
            Phase::Done => return None,
        };
        Some(match self.chore.as_ref().map(|chore| chore.rewriting) {
            None => (label, unit),
            Some(Rewriting::Merge) => (format!("{label}, merging"), "records"),
            Some(Rewriting::Split { .. }) => (format!("{label}, splitting"), "records"),
        })
    }

    pub(super) fn stage(&self, layout: BucketLayout, capacity: Capacity) -> Option<Stage> {
        let (label, unit) = self.label()?;
        let (slice, inputs) = (self.slice(), self.inputs(layout));
        let buckets =
            layout.coarsest(inputs.iter().map(|((_, run), _)| run)).buckets_in(&slice).len();
        let consumed =
            inputs.iter().filter(|(_, is_consumed)| *is_consumed).map(|((_, run), _)| run);
        // Distinct positions turn into far more output than the same bytes of duplicates.
        let is_distinct =
            |run: &Run| self.phase.plays_moves() && self.chore.is_none() && run.is_merged;
        let weighed =
            |run| bytes_in(layout, [run], &slice) * if is_distinct(run) { 8.0 } else { 1.0 };
        let bytes: f64 = consumed.clone().map(weighed).sum();
        let cores = capacity.parallel_tasks.max(1);
        let proper_tasks = bytes / capacity.task_bytes as f64;
        let fewest_tasks = proper_tasks as usize / LONGEST_IN_TASKS;
        let tasks = (proper_tasks.ceil() as usize)
            .min(fewest_tasks.max(AMPLE_TASKS_PER_CORE * cores))
            .min((buckets / BUCKETS_PER_TASK).max(TASKS_PER_CORE * cores))
            .max(tasks_for_the_cores(bytes, capacity))
            .max(1);
        let tasks = if tasks > cores { (tasks + cores / 2) / cores * cores } else { tasks };
        let tasks = match self.chore.as_ref().map(|chore| chore.rewriting) {
            // Only a split can divide a bucket between tasks, which then take a group of runs each.
            Some(Rewriting::Split { to, .. }) => {
                let tasks = tasks.max(fewest_tasks).max(1 << to.saturating_sub(SPLIT_TASK_BITS));
                if tasks > buckets { buckets * (tasks / buckets).min(inputs.len()) } else { tasks }
            }
            _ => tasks.min(buckets),
        };
        let records = |run: &Run| (run.records as f64 * layout.share_in(run, &slice)) as u64;
        let work = consumed.map(records).sum();
        Some(Stage { label, tasks: tasks.max(1), work, unit: unit.to_owned() })
    }

    /// Gives one task of the next stage, which is to read the `other_inputs` too.
    pub(super) fn task(
        &self,
        layout: BucketLayout,
        share: Share,
        other_inputs: &[(RecordKind, Run)],
    ) -> Task {
        let inputs = self.inputs(layout).into_iter().map(|(input, _)| input);
        let inputs = Vec::from_iter(inputs.chain(other_inputs));
        let coarsest = layout.coarsest(inputs.iter().map(|(_, run)| run));
        let buckets = coarsest.buckets_in(&self.slice());
        let is_split = self.chore.as_ref().is_some_and(|chore| chore.rewriting != Rewriting::Merge);
        let groups = if is_split { (share.of / buckets.len()).max(1) } else { 1 };
        let part = Share { index: share.index / groups, of: share.of / groups };
        let part = part.part_of(buckets.len() as u64);
        let shard = buckets.start + part.start as usize..buckets.start + part.end as usize;
        let shard = coarsest.span_of_buckets(shard);
        let inputs = inputs.into_iter().filter(|(_, run)| layout.share_in(run, &shard) > 0.0);
        let winning = self.layers.iter().filter(|layer| layer.winning > 0);
        Task {
            phase: self.phase,
            chore: self.chore.clone(),
            inputs: inputs.skip(share.index % groups).step_by(groups).cloned().collect(),
            shard,
            scattered: layout.with_saved_bits(self.bucket_bits),
            winning_layers: winning.map(|layer| layer.pieces).collect(),
        }
    }
}
