//! Fetches one shard of many stored runs, ahead of need, and verifies every byte.
//!
//! The shard is cut into *spans* of buckets. A run's part of a span is one request, and the requests
//! are made in the order in which they will be needed, so that a distant store works on many at once.

use std::collections::VecDeque;
use std::ops::Range;

use hiptrix_exec::store::{Request, Store};
use hiptrix_exec::{Error, Result};

use super::Run;
use super::codec::REACH;
use super::format::{Checksums, Segment};

/// More requests than this would only wait their turn in the store.
const MOST_REQUESTS: usize = 256;

pub(crate) struct Segments<'a> {
    store: &'a dyn Store,
    sources: Vec<Source<'a>>,
    spans: Vec<Range<usize>>,
    /// A *fetch* is a span and a source, numbered in that order. These have been requested.
    requested: VecDeque<(usize, Request<'a>)>,
    requested_bytes: usize,
    next_fetch: usize,
    /// The most bytes that may be on their way.
    ahead: usize,
    kept_span: Option<usize>,
    /// A span of one bucket may be of any size, and so is not kept but passes through here.
    passing: Vec<u8>,
}

struct Source<'a> {
    run: &'a Run,
    checksums: Checksums,
    first_bucket: usize,
    segments: Vec<Segment>,
    /// Its part of the span that is kept.
    kept: Vec<u8>,
}

impl Source<'_> {
    fn segments_in(&self, buckets: &Range<usize>) -> &[Segment] {
        let place =
            |bucket: usize| bucket.saturating_sub(self.first_bucket).min(self.segments.len());
        &self.segments[place(buckets.start)..place(buckets.end)]
    }

    fn bytes_in(&self, buckets: &Range<usize>) -> Range<u64> {
        let segments = self.segments_in(buckets);
        let ends = segments.first().zip(segments.last());
        ends.map_or(0..0, |(first, last)| first.bytes.start..last.bytes.end)
    }
}

fn length(bytes: &Range<u64>) -> usize {
    (bytes.end - bytes.start) as usize
}

impl<'a> Segments<'a> {
    /// Every run must overlap the shard. The indices and what is read ahead share `memory`.
    pub fn open(
        store: &'a dyn Store,
        job: u64,
        runs: &[&'a Run],
        shard: &Range<usize>,
        memory: usize,
    ) -> Result<Self> {
        let mut sources = Vec::new();
        for runs in runs.chunks(MOST_REQUESTS) {
            let indices: Vec<_> = runs.iter().map(|run| run.request_index(store, shard)).collect();
            for (&run, index) in runs.iter().zip(indices) {
                sources.push(Source {
                    run,
                    checksums: Checksums::new(job, run),
                    first_bucket: run.buckets.start.max(shard.start),
                    segments: index()?,
                    kept: Vec::new(),
                });
            }
        }
        let bytes_in = |buckets: &Range<usize>| -> usize {
            sources.iter().map(|source| length(&source.bytes_in(buckets))).sum()
        };
        let index_bytes = |source: &Source| size_of_val(source) + size_of_val(&source.segments[..]);
        let memory = memory.saturating_sub(sources.iter().map(index_bytes).sum());
        // One span is kept while the next is on its way, unless there is no next.
        let ahead = if bytes_in(shard) <= memory { memory } else { memory / 2 };
        let span_bytes = ahead.min(store.efficient_read() * sources.len());
        let mut spans: Vec<Range<usize>> = Vec::new();
        for bucket in shard.clone() {
            match spans.last_mut() {
                Some(span) if bytes_in(&(span.start..bucket + 1)) <= span_bytes => span.end += 1,
                _ => spans.push(bucket..bucket + 1),
            }
        }
        Ok(Self {
            store,
            sources,
            spans,
            requested: VecDeque::new(),
            requested_bytes: 0,
            next_fetch: 0,
            ahead,
            kept_span: None,
            passing: Vec::new(),
        })
    }

    /// The bytes that a run has in `bucket`. A `source` is a place in the list of runs.
    pub fn length(&self, source: usize, bucket: usize) -> usize {
        length(&self.sources[source].bytes_in(&(bucket..bucket + 1)))
    }

    /// Gives those bytes, followed by padding unless there are none. It is quickest to ask for each
    /// bucket in turn, and within it for each source.
    pub fn get(&mut self, source: usize, bucket: usize) -> Result<&[u8]> {
        let Some(Segment { bytes: range, checksum }) =
            self.sources[source].segments_in(&(bucket..bucket + 1)).first().cloned()
        else {
            return Ok(&[]);
        };
        let span = self.spans.partition_point(|span| span.end <= bucket);
        let fetch = span * self.sources.len() + source;
        let bytes = if range.is_empty() {
            &[][..]
        } else if self.spans[span].len() == 1 {
            let request = self.take_request(fetch);
            receive(request, length(&range), &mut self.passing)?;
            &self.passing
        } else {
            if self.kept_span != Some(span) {
                self.keep(span)?;
            }
            let whole = self.sources[source].bytes_in(&self.spans[span]);
            &self.sources[source].kept[(range.start - whole.start) as usize..]
        };
        let Source { run, checksums, .. } = &self.sources[source];
        if checksums.of(bucket, &bytes[..length(&range)]) != checksum {
            return Err(Error::damaged(&run.name, "its checksum does not match"));
        }
        Ok(bytes)
    }

    /// Tells the store that no task of this job will read `bucket` again, or any before it.
    pub fn release(&self, bucket: usize) {
        // A whole span goes at once, with its last bucket.
        let Ok(span) = self.spans.binary_search_by_key(&(bucket + 1), |span| span.end) else {
            return;
        };
        for source in &self.sources {
            let bytes = source.bytes_in(&self.spans[span]);
            if !bytes.is_empty() {
                self.store.release(&source.run.name, bytes);
            }
        }
    }

    /// Receives every source's part of a span, in the order in which they were requested.
    fn keep(&mut self, span: usize) -> Result<()> {
        for source in 0..self.sources.len() {
            let bytes = self.sources[source].bytes_in(&self.spans[span]);
            if !bytes.is_empty() {
                let request = self.take_request(span * self.sources.len() + source);
                receive(request, length(&bytes), &mut self.sources[source].kept)?;
            }
        }
        self.kept_span = Some(span);
        Ok(())
    }

    fn target_of(&self, fetch: usize) -> (&'a Run, Range<u64>) {
        let source = &self.sources[fetch % self.sources.len()];
        (source.run, source.bytes_in(&self.spans[fetch / self.sources.len()]))
    }

    /// Gives the request for a fetch that is not empty, after making those that follow it.
    fn take_request(&mut self, wanted: usize) -> Request<'a> {
        while let Some(&(fetch, _)) = self.requested.front().filter(|(fetch, _)| *fetch != wanted) {
            self.requested.pop_front();
            self.requested_bytes -= length(&self.target_of(fetch).1);
        }
        if self.requested.is_empty() {
            self.next_fetch = wanted;
        }
        while self.next_fetch < self.spans.len() * self.sources.len() {
            let (run, bytes) = self.target_of(self.next_fetch);
            let is_too_much = self.requested.len() == MOST_REQUESTS
                || self.requested_bytes + length(&bytes) > self.ahead;
            if is_too_much && !self.requested.is_empty() {
                break;
            }
            if !bytes.is_empty() {
                self.requested_bytes += length(&bytes);
                self.requested.push_back((self.next_fetch, self.store.request(&run.name, bytes)));
            }
            self.next_fetch += 1;
        }
        self.requested_bytes -= length(&self.target_of(wanted).1);
        self.requested.pop_front().expect("it has been requested").1
    }
}

fn receive(request: Request, length: usize, buffer: &mut Vec<u8>) -> Result<()> {
    if buffer.len() < length + REACH {
        *buffer = vec![0; length + length / 16 + REACH];
    }
    request(&mut buffer[..length])
}
