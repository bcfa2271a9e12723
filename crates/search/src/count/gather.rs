//! The two ways in which a task reads its shard: merging duplicates, and joining two kinds of record.

use std::ops::Range;
use std::sync::atomic::AtomicBool;

use hiptrix_core::{Kernel, ones};
use hiptrix_exec::store::Store;
use hiptrix_exec::{Context, Result, check_stop};

use crate::CountError;
use crate::runs::{Batch, BucketLayout, DedupTable, Reader, Run, Value, for_each_part};

/// Merged records are passed on once there are so many: enough to fill whole batches, and few enough
/// to be still in cache.
const LOT: usize = 1 << 12;
/// A task's lists of runs and of streams, and its batches, take about this much.
const TASK_OVERHEAD: usize = 4 << 20;

pub(super) struct ShardReader<'a> {
    store: &'a dyn Store,
    stop: &'a AtomicBool,
    table_bytes: usize,
    read_ahead_bytes: usize,
    layout: BucketLayout,
    kernel: Kernel,
    shard: Range<usize>,
}

impl<'a> ShardReader<'a> {
    pub fn new(
        layout: BucketLayout,
        kernel: Kernel,
        shard: Range<usize>,
        context: &Context<'a>,
    ) -> Self {
        let Context { store, stop, .. } = *context;
        // The last eighth is for the merged records.
        let eighth = context.workspace.heap_bytes / 8;
        let table_bytes = 2 * eighth;
        let read_ahead_bytes = (5 * eighth).saturating_sub(TASK_OVERHEAD);
        Self { store, stop, table_bytes, read_ahead_bytes, layout, kernel, shard }
    }

    /// Sums the values of equal hashes, and passes them on in lots.
    pub fn gather<V: Value>(
        &self,
        runs: impl Iterator<Item = &'a Run>,
        mut take: impl FnMut(&[u64], &[V]) -> Result<()>,
    ) -> Result<()> {
        let mut reader =
            Reader::open(self.store, self.layout, runs, &self.shard, self.read_ahead_bytes)?;
        let mut table = DedupTable::<V>::new(self.table_bytes, self.kernel);
        let mut hashes = Vec::new();
        let mut values = Vec::new();
        for bucket in self.shard.clone() {
            check_stop(self.stop)?;
            for_each_part(|part| {
                if hashes.len() >= LOT {
                    take(&hashes, &values)?;
                    hashes.clear();
                    values.clear();
                }
                let fits = table.load(&mut reader, bucket, part)?;
                if fits {
                    table.copy_out(self.layout.join(bucket, 0), &mut hashes, &mut values);
                }
                Ok(fits)
            })?;
            reader.release(bucket);
        }
        take(&hashes, &values)
    }

    /// For each question whose key is among the facts, passes on the question's value and the fact's.
    pub fn look_up<V: Value>(
        &self,
        facts: impl Iterator<Item = &'a Run>,
        questions: impl Iterator<Item = &'a Run>,
        mut take: impl FnMut(&[(V, V)]) -> Result<()>,
    ) -> Result<()> {
        let mut answers = Vec::new();
        let mut found = Vec::new();
        self.join::<V>(facts, questions, |table, questions| {
            let answers = table.look_up(questions.remainders(), &mut answers);
            found.clear();
            self.kernel.run(
                #[inline(always)]
                || {
                    for (asked, answers) in questions.values().chunks(64).zip(answers.chunks(64)) {
                        let is_known = |(n, &answer)| u64::from(answer != V::default()) << n;
                        let known =
                            answers.iter().enumerate().map(is_known).fold(0, |all, bit| all | bit);
                        found.extend(ones(known).map(|n| (asked[n], answers[n])));
                    }
                },
            );
            take(&found)
        })
    }

    /// Gives the value of each of a few hashes among the facts, or zero. It releases nothing.
    pub fn values_of(
        &self,
        facts: impl Iterator<Item = &'a Run>,
        sorted: &[u64],
    ) -> Result<Vec<u64>> {
        let layout = self.layout;
        let mut reader =
            Reader::open(self.store, layout, facts, &self.shard, self.read_ahead_bytes)?;
        let mut values = Vec::with_capacity(sorted.len());
        for hashes in sorted.chunk_by(|&a, &b| layout.split(a).0 == layout.split(b).0) {
            let (bucket, _) = layout.split(hashes[0]);
            let first = values.len();
            values.resize(first + hashes.len(), 0);
            reader.read::<u64>(self.kernel, bucket, |batch| {
                for (&remainder, &value) in batch.remainders().iter().zip(batch.values()) {
                    if let Ok(place) = hashes.binary_search(&layout.join(bucket, remainder)) {
                        values[first + place] = value;
                    }
                }
                Ok(true)
            })?;
        }
        Ok(values)
    }

    /// The sum, over the questions, of each one's value times that of the fact with its key.
    pub fn dot_product<V: Value>(
        &self,
        facts: impl Iterator<Item = &'a Run>,
        questions: impl Iterator<Item = &'a Run>,
    ) -> Result<u128> {
        let mut total = 0;
        self.look_up::<V>(facts, questions, |found| {
            for &(question, fact) in found {
                let product = question.into().checked_mul(fact.into());
                total = product
                    .and_then(|product| product.checked_add(total))
                    .ok_or(CountError::Overflow)?;
            }
            Ok(())
        })?;
        Ok(total)
    }

    /// Passes on the questions, a few at a time, with a table of the facts that they could match.
    fn join<V: Value>(
        &self,
        facts: impl Iterator<Item = &'a Run>,
        questions: impl Iterator<Item = &'a Run>,
        mut take: impl FnMut(&mut DedupTable<V>, &Batch<V>) -> Result<()>,
    ) -> Result<()> {
        let read_ahead = self.read_ahead_bytes / 2;
        let mut facts = Reader::open(self.store, self.layout, facts, &self.shard, read_ahead)?;
        let mut questions =
            Reader::open(self.store, self.layout, questions, &self.shard, read_ahead)?;
        let mut table = DedupTable::<V>::new(self.table_bytes, self.kernel);
        for bucket in self.shard.clone() {
            check_stop(self.stop)?;
            for_each_part(|part| {
                if !table.load(&mut facts, bucket, part)? {
                    return Ok(false);
                }
                questions.read::<V>(self.kernel, bucket, |batch| {
                    part.select(batch);
                    take(&mut table, batch).map(|()| true)
                })
            })?;
            questions.release(bucket);
        }
        Ok(())
    }
}
