//! The two ways in which a task reads its shard: merging duplicates, and joining two kinds of record.

use std::ops::Range;
use std::sync::atomic::AtomicBool;

use hiptrix_core::Kernel;
use hiptrix_exec::store::Store;
use hiptrix_exec::{Context, Result, check_stop};

use crate::CountError;
use crate::runs::{BucketLayout, DedupTable, Reader, Record, Run, Value, for_each_part};

pub(super) struct ShardReader<'a> {
    store: &'a dyn Store,
    stop: &'a AtomicBool,
    /// The dedup table, the merged records and the read-ahead may each take this many bytes.
    buffer_bytes: usize,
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
        let buffer_bytes = context.workspace.heap_bytes / 3;
        Self { store: context.store, stop: context.stop, buffer_bytes, layout, kernel, shard }
    }

    /// Sums the values of equal hashes, and passes them on in as few lots as memory allows.
    pub fn gather<V: Value>(
        &self,
        runs: impl Iterator<Item = &'a Run>,
        mut take: impl FnMut(&[u64], &[V]) -> Result<()>,
    ) -> Result<()> {
        let mut reader =
            Reader::open(self.store, self.layout, runs, &self.shard, self.buffer_bytes)?;
        let mut table = DedupTable::<V>::new(self.buffer_bytes, self.kernel);
        let lot = self.buffer_bytes / (size_of::<u64>() + size_of::<V>());
        let mut hashes = Vec::with_capacity(lot);
        let mut values = Vec::with_capacity(lot);
        for bucket in self.shard.clone() {
            check_stop(self.stop)?;
            for_each_part(|part| {
                if !table.load(&mut reader, bucket, part)? {
                    return Ok(false);
                }
                if !hashes.is_empty() && hashes.len() + table.len() > lot {
                    take(&hashes, &values)?;
                    hashes.clear();
                }
                let start = hashes.len();
                let end = hashes.len() + table.len();
                hashes.resize(end, 0);
                values.resize(end, V::default());
                let new_hashes = &mut hashes[start..];
                let new_values = &mut values[start..];
                let bucket_bits = self.layout.join(bucket, 0);
                let table = &table;
                self.kernel.run(
                    #[inline(always)]
                    move || {
                        table.copy_out(
                            #[inline(always)]
                            |n, record| {
                                (new_hashes[n], new_values[n]) =
                                    (bucket_bits | record.remainder, record.value)
                            },
                        )
                    },
                );
                Ok(true)
            })?;
            reader.release(bucket);
        }
        take(&hashes, &values)
    }

    /// For each question whose key is among the facts, passes on the question's value, in the place
    /// of a remainder, with the fact's value.
    pub fn look_up<V: Value>(
        &self,
        facts: impl Iterator<Item = &'a Run>,
        questions: impl Iterator<Item = &'a Run>,
        mut take: impl FnMut(&[Record<V>]) -> Result<()>,
    ) -> Result<()> {
        self.join::<V>(facts, questions, |table, records| {
            let mut found = 0;
            for index in 0..records.len() {
                let Record { remainder, value: asker } = records[index];
                let value = table.get(remainder);
                records[found] = Record { remainder: asker.into() as u64, value };
                found += usize::from(value != V::default());
            }
            take(&records[..found])
        })
    }

    /// Gives the value of each of a few hashes among the facts, or zero. It releases nothing.
    pub fn values_of(
        &self,
        facts: impl Iterator<Item = &'a Run>,
        sorted: &[u64],
    ) -> Result<Vec<u64>> {
        let layout = self.layout;
        let mut reader = Reader::open(self.store, layout, facts, &self.shard, self.buffer_bytes)?;
        let mut values = Vec::with_capacity(sorted.len());
        for hashes in sorted.chunk_by(|&a, &b| layout.split(a).0 == layout.split(b).0) {
            let (bucket, _) = layout.split(hashes[0]);
            let first = values.len();
            values.resize(first + hashes.len(), 0);
            reader.read::<u64>(self.kernel, bucket, |records| {
                for record in records {
                    if let Ok(place) = hashes.binary_search(&layout.join(bucket, record.remainder))
                    {
                        values[first + place] = record.value;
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
        self.join::<V>(
            facts,
            questions,
            #[inline(always)]
            |table, records| {
                for record in table.keep_likely(records).iter() {
                    let product =
                        record.value.into().checked_mul(table.get(record.remainder).into());
                    total = product
                        .and_then(|product| product.checked_add(total))
                        .ok_or(CountError::Overflow)?;
                }
                Ok(())
            },
        )?;
        Ok(total)
    }

    /// Passes on the questions, a few at a time, with a table of the facts that they could match.
    fn join<V: Value>(
        &self,
        facts: impl Iterator<Item = &'a Run>,
        questions: impl Iterator<Item = &'a Run>,
        mut take: impl FnMut(&DedupTable<V>, &mut [Record<V>]) -> Result<()>,
    ) -> Result<()> {
        let read_ahead = self.buffer_bytes / 2;
        let mut facts = Reader::open(self.store, self.layout, facts, &self.shard, read_ahead)?;
        let mut questions =
            Reader::open(self.store, self.layout, questions, &self.shard, read_ahead)?;
        let mut table = DedupTable::<V>::new(self.buffer_bytes, self.kernel);
        for bucket in self.shard.clone() {
            check_stop(self.stop)?;
            for_each_part(|part| {
                if !table.load(&mut facts, bucket, part)? {
                    return Ok(false);
                }
                questions.read::<V>(self.kernel, bucket, |records| {
                    self.kernel
                        .run(
                            #[inline(always)]
                            || take(&table, part.select(records)),
                        )
                        .map(|()| true)
                })
            })?;
            questions.release(bucket);
        }
        Ok(())
    }
}
