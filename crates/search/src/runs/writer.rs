//! Sorts records by output and by bucket, and writes a run for each output. The caller numbers the
//! outputs, and knows what kind of record each one holds.
//!
//! Each bucket of each output is a *stream*: a chain of small chunks in the arena. When the arena is
//! full, or the task ends, the chains are copied out in order.

use hiptrix_core::{Kernel, in_fours, prefetch};
use hiptrix_exec::store::Store;
use hiptrix_exec::{Result, Workspace};

use super::codec::{Codec, REACH};
use super::format::{Checksums, HEADER_BYTES, Segment, header};
use super::layout::MAX_BUCKETS;
use super::{BucketLayout, Record, Run, Value};

/// The records whose cache misses overlap.
const GROUP: usize = 64;
const CHUNK: usize = 1024;
/// A record may start no later than this in its chunk, so a cursor never enters the next.
const LAST_START: usize = CHUNK - REACH - 1;
/// The cursor of a stream with no chunk. It looks like that of a full one.
const NO_CHUNK: u32 = u32::MAX;
// An empty arena must have a chunk for each record of a group.
const _: () = assert!(GROUP * CHUNK <= Workspace::MIN_ARENA);

pub(crate) struct Writer<'a> {
    store: &'a dyn Store,
    prefix: &'a str,
    layout: BucketLayout,
    kernel: Kernel,
    value_bits: u32,
    arena: &'a mut [u8],
    /// Each stream's cursor says where its next record goes.
    cursors: Vec<u32>,
    /// Each chunk in use keeps here the cursor that its stream had before it.
    earlier: Vec<u32>,
    written: Vec<(usize, Run)>,
}

impl<'a> Writer<'a> {
    pub fn new(
        store: &'a dyn Store,
        prefix: &'a str,
        arena: &'a mut [u8],
        layout: BucketLayout,
        kernel: Kernel,
        outputs: usize,
    ) -> Self {
        let cursors = vec![NO_CHUNK; outputs * MAX_BUCKETS];
        let earlier = Vec::new();
        let written = Vec::new();
        Self { store, prefix, layout, kernel, value_bits: 0, arena, cursors, earlier, written }
    }

    /// Must be called before adding a value of this many bits.
    pub fn allow_values_of(&mut self, bits: u32) -> Result<()> {
        if bits > self.value_bits {
            let old = Codec::new(self.layout, self.value_bits);
            let new = Codec::new(self.layout, bits);
            if (old.width, old.packed) != (new.width, new.packed) {
                self.flush()?;
            }
            self.value_bits = bits;
        }
        Ok(())
    }

    /// The same, for all of these values.
    pub fn allow<V: Value>(&mut self, values: &[V]) -> Result<()> {
        self.allow_values_of(values.iter().fold(V::default(), |all, &value| all | value).bits())
    }

    /// Adds records, each given as its output, hash and value.
    pub fn add<V: Value>(
        &mut self,
        mut records: impl Iterator<Item = (usize, u64, V)>,
    ) -> Result<()> {
        let layout = self.layout;
        let kernel = self.kernel;
        let codec = Codec::new(self.layout, self.value_bits);
        let mut group = [(0, Record::<V>::default()); GROUP];
        loop {
            let count;
            (records, count) = kernel.run(
                #[inline(always)]
                || assign_streams(layout, records, &mut group),
            );
            // At worst, each record needs a chunk.
            if (self.earlier.len() + count) * CHUNK > self.arena.len() {
                self.flush()?;
            }
            kernel.run(
                #[inline(always)]
                || match codec.packed {
                    true => self.scatter::<V, true>(codec, &group[..count]),
                    false => self.scatter::<V, false>(codec, &group[..count]),
                },
            );
            if count < GROUP {
                return Ok(());
            }
        }
    }

    /// Appends each record to its stream: all the places first, and the bytes after.
    #[inline(always)]
    fn scatter<V: Value, const PACKED: bool>(
        &mut self,
        codec: Codec,
        group: &[(usize, Record<V>)],
    ) {
        let arena = &mut *self.arena;
        let cursors = &mut self.cursors[..];
        let mut places = [0; GROUP];
        assert!(group.len() <= GROUP);
        in_fours(
            group.len(),
            #[inline(always)]
            |n| group[n].0,
            #[inline(always)]
            |n, stream| {
                let cursor = &mut cursors[stream];
                let mut at = *cursor as usize;
                if at % CHUNK > LAST_START {
                    at = start_chunk(&mut self.earlier, *cursor, arena);
                }
                *cursor = (at + codec.width) as u32;
                // The hardware cannot follow a thousand streams.
                prefetch::<true, _>(arena, at + 16);
                places[n] = at as u32;
            },
        );
        in_fours(
            group.len(),
            #[inline(always)]
            |n| places[n] as usize,
            #[inline(always)]
            |n, at| {
                let bytes = (&mut arena[at..at + REACH]).try_into().expect("REACH bytes");
                codec.encode::<V, PACKED>(group[n].1, bytes);
            },
        );
    }

    /// Writes what is left, and returns each run with its output.
    pub fn finish(mut self) -> Result<Vec<(usize, Run)>> {
        self.flush()?;
        Ok(self.written)
    }

    fn flush(&mut self) -> Result<()> {
        if self.earlier.is_empty() {
            return Ok(());
        }
        for (output, cursors) in self.cursors.chunks(MAX_BUCKETS).enumerate() {
            let used = |&cursor: &u32| cursor != NO_CHUNK;
            if let Some((first, last)) =
                cursors.iter().position(used).zip(cursors.iter().rposition(used))
            {
                let run = self.write_run(first, &cursors[first..=last])?;
                self.written.push((output, run));
            }
        }
        self.cursors.fill(NO_CHUNK);
        self.earlier.clear();
        Ok(())
    }

    fn write_run(&self, first_bucket: usize, cursors: &[u32]) -> Result<Run> {
        let name = format!("{}-{}", self.prefix, self.written.len());
        let checksums = Checksums::new(self.layout, &name, self.value_bits);
        let mut upload = self.store.create(&name)?;
        upload.write(&header(self.layout))?;
        let mut offset = HEADER_BYTES;
        let mut segment = Vec::new();
        let mut index = Vec::new();
        let buckets = first_bucket..first_bucket + cursors.len();
        for (bucket, &cursor) in buckets.clone().zip(cursors) {
            segment.clear();
            self.copy_stream(cursor, &mut segment);
            upload.write(&segment)?;
            let bytes = offset..offset + segment.len() as u64;
            offset = bytes.end;
            index.extend(Segment { bytes, checksum: checksums.of(bucket, &segment) }.entry());
        }
        upload.write(&index)?;
        upload.finish()?;
        let records =
            (offset - HEADER_BYTES) / Codec::new(self.layout, self.value_bits).width as u64;
        Ok(Run { name, buckets, records, value_bits: self.value_bits, index_offset: offset })
    }

    fn copy_stream(&self, mut cursor: u32, segment: &mut Vec<u8>) {
        while cursor != NO_CHUNK {
            let chunk = cursor as usize / CHUNK;
            let bytes = &self.arena[chunk * CHUNK..cursor as usize];
            cursor = self.earlier[chunk];
            for line in (0..CHUNK).step_by(64) {
                prefetch::<true, _>(self.arena, cursor as usize / CHUNK * CHUNK + line);
            }
            segment.extend_from_slice(bytes);
        }
    }
}

/// Takes records until `group` is full, and returns the rest with the number taken. Passing them
/// by value keeps them in registers.
#[inline(always)]
fn assign_streams<V, I: Iterator<Item = (usize, u64, V)>>(
    layout: BucketLayout,
    mut records: I,
    group: &mut [(usize, Record<V>); GROUP],
) -> (I, usize) {
    for (taken, entry) in group.iter_mut().enumerate() {
        let Some((output, hash, value)) = records.next() else { return (records, taken) };
        let (bucket, remainder) = layout.split(hash);
        *entry = (output * MAX_BUCKETS + bucket, Record { remainder, value });
    }
    (records, GROUP)
}

#[cold]
fn start_chunk(earlier: &mut Vec<u32>, cursor: u32, arena: &[u8]) -> usize {
    let start = earlier.len() * CHUNK;
    earlier.push(cursor);
    prefetch::<false, _>(arena, start + 2 * CHUNK);
    start
}
