//! Reads one shard of many runs, a bucket at a time, verifying every byte.

use std::ops::Range;

use hiptrix_core::Kernel;
use hiptrix_exec::store::Store;
use hiptrix_exec::{Error, Result};

use super::codec::{Codec, REACH};
use super::format::{Checksums, Segment};
use super::{BucketLayout, Record, Run, Value};

/// Records decoded at once: they stay in L1 until they are used.
pub(super) const BATCH: usize = 512;

pub(crate) struct Reader<'a> {
    store: &'a dyn Store,
    sources: Vec<OpenRun<'a>>,
    /// How much of each run may be held for the buckets to come.
    read_ahead: u64,
    /// A segment too large to read ahead goes through this window.
    shared: Window,
}

struct OpenRun<'a> {
    run: &'a Run,
    codec: Codec,
    checksums: Checksums,
    first_bucket: usize,
    segments: Vec<Segment>,
    window: Window,
}

#[derive(Default)]
struct Window {
    range: Range<u64>,
    bytes: Vec<u8>,
}

impl Window {
    fn load(&mut self, store: &dyn Store, run: &Run, range: Range<u64>) -> Result<()> {
        let length = (range.end - range.start) as usize;
        if self.bytes.len() < length + REACH {
            self.bytes = vec![0; length + length / 8 + REACH];
        }
        store.read(&run.name, range.start, &mut self.bytes[..length])?;
        self.range = range;
        Ok(())
    }
}

impl OpenRun<'_> {
    fn segment(&self, bucket: usize) -> Option<&Segment> {
        self.segments.get(bucket.checked_sub(self.first_bucket)?)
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
        let mut sources = Vec::new();
        for run in runs {
            let buckets = run.buckets.start.max(shard.start)..run.buckets.end.min(shard.end);
            if !buckets.is_empty() {
                sources.push(OpenRun {
                    run,
                    codec: Codec::new(layout, run.value_bits),
                    checksums: Checksums::new(layout, &run.name, run.value_bits),
                    first_bucket: buckets.start,
                    segments: run.segments(store, buckets)?,
                    window: Window::default(),
                });
            }
        }
        let read_ahead = store.efficient_read().min(memory / sources.len().max(1)) as u64;
        Ok(Self { store, sources, read_ahead, shared: Window::default() })
    }

    /// The records that each run has in `bucket`.
    pub fn sizes(&self, bucket: usize) -> impl Iterator<Item = usize> {
        self.sources.iter().filter_map(move |source| {
            let bytes = &source.segment(bucket)?.bytes;
            Some((bytes.end - bytes.start) as usize / source.codec.width)
        })
    }

    /// Passes the records of `bucket` to `visit` in batches, for as long as it returns true.
    #[inline(always)]
    pub fn read<V: Value>(
        &mut self,
        kernel: Kernel,
        bucket: usize,
        mut visit: impl FnMut(&mut [Record<V>]) -> Result<bool>,
    ) -> Result<bool> {
        let mut batch = [Record::default(); BATCH];
        for source in 0..self.sources.len() {
            let codec = self.sources[source].codec;
            let (bytes, records) = self.verified_segment(source, bucket)?;
            for first in (0..records).step_by(BATCH) {
                let batch = &mut batch[..BATCH.min(records - first)];
                let bytes = &bytes[first * codec.width..];
                let decoded = &mut *batch;
                kernel.run(
                    #[inline(always)]
                    move || codec.decode(bytes, decoded),
                );
                if !visit(batch)? {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }

    /// Tells the store that no task of this job will read `bucket` again.
    pub fn release(&self, bucket: usize) {
        for source in &self.sources {
            if let Some(segment) =
                source.segment(bucket).filter(|segment| !segment.bytes.is_empty())
            {
                self.store.release(&source.run.name, segment.bytes.clone());
            }
        }
    }

    /// The segment's bytes followed by padding, and the number of its records.
    fn verified_segment(&mut self, source: usize, bucket: usize) -> Result<(&[u8], usize)> {
        let source = &mut self.sources[source];
        let Some(Segment { bytes: range, checksum }) = source.segment(bucket) else {
            return Ok((&[], 0));
        };
        let range = range.clone();
        let checksum = *checksum;
        let length = range.end - range.start;
        let bytes = if length == 0 {
            &[]
        } else if length > self.read_ahead {
            self.shared.load(self.store, source.run, range)?;
            &self.shared.bytes[..]
        } else {
            let window = &mut source.window;
            if range.start < window.range.start || range.end > window.range.end {
                let ends = source.segments[bucket - source.first_bucket..]
                    .iter()
                    .map(|next| next.bytes.end);
                let end = ends.take_while(|end| end - range.start <= self.read_ahead).last();
                window.load(self.store, source.run, range.start..end.unwrap_or(range.end))?;
            }
            &window.bytes[(range.start - window.range.start) as usize..]
        };
        if source.checksums.of(bucket, &bytes[..length as usize]) != checksum {
            return Err(Error::damaged(&source.run.name, "its checksum does not match"));
        }
        Ok((bytes, length as usize / source.codec.width))
    }
}
