//! The ways in which a task reads its shard: merging duplicates, and looking keys up.

use std::ops::Range;

use hiptrix_core::{Key, ones};
use hiptrix_exec::{Context, Result};

use super::LayeredCount;
use super::plan::RecordKind;
use crate::runs::{DedupTable, Reader, Run, Value, for_each_part};

/// Merged records are passed on once there are so many: enough to fill whole batches, and few enough
/// to be still in cache.
const LOT: usize = 1 << 12;
/// A task's lists of runs and of streams, and its batches, take about this much.
const TASK_OVERHEAD: usize = 4 << 20;

/// Takes a lot of hashes and their values. As a trait object, it lets all callers share one loop.
type TakeLot<'t, V> = dyn FnMut(&[u64], &[V]) -> Result<()> + 't;

pub(super) struct ShardReader<'a> {
    pub count: &'a LayeredCount<'a>,
    pub runs: &'a [(RecordKind, Run)],
    pub shard: Range<usize>,
    pub context: &'a Context<'a>,
}

impl<'a> ShardReader<'a> {
    /// Of the task's memory, two eighths are for this table, five for reading ahead, and one for the
    /// merged records.
    fn table<V: Value>(&self) -> DedupTable<V> {
        DedupTable::new(self.context.workspace.heap_bytes / 8 * 2, self.count.kernel)
    }

    /// Opens the runs of some kinds, as one of so many readers that are open at once.
    fn open(&self, kinds: &[RecordKind], readers: usize) -> Result<Reader<'a>> {
        let runs = self.runs.iter().filter(|(kind, _)| kinds.contains(kind)).map(|(_, run)| run);
        let read_ahead = (self.context.workspace.heap_bytes / 8 * 5).saturating_sub(TASK_OVERHEAD);
        Reader::open(self.context.store, self.count.layout, runs, &self.shard, read_ahead / readers)
    }

    /// Sums the values of equal hashes, and passes them on in lots.
    pub fn gather<V: Value>(&self, kind: RecordKind, take: &mut TakeLot<V>) -> Result<()> {
        let mut reader = self.open(&[kind], 1)?;
        let mut table = self.table::<V>();
        let mut hashes = Vec::new();
        let mut values = Vec::new();
        for bucket in self.shard.clone() {
            self.context.check_stop()?;
            for_each_part(|part| {
                if hashes.len() >= LOT {
                    take(&hashes, &values)?;
                    hashes.clear();
                    values.clear();
                }
                let fits = table.load(&mut reader, bucket, part)?;
                if fits {
                    table.copy_out(self.count.layout.join(bucket, 0), &mut hashes, &mut values);
                }
                Ok(fits)
            })?;
            reader.release(bucket);
        }
        take(&hashes, &values)
    }

    /// Looks each record of the kind `asked` up among the winning classes of `layer`. For those that
    /// are there, it passes on the record's value and the class's.
    pub fn look_up<V: Value>(
        &self,
        asked: RecordKind,
        layer: u8,
        mut take: impl FnMut(&[(V, V)]) -> Result<()>,
    ) -> Result<()> {
        let kernel = self.count.kernel;
        let mut facts = self.open(&[RecordKind::Winning(layer)], 2)?;
        let mut questions = self.open(&[asked], 2)?;
        let mut table = self.table::<V>();
        let mut answers = Vec::new();
        let mut found = Vec::new();
        for bucket in self.shard.clone() {
            self.context.check_stop()?;
            for_each_part(|part| {
                if !table.load(&mut facts, bucket, part)? {
                    return Ok(false);
                }
                questions.read::<V>(kernel, bucket, |batch| {
                    part.select(batch);
                    let answers = table.look_up(batch.remainders(), &mut answers);
                    kernel.run(
                        #[inline(always)]
                        || keep_answered(batch.values(), answers, &mut found),
                    );
                    take(&found).map(|()| true)
                })
            })?;
            questions.release(bucket);
        }
        Ok(())
    }

    /// Gives the value of each of a few classes, or zero for one that does not win. It releases
    /// nothing, and so can be called again.
    pub fn winning_values(&self, keys: &[Key]) -> Result<Vec<u64>> {
        let LayeredCount { ref game, layout, kernel, .. } = *self.count;
        let layers = keys.iter().fold(0u128, |layers, &key| layers | 1 << game.layer_of(key));
        let layers = (0..=Key::BITS as u8).filter(|layer| layers >> layer & 1 == 1);
        let mut reader = self.open(&Vec::from_iter(layers.map(RecordKind::Winning)), 1)?;
        let mut sorted = Vec::from_iter(keys.iter().map(|&key| layout.hash(key)));
        sorted.sort_unstable();
        sorted.dedup();
        let mut values = Vec::with_capacity(sorted.len());
        for hashes in sorted.chunk_by(|&a, &b| layout.split(a).0 == layout.split(b).0) {
            let (bucket, _) = layout.split(hashes[0]);
            let first = values.len();
            values.resize(first + hashes.len(), 0);
            reader.read::<u64>(kernel, bucket, |batch| {
                for (&remainder, &value) in batch.remainders().iter().zip(batch.values()) {
                    if let Ok(place) = hashes.binary_search(&layout.join(bucket, remainder)) {
                        values[first + place] = value;
                    }
                }
                Ok(true)
            })?;
        }
        let place = |key| sorted.partition_point(|&hash| hash < layout.hash(key));
        Ok(keys.iter().map(|&key| values[place(key)]).collect())
    }
}

/// Leaves in `found` each question's value with its answer, unless that is zero.
#[inline(always)]
fn keep_answered<V: Value>(asked: &[V], answers: &[V], found: &mut Vec<(V, V)>) {
    found.clear();
    for (asked, answers) in asked.chunks(64).zip(answers.chunks(64)) {
        let is_known = |(n, &answer)| u64::from(answer != V::default()) << n;
        let known = answers.iter().enumerate().map(is_known).fold(0, |all, bit| all | bit);
        found.extend(ones(known).map(|n| (asked[n], answers[n])));
    }
}
