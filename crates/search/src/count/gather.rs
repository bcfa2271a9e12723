//! The ways in which a task reads its shard: merging duplicates, and looking keys up.

use std::ops::Range;

use hiptrix_core::{Key, ones};
use hiptrix_exec::{Context, Result};

use super::LayeredCount;
use super::plan::RecordKind;
use super::shards::{MOST_BITS_AT_ONCE, bits_for, share_of};
use crate::runs::{
    BucketLayout, DedupTable, Reader, Run, Span, Value, WithChance, Writer, for_each_part,
};

/// Merged records are passed on once there are so many: enough to fill whole batches, and few enough
/// to be still in cache.
const LOT: usize = 1 << 12;
/// A task's lists of runs and of streams, its batches and what it is writing take about this much.
const TASK_OVERHEAD: usize = 3 << 20;
/// A wide layer has about so many records for each class.
const RECORDS_PER_CLASS: f64 = 5.0;
/// A table with more classes than this misses the cache so often that splitting its bucket is quicker.
const MOST_CLASSES_IN_A_TABLE: f64 = 160e3;
/// A bucket is split into parts of up to so many classes, which leaves cache for the rest of the task.
const CLASSES_AFTER_A_SPLIT: f64 = 16e3;

/// Takes a lot of hashes and their values. As a trait object, it lets all callers share one loop.
type TakeLot<'t, V> = dyn FnMut(&[u64], &[V]) -> Result<()> + 't;

/// The same, for sums of either width.
pub(super) trait TakeSums {
    fn take<V: Value>(&mut self, hashes: &[u64], sums: &[V]) -> Result<()>;
}

pub(super) struct ShardReader<'a> {
    count: &'a LayeredCount<'a>,
    runs: &'a [(RecordKind, Run)],
    shard: Span,
    context: &'a Context<'a>,
    /// The finest layout in which all the runs can be read.
    coarse: BucketLayout,
    /// The layout whose buckets fit a table in cache.
    fine: BucketLayout,
}

/// A table, and what has come out of it but is not yet a whole lot.
struct Merger<V: Value> {
    table: DedupTable<V>,
    hashes: Vec<u64>,
    values: Vec<V>,
}

impl<V: Value> Merger<V> {
    fn merge(&mut self, reader: &mut Reader, bucket: usize, take: &mut TakeLot<V>) -> Result<()> {
        for_each_part(|part| {
            if self.hashes.len() >= LOT {
                take(&self.hashes, &self.values)?;
                self.hashes.clear();
                self.values.clear();
            }
            let fits = self.table.load(reader, bucket, part)?;
            if fits {
                let high_bits = reader.layout.join(bucket, 0);
                self.table.copy_out(high_bits, &mut self.hashes, &mut self.values);
            }
            Ok(fits)
        })
    }

    fn finish(self, take: &mut TakeLot<V>) -> Result<()> {
        take(&self.hashes, &self.values)
    }
}

impl<'a> ShardReader<'a> {
    /// Every run must overlap the shard.
    pub fn new(
        count: &'a LayeredCount<'a>,
        runs: &'a [(RecordKind, Run)],
        shard: Span,
        context: &'a Context<'a>,
    ) -> Self {
        let coarse = count.layout.coarsest(runs.iter().map(|(_, run)| run));
        let classes = |(kind, run): &(RecordKind, Run)| {
            let records = run.records as f64 * coarse.share_in(run, &shard);
            match kind {
                // They are looked up in a table, and never put in one.
                RecordKind::Questions(_) => 0.0,
                _ if kind.is_summed() && !run.is_merged => records / RECORDS_PER_CLASS,
                _ => records,
            }
        };
        let buckets = (share_of(&shard) * coarse.buckets() as f64).max(1.0);
        let classes = runs.iter().map(classes).sum::<f64>() / buckets;
        // A small workspace has a small table, which a bucket outgrows sooner than the cache.
        let table = DedupTable::<u64>::keys_planned_in(table_bytes(context)).max(1) as f64;
        // With its chance, a class takes twice the room.
        let table = if count.wanted.chance { table / 2.0 } else { table };
        let most = table.min(MOST_CLASSES_IN_A_TABLE);
        let parts = if classes > most { classes / most.min(CLASSES_AFTER_A_SPLIT) } else { 1.0 };
        let fine = coarse.with_bits(coarse.bits() + bits_for(parts).min(MOST_BITS_AT_ONCE));
        Self { count, runs, shard, context, coarse, fine }
    }

    /// The buckets that there are to read.
    fn buckets(&self) -> Range<usize> {
        if self.runs.is_empty() { 0..0 } else { self.coarse.buckets_in(&self.shard) }
    }

    /// The pages of the workspace in which a bucket is split.
    fn pages_for_splitting(&self) -> usize {
        if self.fine.bits() > self.coarse.bits() { self.context.workspace.pages / 2 } else { 0 }
    }

    /// The pages that are left for the task's writers.
    pub fn pages_for_writing(&self) -> usize {
        self.context.workspace.pages - self.pages_for_splitting()
    }

    /// Makes a writer for what comes out of the tables. Its buckets are theirs, and so need no split
    /// when they are read.
    pub fn writer_of_merged(&self, outputs: usize, pages: usize) -> Writer<'a> {
        let buckets = self.fine.buckets_in(&self.shard);
        Writer::new(self.context, self.fine, self.count.kernel, buckets, outputs, pages).merged()
    }

    fn merger<V: Value>(&self) -> Merger<V> {
        let table = DedupTable::new(table_bytes(self.context), self.count.kernel);
        Merger { table, hashes: Vec::new(), values: Vec::new() }
    }

    /// Opens the runs of some kinds, as one of so many readers that are open at once. Together they
    /// read ahead into five eighths of the task's memory.
    fn open(&self, kinds: &[RecordKind], readers: usize) -> Result<Reader<'a>> {
        let runs = self.runs.iter().filter(|(kind, _)| kinds.contains(kind)).map(|(_, run)| run);
        let read_ahead = (self.context.workspace.heap_bytes / 8 * 5).saturating_sub(TASK_OVERHEAD);
        Reader::open(self.context.store, self.coarse, runs, &self.shard, read_ahead / readers)
    }

    /// Visits the shard in buckets that are small enough for a table, with a reader for each kind. The
    /// records of the last kind are released as it goes.
    fn for_each_bucket(
        &self,
        kinds: &[RecordKind],
        visit: &mut dyn FnMut(&mut [Reader<'a>], usize) -> Result<()>,
    ) -> Result<()> {
        let readers = kinds.iter().map(|&kind| self.open(&[kind], kinds.len()));
        let mut readers = readers.collect::<Result<Vec<_>>>()?;
        let (last, room) = (kinds.len() - 1, self.pages_for_splitting());
        for bucket in self.buckets() {
            self.context.check_stop()?;
            let pages = readers.iter().map(|reader| reader.pages_to_split(bucket, self.fine));
            if room == 0 || pages.sum::<usize>() > room {
                visit(&mut readers, bucket)?;
                readers[last].release(bucket);
                continue;
            }
            let split = |reader: &mut Reader<'a>| {
                reader.split(self.count.kernel, bucket, self.fine, self.context)
            };
            let mut split = readers.iter_mut().map(split).collect::<Result<Vec<_>>>()?;
            readers[last].release(bucket);
            for part in readers[last].parts_of(bucket, self.fine) {
                visit(&mut split, part)?;
                // The writers take these very pages next, while they are still in cache.
                split.iter_mut().for_each(|reader| reader.release(part));
            }
        }
        Ok(())
    }

    /// Sums the values of equal hashes, and passes them on in lots. Each bucket is summed in 64 bits
    /// if its records prove that safe.
    pub fn gather(&self, kind: RecordKind, taker: &mut impl TakeSums) -> Result<()> {
        if self.count.wanted.chance && !matches!(kind, RecordKind::WaysOfLength(_)) {
            self.gather_in::<WithChance<u64>, WithChance<u128>>(kind, taker)
        } else {
            self.gather_in::<u64, u128>(kind, taker)
        }
    }

    fn gather_in<Narrow: Value, Wide: Value>(
        &self,
        kind: RecordKind,
        taker: &mut impl TakeSums,
    ) -> Result<()> {
        let (mut narrow, mut wide) = (self.merger::<Narrow>(), self.merger::<Wide>());
        self.for_each_bucket(&[kind], &mut |readers, bucket| {
            if readers[0].sums_fit_in_64_bits(bucket) {
                narrow.merge(&mut readers[0], bucket, &mut |hashes, sums| taker.take(hashes, sums))
            } else {
                wide.merge(&mut readers[0], bucket, &mut |hashes, sums| taker.take(hashes, sums))
            }
        })?;
        narrow.finish(&mut |hashes, sums| taker.take(hashes, sums))?;
        wide.finish(&mut |hashes, sums| taker.take(hashes, sums))
    }

    /// Does the same with values of one type.
    pub fn gather_as<V: Value>(&self, kind: RecordKind, take: &mut TakeLot<V>) -> Result<()> {
        let mut merger = self.merger::<V>();
        self.for_each_bucket(&[kind], &mut |readers, at| merger.merge(&mut readers[0], at, take))?;
        merger.finish(take)
    }

    /// Adds the records of a kind to the first output of a writer, as they are.
    pub fn copy(&self, kind: RecordKind, writer: &mut Writer) -> Result<()> {
        let mut reader = self.open(&[kind], 1)?;
        for bucket in self.buckets() {
            self.context.check_stop()?;
            reader.copy(self.count.kernel, bucket, writer)?;
            reader.release(bucket);
        }
        Ok(())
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
        let mut table = self.merger::<V>().table;
        let mut answers = Vec::new();
        let mut found = Vec::new();
        self.for_each_bucket(&[RecordKind::Winning(layer), asked], &mut |readers, bucket| {
            let [facts, questions] = readers else { unreachable!("there are two kinds") };
            for_each_part(|part| {
                if !table.load(facts, bucket, part)? {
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
            })
        })
    }

    /// Gives the value of each of a few classes, or zero for one that does not win. It releases
    /// nothing, and so can be called again.
    pub fn winning_values(&self, keys: &[Key]) -> Result<Vec<u64>> {
        let LayeredCount { ref game, kernel, .. } = *self.count;
        let layout = self.coarse;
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

/// A task may have a table for each width of sum, and the two share three eighths of its memory.
fn table_bytes(context: &Context) -> usize {
    context.workspace.heap_bytes / 16 * 3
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
