//! Reads the records of one shard of many runs, a bucket at a time, from the shelf or the store.

use std::ops::Range;

use hiptrix_core::Kernel;
use hiptrix_exec::store::{ShelvedObject, ShelvedPart, Store};
use hiptrix_exec::{Result, prefetch};

use super::codec::Codec;
use super::{Batch, BucketLayout, Run, Segments, Value};

pub(crate) struct Reader<'a> {
    store: &'a dyn Store,
    shelved: Vec<Shelved>,
    stored: Segments<'a>,
    /// There is one for each stored run.
    codecs: Vec<Codec>,
}

struct Shelved {
    object: ShelvedObject,
    first_bucket: usize,
    codec: Codec,
}

impl Shelved {
    fn part(&self, bucket: usize) -> Option<&ShelvedPart> {
        self.object.get(bucket.checked_sub(self.first_bucket)?)
    }
}

impl<'a> Reader<'a> {
    pub fn open(
        store: &'a dyn Store,
        layout: BucketLayout,
        runs: impl IntoIterator<Item = &'a Run>,
        shard: &Range<usize>,
        memory: usize,
    ) -> Result<Self> {
        let (mut shelved, mut stored, mut codecs) = (Vec::new(), Vec::new(), Vec::new());
        for run in runs.into_iter().filter(|run| run.overlaps(shard)) {
            let codec = Codec::new(layout, run.value_bits);
            if let Some(object) = store.shelf().and_then(|shelf| shelf.get(&run.name)) {
                shelved.push(Shelved { object, first_bucket: run.buckets.start, codec });
            } else {
                stored.push(run);
                codecs.push(codec);
            }
        }
        let stored = Segments::open(store, layout.job, &stored, shard, memory)?;
        Ok(Self { store, shelved, stored, codecs })
    }

    pub fn records_in(&self, bucket: usize) -> usize {
        let shelved = self.shelved.iter().filter_map(|run| {
            let bytes: usize = run.part(bucket)?.lock().iter().map(|page| page.used()).sum();
            Some(bytes / run.codec.width)
        });
        let stored = self.codecs.iter().enumerate();
        shelved.chain(stored.map(|(n, codec)| self.stored.length(n, bucket) / codec.width)).sum()
    }

    /// Passes the records of `bucket` to `visit` in batches, for as long as it returns true.
    pub fn read<V: Value>(
        &mut self,
        kernel: Kernel,
        bucket: usize,
        mut visit: impl FnMut(&mut Batch<V>) -> Result<bool>,
    ) -> Result<bool> {
        let mut batch = Batch::new();
        let mut pass_on =
            |codec: Codec, bytes: &[u8], length: usize, next: &[u8]| -> Result<bool> {
                let records = length / codec.width;
                let mut decoded = 0;
                while decoded < records {
                    let count = batch.room().min(records - decoded);
                    let start = decoded * codec.width;
                    // A few lines at a time arrive while the table works, where a whole page would stall it.
                    let end = next.len().min(start + count * codec.width);
                    (start..end).step_by(64).for_each(|at| prefetch(&next[at]));
                    codec.decode(kernel, &bytes[start..], count, &mut batch);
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
        let parts =
            self.shelved.iter().filter_map(|run| Some((run.part(bucket)?.lock(), run.codec)));
        let parts = Vec::from_iter(parts);
        let pages = parts.iter().flat_map(|(part, codec)| part.iter().map(|page| (*codec, page)));
        let mut pages = pages.peekable();
        while let Some((codec, page)) = pages.next() {
            let next = pages.peek().map_or(&[][..], |(_, next)| &next.bytes()[..next.used()]);
            if !pass_on(codec, page.bytes(), page.used(), next)? {
                return Ok(false);
            }
        }
        for (source, &codec) in self.codecs.iter().enumerate() {
            let length = self.stored.length(source, bucket);
            if !pass_on(codec, self.stored.get(source, bucket)?, length, &[])? {
                return Ok(false);
            }
        }
        visit(&mut batch)
    }

    /// Tells the store that no task of this job will read `bucket` again, or any before it.
    pub fn release(&self, bucket: usize) {
        if let Some(shelf) = self.store.shelf() {
            let parts = self.shelved.iter().filter_map(|run| run.part(bucket));
            shelf.release(parts.flat_map(|part| std::mem::take(&mut *part.lock())).collect());
        }
        self.stored.release(bucket);
    }
}
