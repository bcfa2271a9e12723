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
//!
//! In format 1, the length of the keys decides the number of buckets. In format 2, the run's
//! description gives it. The slabs of a dense count have no need of that, and are in format 1.
//! The description also says how the records hold any chances.

use std::ops::Range;

use hiptrix_exec::store::{Sending, Store, Upload};
use hiptrix_exec::{Error, Result};
use serde::{Deserialize, Serialize};
use twox_hash::XxHash3_64;

use super::Chances;

/// The latest version of the data in a store: the keys, their hash and the runs.
pub const STORE_FORMAT: u32 = 2;
pub(super) const HEADER_BYTES: u64 = 20;
const ENTRY_BYTES: usize = 24;
/// So much is worth a write, and stays in cache until then.
const WRITE_BYTES: usize = 128 << 10;

/// All that a reader needs to know about a run.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Run {
    pub name: String,
    pub buckets: Range<usize>,
    pub records: u64,
    pub value_bits: u32,
    pub index_offset: u64,
    /// The top bits of a hash that choose its bucket. It is `None` in format 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub bucket_bits: Option<u32>,
    /// Its records came from a table, so no two have one key.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_merged: bool,
    #[serde(default, skip_serializing_if = "Chances::is_none")]
    pub chances: Chances,
}

#[derive(Clone)]
pub(super) struct Segment {
    pub bytes: Range<u64>,
    pub checksum: u64,
}

/// Checksums for the segments of one run.
#[derive(Clone, Copy)]
pub(super) struct Checksums(u64);

impl Checksums {
    pub fn new(job: u64, run: &Run) -> Self {
        let mut description = format!("{} {job} {} {}", run.format(), run.name, run.value_bits);
        description.extend(run.bucket_bits.map(|bits| format!(" {bits}")));
        description.extend((!run.chances.is_none()).then(|| format!(" +{}", run.chances.bytes())));
        Self(XxHash3_64::oneshot(description.as_bytes()))
    }

    pub fn of(self, bucket: usize, segment: &[u8]) -> u64 {
        XxHash3_64::oneshot(segment)
            ^ XxHash3_64::oneshot_with_seed(self.0, &(bucket as u64).to_le_bytes())
    }
}

impl Run {
    /// Describes a run with no segment yet. The bytes of its segments must be added to `index_offset`.
    pub(crate) fn new(name: String, buckets: Range<usize>, records: u64, value_bits: u32) -> Self {
        let (bucket_bits, is_merged, chances) = (None, false, Chances::None);
        let index_offset = HEADER_BYTES;
        Self { name, buckets, records, value_bits, index_offset, bucket_bits, is_merged, chances }
    }

    fn format(&self) -> u32 {
        if self.bucket_bits.is_some() { STORE_FORMAT } else { 1 }
    }

    /// The size of its object.
    pub(crate) fn bytes(&self) -> u64 {
        self.index_offset + (self.buckets.len() * ENTRY_BYTES) as u64
    }

    /// Asks for the index entries of those of some buckets that the run has. The result waits for them.
    pub(super) fn request_index<'a>(
        &'a self,
        store: &'a dyn Store,
        shard: &Range<usize>,
    ) -> impl FnOnce() -> Result<Vec<Segment>> + use<'a> {
        let offset = |bucket: usize| {
            let entries = bucket.clamp(self.buckets.start, self.buckets.end) - self.buckets.start;
            self.index_offset + (entries * ENTRY_BYTES) as u64
        };
        let bytes = offset(shard.start)..offset(shard.end);
        let mut request = store.request(&self.name, bytes.clone());
        move || {
            let mut index = vec![0; (bytes.end - bytes.start) as usize];
            request(0, &mut index)?;
            self.segments_in(&index)
        }
    }

    fn segments_in(&self, index: &[u8]) -> Result<Vec<Segment>> {
        let mut segments: Vec<Segment> = Vec::with_capacity(index.len() / ENTRY_BYTES);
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

/// A run on its way into a store. It takes the segment of each of its buckets in turn.
pub(crate) struct RunUpload<'a> {
    /// The caller appends a segment here, and then ends it.
    pub bytes: Vec<u8>,
    /// Where in `bytes` that segment begins.
    start: usize,
    /// Where in the run it begins.
    offset: u64,
    bucket: usize,
    index: Vec<u8>,
    checksums: Checksums,
    upload: Box<dyn Upload + 'a>,
}

impl<'a> RunUpload<'a> {
    pub fn begin(store: &'a dyn Store, job: u64, run: &Run) -> Result<Self> {
        let header = [&b"HIPTRUN\0"[..], &run.format().to_le_bytes(), &job.to_le_bytes()].concat();
        Ok(Self {
            start: header.len(),
            bytes: header,
            offset: HEADER_BYTES,
            bucket: run.buckets.start,
            index: Vec::new(),
            checksums: Checksums::new(job, run),
            upload: store.create(&run.name)?,
        })
    }

    /// Returns the segment's length.
    pub fn end_segment(&mut self) -> Result<u64> {
        let segment = &self.bytes[self.start..];
        let length = segment.len() as u64;
        let entry = [self.offset, length, self.checksums.of(self.bucket, segment)];
        self.index.extend(entry.into_iter().flat_map(u64::to_le_bytes));
        self.bucket += 1;
        self.offset += length;
        if self.bytes.len() >= WRITE_BYTES {
            self.upload.write(&self.bytes)?;
            self.bytes.clear();
        }
        self.start = self.bytes.len();
        Ok(length)
    }

    pub fn send(mut self) -> Result<Sending> {
        self.bytes.extend(self.index);
        self.upload.write(&self.bytes)?;
        self.upload.send()
    }
}
