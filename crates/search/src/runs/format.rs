//! The stored form of a run. All numbers are little-endian.
//!
//! ```text
//! header    "HIPTRUN\0", the format (u32), the job's id (u64)
//! segments  the records of each bucket, in bucket order
//! index     per bucket: its segment's offset, length and checksum (3 × u64)
//! ```
//!
//! A segment's checksum is seeded with the job, the run's description and the bucket. So a reader
//! of a few buckets needs no other part of the file to know that it has the right bytes.

use std::ops::Range;

use hiptrix_exec::store::Store;
use hiptrix_exec::{Error, Result, STORE_FORMAT};
use serde::{Deserialize, Serialize};
use twox_hash::XxHash3_64;

use super::BucketLayout;

pub(super) const HEADER_BYTES: u64 = 20;
const ENTRY_BYTES: usize = 24;

/// All that a reader needs to know about a run.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Run {
    pub name: String,
    pub buckets: Range<usize>,
    pub records: u64,
    pub value_bits: u32,
    pub index_offset: u64,
}

pub(super) struct Segment {
    pub bytes: Range<u64>,
    pub checksum: u64,
}

pub(super) fn header(layout: BucketLayout) -> Vec<u8> {
    [&b"HIPTRUN\0"[..], &STORE_FORMAT.to_le_bytes(), &layout.job.to_le_bytes()].concat()
}

impl Segment {
    pub fn entry(&self) -> impl Iterator<Item = u8> + use<> {
        let length = self.bytes.end - self.bytes.start;
        [self.bytes.start, length, self.checksum].into_iter().flat_map(u64::to_le_bytes)
    }
}

/// Checksums for the segments of one run.
#[derive(Clone, Copy)]
pub(super) struct Checksums(u64);

impl Checksums {
    pub fn new(layout: BucketLayout, name: &str, value_bits: u32) -> Self {
        let description = format!("{STORE_FORMAT} {} {name} {value_bits}", layout.job);
        Self(XxHash3_64::oneshot(description.as_bytes()))
    }

    pub fn of(self, bucket: usize, segment: &[u8]) -> u64 {
        XxHash3_64::oneshot(segment)
            ^ XxHash3_64::oneshot_with_seed(self.0, &(bucket as u64).to_le_bytes())
    }
}

impl Run {
    /// The index entries of `buckets`, which lie within the run's own.
    pub(super) fn segments(
        &self,
        store: &dyn Store,
        buckets: Range<usize>,
    ) -> Result<Vec<Segment>> {
        let mut index = vec![0; buckets.len() * ENTRY_BYTES];
        let skipped = (buckets.start - self.buckets.start) * ENTRY_BYTES;
        store.read(&self.name, self.index_offset + skipped as u64, &mut index)?;
        let mut segments: Vec<Segment> = Vec::with_capacity(buckets.len());
        for entry in index.as_chunks::<8>().0.as_chunks::<3>().0 {
            let [start, length, checksum] = entry.map(u64::from_le_bytes);
            let follows = segments.last().is_none_or(|previous| previous.bytes.end == start);
            match start.checked_add(length) {
                Some(end) if follows && end <= self.index_offset => {
                    segments.push(Segment { bytes: start..end, checksum });
                }
                _ => return Err(Error::damaged(&self.name, "its index is inconsistent")),
            }
        }
        Ok(segments)
    }
}

impl Run {
    pub(crate) fn overlaps(&self, shard: &Range<usize>) -> bool {
        self.buckets.start < shard.end && shard.start < self.buckets.end
    }
}
