//! Reads the records of one shard of many runs, a bucket at a time, from the shelf or the store.
//!
//! The reader has a layout of its own. A run may have finer buckets than that, but none coarser.

use std::ops::Range;

use hiptrix_core::Kernel;
use hiptrix_exec::store::{ShelvedObject, ShelvedPart, Store};
use hiptrix_exec::{Context, Page, Pool, Result, prefetch};

use super::codec::Codec;
use super::{Batch, BucketLayout, Run, Segments, Span, Value, WithChance, Writer};

pub(crate) struct Reader<'a> {
    pub layout: BucketLayout,
    shelved: Vec<Shelved>,
    /// There is one for each stored run.
    codecs: Vec<Codec>,
    origin: Origin<'a>,
}

enum Origin<'a> {
    Store(&'a dyn Store, Segments<'a>),
    /// The records are one bucket of another reader, split in pages of the task's own.
    Split(&'a Pool),
}

struct Shelved {
    object: ShelvedObject,
    first_bucket: usize,
    codec: Codec,
}

impl Shelved {
    /// Gives its parts of one of a reader's buckets, each with its own bucket.
    fn parts(
        &self,
        layout: BucketLayout,
        bucket: usize,
    ) -> impl Iterator<Item = (usize, &ShelvedPart)> {
        let finer = layout.remainder_bits - self.codec.remainder_bits;
        let first = (bucket << finer).max(self.first_bucket);
        let parts = self.object.get(first - self.first_bucket..).unwrap_or_default();
        (first..(bucket + 1) << finer).zip(parts)
    }
}

impl<'a> Reader<'a> {
    /// Every run must overlap the shard.
    pub fn open(
        store: &'a dyn Store,
        layout: BucketLayout,
        runs: impl IntoIterator<Item = &'a Run>,
        shard: &Span,
        memory: usize,
    ) -> Result<Self> {
        let (mut shelved, mut stored, mut codecs) = (Vec::new(), Vec::new(), Vec::new());
        for run in runs {
            let codec = Codec::of(layout, run);
            if let Some(object) = store.shelf().and_then(|shelf| shelf.get(&run.name)) {
                shelved.push(Shelved { object, first_bucket: run.buckets.start, codec });
            } else {
                stored.push((run, layout.remainder_bits - codec.remainder_bits));
                codecs.push(codec);
            }
        }
        let stored = Segments::open(store, layout.job, &stored, &layout.buckets_in(shard), memory)?;
        Ok(Self { layout, shelved, codecs, origin: Origin::Store(store, stored) })
    }

    /// Gives each run's codec, and its number of records in `bucket`.
    fn records_by_run(&self, bucket: usize) -> impl Iterator<Item = (Codec, usize)> {
        let used = |(_, part): (_, &ShelvedPart)| part.lock().iter().map(Page::used).sum::<usize>();
        let shelved = self.shelved.iter();
        let shelved =
            shelved.map(move |run| (run.codec, run.parts(self.layout, bucket).map(used).sum()));
        let stored = self.codecs.iter().enumerate().filter_map(move |(source, &codec)| {
            let Origin::Store(_, stored) = &self.origin else { return None };
            let buckets = stored.buckets_in(source, bucket);
            Some((codec, buckets.map(|own| stored.length(source, own)).sum::<usize>()))
        });
        shelved.chain(stored).map(|(codec, bytes)| (codec, bytes / codec.width))
    }

    pub fn records_in(&self, bucket: usize) -> usize {
        self.records_by_run(bucket).map(|(_, records)| records).sum()
    }

    /// Says whether all the values in `bucket` together are sure to fit in 64 bits.
    pub fn sums_fit_in_64_bits(&self, bucket: usize) -> bool {
        let bound =
            |(codec, records): (Codec, usize)| (records as u128) << codec.value_bits.min(64);
        self.records_by_run(bucket).map(bound).sum::<u128>() <= u64::MAX.into()
    }

    /// Gives a codec that can hold any of the records.
    fn widest_codec(&self, layout: BucketLayout) -> Codec {
        let codecs = self.shelved.iter().map(|run| &run.codec).chain(&self.codecs);
        let value_bits = codecs.clone().map(|codec| codec.value_bits).max().unwrap_or(0);
        Codec::new(layout, value_bits, codecs.map(|codec| codec.chances).max().unwrap_or_default())
    }

    /// Passes the records of `bucket` to `visit` in batches, for as long as it returns true.
    pub fn read<V: Value>(
        &mut self,
        kernel: Kernel,
        bucket: usize,
        mut visit: impl FnMut(&mut Batch<V>) -> Result<bool>,
    ) -> Result<bool> {
        let layout = self.layout;
        let mut batch = Batch::new();
        let mut pass_on =
            |codec: Codec, own: usize, bytes: &[u8], length: usize, next: &[u8]| -> Result<bool> {
                let high_bits = layout.split((own as u64) << codec.remainder_bits).1;
                let records = length / codec.width;
                let mut decoded = 0;
                while decoded < records {
                    let count = batch.room().min(records - decoded);
                    let start = decoded * codec.width;
                    // A few lines at a time arrive while the table works, where a whole page would stall it.
                    let end = next.len().min(start + count * codec.width);
                    (start..end).step_by(64).for_each(|at| prefetch(&next[at]));
                    codec.decode(kernel, &bytes[start..], count, high_bits, &mut batch);
                    decoded += count;
                    if batch.room() == 0 {
                        if !visit(&mut batch)? {
                            return Ok(false);
                        }
                        batch.len = 0;
                    }
                }
                Ok(true)
            };
        let parts = Vec::from_iter(self.shelved.iter().flat_map(|run| {
            run.parts(layout, bucket).map(|(own, part)| (run.codec, own, part.lock()))
        }));
        let pages = parts
            .iter()
            .flat_map(|(codec, own, part)| part.iter().map(move |page| (*codec, *own, page)));
        let mut pages = pages.peekable();
        while let Some((codec, own, page)) = pages.next() {
            let next = pages.peek().map_or(&[][..], |(_, _, next)| &next.bytes()[..next.used()]);
            if !pass_on(codec, own, page.bytes(), page.used(), next)? {
                return Ok(false);
            }
        }
        if let Origin::Store(_, stored) = &mut self.origin {
            for (source, &codec) in self.codecs.iter().enumerate() {
                for own in stored.buckets_in(source, bucket) {
                    let length = stored.length(source, own);
                    if !pass_on(codec, own, stored.get(source, own)?, length, &[])? {
                        return Ok(false);
                    }
                }
            }
        }
        visit(&mut batch)
    }

    /// Adds the records of `bucket` to the first output of a writer, as they are.
    pub fn copy(&mut self, kernel: Kernel, bucket: usize, writer: &mut Writer) -> Result<()> {
        let Codec { value_bits, chances, .. } = self.widest_codec(self.layout);
        writer.widen(value_bits, chances)?;
        let high_bits = self.layout.join(bucket, 0);
        let copied = if !chances.is_none() {
            self.read::<WithChance<u128>>(kernel, bucket, |all| writer.add_batch(high_bits, all))
        } else if value_bits <= u64::BITS {
            self.read::<u64>(kernel, bucket, |batch| writer.add_batch(high_bits, batch))
        } else {
            self.read::<u128>(kernel, bucket, |batch| writer.add_batch(high_bits, batch))
        };
        copied.map(drop)
    }

    /// The most pages that [`Self::split`] would take.
    pub fn pages_to_split(&self, bucket: usize, fine: BucketLayout) -> usize {
        let codec = self.widest_codec(fine);
        let records_in_a_page = (Page::SIZE - codec.reach()) / codec.width;
        self.records_in(bucket) / records_in_a_page
            + self.parts_of(bucket, fine).len()
            + Writer::LOAN
    }

    /// Gives the buckets of a finer layout that make up one of this reader's.
    pub fn parts_of(&self, bucket: usize, fine: BucketLayout) -> Range<usize> {
        fine.buckets_in(&self.layout.span_of_buckets(bucket..bucket + 1))
    }

    /// Sorts a bucket's records into those of a finer layout, in memory, and gives a reader of them.
    pub fn split(
        &mut self,
        kernel: Kernel,
        bucket: usize,
        fine: BucketLayout,
        context: &'a Context,
    ) -> Result<Self> {
        let buckets = self.parts_of(bucket, fine);
        let first_bucket = buckets.start;
        let mut writer = Writer::new(context, fine, kernel, buckets, 1, usize::MAX);
        self.copy(kernel, bucket, &mut writer)?;
        let (codec, object) = writer.into_pages();
        let shelved = vec![Shelved { object, first_bucket, codec }];
        let origin = Origin::Split(&context.workspace.pool);
        Ok(Self { layout: fine, shelved, codecs: Vec::new(), origin })
    }

    /// Says that no task of this job will read `bucket` again, or any before it.
    pub fn release(&mut self, bucket: usize) {
        let parts = self.shelved.iter().flat_map(|run| run.parts(self.layout, bucket));
        let pages = parts.flat_map(|(_, part)| std::mem::take(&mut *part.lock()));
        match &mut self.origin {
            Origin::Split(pool) => pool.take_back(pages),
            Origin::Store(store, stored) => {
                store.shelf().inspect(|shelf| shelf.release(pages.collect()));
                stored.release(bucket);
            }
        }
    }
}

/// The pool must get all its pages back, even from a task that fails.
impl Drop for Reader<'_> {
    fn drop(&mut self) {
        if let Origin::Split(pool) = self.origin {
            let parts = self.shelved.iter().flat_map(|run| run.object.iter());
            pool.take_back(parts.flat_map(|part| std::mem::take(&mut *part.lock())));
        }
    }
}
