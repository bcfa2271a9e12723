//! Sorts records into piles and buckets, and writes a run per pile.
//!
//! Each bucket of each pile is a *stream*: a chain of small chunks in the arena. When the arena is
//! full, or the task ends, the chains are copied out in order.

use hiptrix_games::{Kernel, prefetch};

use super::codec::{Codec, REACH};
use super::format::{Checksums, HEADER_BYTES, Segment, header};
use super::layout::MAX_BUCKETS;
use super::table::GROUP;
use super::{Layout, Record, Run, Value};
use crate::Result;
use crate::store::Store;

const CHUNK: usize = 1024;
/// A record may start no later than this in its chunk, so a cursor never enters the next.
const LAST_START: usize = CHUNK - REACH - 1;
/// The cursor of a stream with no chunk. It looks like that of a full one.
const NO_CHUNK: u32 = u32::MAX;
pub(crate) const MIN_ARENA: usize = 16 * CHUNK;

pub(crate) struct Writer<'a> {
    store: &'a dyn Store,
    prefix: &'a str,
    layout: Layout,
    kernel: Kernel,
    value_bits: u32,
    arena: &'a mut [u8],
    /// By stream: where its next record goes.
    cursors: Vec<u32>,
    /// By chunk in use: the cursor that its stream had before it.
    earlier: Vec<u32>,
    written: Vec<(usize, Run)>,
}

impl<'a> Writer<'a> {
    pub fn new(
        store: &'a dyn Store,
        prefix: &'a str,
        arena: &'a mut [u8],
        layout: Layout,
        kernel: Kernel,
        piles: usize,
    ) -> Self {
        let cursors = vec![NO_CHUNK; piles * MAX_BUCKETS];
        let (earlier, written) = (Vec::new(), Vec::new());
        Self { store, prefix, layout, kernel, value_bits: 0, arena, cursors, earlier, written }
    }

    /// Must be called before adding a value of this many bits.
    pub fn allow_values_of(&mut self, bits: u32) -> Result<()> {
        if bits > self.value_bits {
            let (old, new) =
                (Codec::new(self.layout, self.value_bits), Codec::new(self.layout, bits));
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

    /// Adds records, each given as its pile, hash and value.
    #[inline(always)]
    pub fn add<V: Value>(
        &mut self,
        records: impl ExactSizeIterator<Item = (usize, u64, V)>,
    ) -> Result<()> {
        let codec = Codec::new(self.layout, self.value_bits);
        // At worst, each record needs a chunk.
        if (self.earlier.len() + records.len()) * CHUNK > self.arena.len() {
            return self.add_carefully(codec, records);
        }
        self.kernel.run(
            #[inline(always)]
            move || match codec.packed {
                true => self.scatter::<V, true>(codec, records),
                false => self.scatter::<V, false>(codec, records),
            },
        );
        Ok(())
    }

    #[cold]
    fn add_carefully<V: Value>(
        &mut self,
        codec: Codec,
        records: impl Iterator<Item = (usize, u64, V)>,
    ) -> Result<()> {
        for record in records {
            if (self.earlier.len() + 1) * CHUNK > self.arena.len() {
                self.flush()?;
            }
            match codec.packed {
                true => self.scatter::<V, true>(codec, std::iter::once(record)),
                false => self.scatter::<V, false>(codec, std::iter::once(record)),
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn scatter<V: Value, const PACKED: bool>(
        &mut self,
        codec: Codec,
        mut records: impl Iterator<Item = (usize, u64, V)>,
    ) {
        let (layout, arena, cursors) = (self.layout, &mut *self.arena, &mut self.cursors[..]);
        let mut placed = [(0, Record::<V>::default()); GROUP];
        // Places first and bytes after, so that the cache misses of a group overlap.
        loop {
            let mut count = 0;
            for (place, (pile, hash, value)) in placed.iter_mut().zip(&mut records) {
                let (bucket, remainder) = layout.split(hash);
                let cursor = &mut cursors[pile * MAX_BUCKETS + bucket];
                let mut at = *cursor as usize;
                if at % CHUNK > LAST_START {
                    at = start_chunk(&mut self.earlier, *cursor, arena);
                }
                *cursor = (at + codec.width) as u32;
                // The hardware cannot follow a thousand streams.
                prefetch::<false, _>(arena, at + 64);
                prefetch::<true, _>(arena, at);
                (*place, count) = ((at, Record { remainder, value }), count + 1);
            }
            for &(at, record) in &placed[..count] {
                let bytes = (&mut arena[at..at + REACH]).try_into().expect("REACH bytes");
                codec.encode::<V, PACKED>(record, bytes);
            }
            if count < GROUP {
                return;
            }
        }
    }

    /// Writes what is left, and returns each run with its pile.
    pub fn finish(mut self) -> Result<Vec<(usize, Run)>> {
        self.flush()?;
        Ok(self.written)
    }

    fn flush(&mut self) -> Result<()> {
        if self.earlier.is_empty() {
            return Ok(());
        }
        for (pile, cursors) in self.cursors.chunks(MAX_BUCKETS).enumerate() {
            let used = |&cursor: &u32| cursor != NO_CHUNK;
            if let Some((first, last)) =
                cursors.iter().position(used).zip(cursors.iter().rposition(used))
            {
                let run = self.write_run(first, &cursors[first..=last])?;
                self.written.push((pile, run));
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
        let (mut offset, mut segment, mut index) = (HEADER_BYTES, Vec::new(), Vec::new());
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
            segment.extend_from_slice(&self.arena[chunk * CHUNK..cursor as usize]);
            cursor = self.earlier[chunk];
        }
    }
}

#[cold]
fn start_chunk(earlier: &mut Vec<u32>, cursor: u32, arena: &[u8]) -> usize {
    let start = earlier.len() * CHUNK;
    earlier.push(cursor);
    prefetch::<false, _>(arena, start + 2 * CHUNK);
    start
}
