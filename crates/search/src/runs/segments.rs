//! Fetches one shard of many stored runs, ahead of need, and verifies every byte.
//!
//! A *fetch* is one request, for neighbouring segments of one run. The fetches are requested in the
//! order in which they will be needed, so that a disk or a distant store works on many at once.

use std::collections::VecDeque;
use std::ops::{Range, RangeInclusive};

use hiptrix_exec::disk::READ_OVERHEAD;
use hiptrix_exec::store::{Request, Store};
use hiptrix_exec::{Error, Result};

use super::Run;
use super::codec::REACH;
use super::format::{Checksums, HEADER_BYTES, Segment};

/// More requests than this would only wait their turn in the store.
const MOST_REQUESTS: usize = 256;

pub(crate) struct Segments<'a> {
    store: &'a dyn Store,
    sources: Vec<Source<'a>>,
    /// They are in the order of their first step, and then of their source.
    fetches: Vec<Fetch>,
    /// The fetches that have been requested and not yet needed.
    requested: VecDeque<(usize, Request<'a>)>,
    next_fetch: usize,
    /// The memory that is left for further requests.
    room: isize,
    /// The segment in hand, which is small enough to stay in cache.
    segment: Vec<u8>,
}

struct Source<'a> {
    run: &'a Run,
    /// The reader goes through the shard in *steps*, and one step covers 2^`finer` of this run's buckets.
    finer: u32,
    checksums: Checksums,
    first_bucket: usize,
    /// Each with the number of its fetch.
    segments: Vec<(Segment, usize)>,
    current: Option<(usize, Request<'a>)>,
    released: u64,
}

struct Fetch {
    source: usize,
    steps: RangeInclusive<usize>,
    bytes: Range<u64>,
}

fn length(bytes: &Range<u64>) -> usize {
    (bytes.end - bytes.start) as usize
}

impl Fetch {
    fn memory(&self) -> isize {
        (length(&self.bytes) + READ_OVERHEAD) as isize
    }
}

impl Source<'_> {
    fn segment(&self, bucket: usize) -> Option<&(Segment, usize)> {
        self.segments.get(bucket.checked_sub(self.first_bucket)?)
    }

    fn bytes(&self) -> usize {
        self.segments.iter().map(|(segment, _)| length(&segment.bytes)).sum()
    }
}

impl<'a> Segments<'a> {
    /// Every run must overlap the shard, which is a range of steps, and comes with how much finer than
    /// a step its buckets are. The indices and what has been fetched share `memory`.
    pub fn open(
        store: &'a dyn Store,
        job: u64,
        runs: &[(&'a Run, u32)],
        shard: &Range<usize>,
        memory: usize,
    ) -> Result<Self> {
        let mut sources = Vec::new();
        for runs in runs.chunks(MOST_REQUESTS) {
            let indices = Vec::from_iter(runs.iter().map(|&(run, finer)| {
                run.request_index(store, &(shard.start << finer..shard.end << finer))
            }));
            for (&(run, finer), index) in runs.iter().zip(indices) {
                let segments = Vec::from_iter(index()?.into_iter().map(|segment| (segment, 0)));
                // Whoever releases the first segment releases the header with it.
                let start = segments.first().map_or(0, |(first, _)| first.bytes.start);
                sources.push(Source {
                    run,
                    finer,
                    checksums: Checksums::new(job, run),
                    first_bucket: run.buckets.start.max(shard.start << finer),
                    segments,
                    current: None,
                    released: if start == HEADER_BYTES { 0 } else { start },
                });
            }
        }
        let index_bytes = |source: &Source| size_of_val(source) + size_of_val(&source.segments[..]);
        let memory = memory.saturating_sub(sources.iter().map(index_bytes).sum());
        // Each source holds one fetch while the next is on its way, unless there is no next.
        let whole = sources.iter().map(|source| source.bytes() + READ_OVERHEAD).sum::<usize>();
        let longest = match whole <= memory {
            true => memory,
            false => (memory / 2 / sources.len()).saturating_sub(READ_OVERHEAD),
        };
        let fetches = plan_fetches(&mut sources, longest.min(store.efficient_read()));
        let (requested, segment) = Default::default();
        let room = memory as isize;
        Ok(Self { store, sources, fetches, requested, next_fetch: 0, room, segment })
    }

    /// The buckets that a run has in a step. A `source` is a place in the list of runs.
    pub fn buckets_in(&self, source: usize, step: usize) -> Range<usize> {
        let Source { finer, first_bucket, ref segments, .. } = self.sources[source];
        (step << finer).max(first_bucket)..((step + 1) << finer).min(first_bucket + segments.len())
    }

    /// The bytes that a run has in one of its own buckets.
    pub fn length(&self, source: usize, bucket: usize) -> usize {
        self.sources[source].segment(bucket).map_or(0, |(segment, _)| length(&segment.bytes))
    }

    /// Gives those bytes, followed by padding. It is quickest to ask for each step in turn, and within
    /// it for each source.
    pub fn get(&mut self, source: usize, bucket: usize) -> Result<&[u8]> {
        let Some((Segment { bytes, checksum }, fetch)) =
            self.sources[source].segment(bucket).cloned()
        else {
            return Ok(&[]);
        };
        let length = length(&bytes);
        if self.segment.len() < length + REACH {
            self.segment = vec![0; length + length / 4 + REACH];
        }
        if length > 0 {
            let mut request = match self.sources[source].current.take() {
                Some((current, request)) if current == fetch => request,
                other => {
                    self.room += other.map_or(0, |(passed, _)| self.fetches[passed].memory());
                    self.take_request(fetch, bucket >> self.sources[source].finer)
                }
            };
            let whole = &self.fetches[fetch];
            request((bytes.start - whole.bytes.start) as usize, &mut self.segment[..length])?;
            if bytes.end == whole.bytes.end {
                self.room += whole.memory();
            } else {
                self.sources[source].current = Some((fetch, request));
            }
        }
        let Source { run, checksums, .. } = &self.sources[source];
        if checksums.of(bucket, &self.segment[..length]) != checksum {
            return Err(Error::damaged(&run.name, "its checksum does not match"));
        }
        Ok(&self.segment[..length + REACH])
    }

    /// Tells the store that no task of this job will read this step again, or any before it.
    pub fn release(&mut self, step: usize) {
        for source in &mut self.sources {
            let next = ((step + 1) << source.finer).max(source.first_bucket);
            // A fetch goes whole, since it might have to be requested again until its last step.
            let kept = match (source.segment(next), source.segments.last()) {
                (Some(&(_, fetch)), _) => self.fetches[fetch].bytes.start,
                (None, last) => last.map_or(0, |(last, _)| last.bytes.end),
            };
            if kept > source.released {
                self.store.release(&source.run.name, source.released..kept);
                source.released = kept;
            }
        }
    }

    fn request(&mut self, fetch: usize) -> Request<'a> {
        let fetch = &self.fetches[fetch];
        self.room -= fetch.memory();
        self.store.request(&self.sources[fetch.source].run.name, fetch.bytes.clone())
    }

    /// Gives the request for a fetch that is needed in `step`, after making those that follow it.
    fn take_request(&mut self, wanted: usize, step: usize) -> Request<'a> {
        if self.requested.front().is_none_or(|&(first, _)| first != wanted) {
            // The reader has skipped some steps, or has gone back to read one again.
            let is_requested = self.requested.iter().any(|&(fetch, _)| fetch == wanted);
            let is_passed = !is_requested && wanted < self.next_fetch;
            let starts_afresh = is_passed && *self.fetches[wanted].steps.start() == step;
            self.requested.retain(|&(fetch, _)| {
                let is_kept = !starts_afresh && *self.fetches[fetch].steps.end() >= step;
                self.room += if is_kept { 0 } else { self.fetches[fetch].memory() };
                is_kept
            });
            if starts_afresh {
                self.next_fetch = wanted;
            }
        }
        while let Some(fetch) = self.fetches.get(self.next_fetch) {
            let is_too_much = self.requested.len() == MOST_REQUESTS || fetch.memory() > self.room;
            if is_too_much && self.next_fetch > wanted {
                break;
            }
            let current = self.sources[fetch.source].current.as_ref().map(|&(fetch, _)| fetch);
            let is_in_hand = current == Some(self.next_fetch);
            if !fetch.bytes.is_empty() && *fetch.steps.end() >= step && !is_in_hand {
                let request = self.request(self.next_fetch);
                self.requested.push_back((self.next_fetch, request));
            }
            self.next_fetch += 1;
        }
        let place = self.requested.iter().position(|&(fetch, _)| fetch == wanted);
        match place.and_then(|place| self.requested.remove(place)) {
            Some((_, request)) => request,
            None => self.request(wanted),
        }
    }
}

/// Joins each source's segments into fetches of up to so many bytes, and numbers those in the order of need.
fn plan_fetches(sources: &mut [Source], longest: usize) -> Vec<Fetch> {
    let mut planned: Vec<(Fetch, Range<usize>)> = Vec::new();
    for (number, source) in sources.iter().enumerate() {
        for (index, (Segment { bytes, .. }, _)) in source.segments.iter().enumerate() {
            let step = (source.first_bucket + index) >> source.finer;
            match planned.last_mut() {
                Some((last, segments))
                    if index > 0
                        && (bytes.is_empty()
                            || length(&(last.bytes.start..bytes.end)) <= longest) =>
                {
                    last.steps = *last.steps.start()..=step;
                    last.bytes.end = bytes.end;
                    segments.end += 1;
                }
                _ => {
                    let fetch = Fetch { source: number, steps: step..=step, bytes: bytes.clone() };
                    planned.push((fetch, index..index + 1));
                }
            }
        }
    }
    planned.sort_by_key(|(fetch, _)| *fetch.steps.start());
    for (number, (fetch, segments)) in planned.iter().enumerate() {
        sources[fetch.source].segments[segments.clone()]
            .iter_mut()
            .for_each(|(_, of)| *of = number);
    }
    planned.into_iter().map(|(fetch, _)| fetch).collect()
}
