//! Sorts records by output and by bucket, and makes a run of each output. The caller numbers the
//! outputs, and knows what kind of record each one holds.
//!
//! Each bucket of each output is a *stream* of pages. When the task ends, the pages go on the store's
//! shelf as they are, or else are copied into the store. If it uses up its pages before that, only
//! the largest output goes, so that the runs are as large as they can be.

use std::ops::Range;

use hiptrix_core::{Kernel, Successors, vectorised};
use hiptrix_exec::store::{Sending, Shelf, ShelvedObject};
use hiptrix_exec::{Context, Page, Result};

use super::codec::Codec;
use super::{Batch, BucketLayout, Chances, Run, RunUpload, Value};
use crate::count::whole_batch;

/// The moves whose streams and records are worked out together, in vectors.
const GROUP: usize = 128;

pub(crate) struct Writer<'a> {
    context: &'a Context<'a>,
    layout: BucketLayout,
    kernel: Kernel,
    /// Every record must be in one of these.
    buckets: Range<usize>,
    /// Whether its records come from a table. A task has at most one writer of each sort.
    is_merged: bool,
    most_pages: usize,
    value_bits: u32,
    chances: Chances,
    /// The page that each stream is filling.
    open: Vec<Page>,
    /// The streams that have one.
    started: Vec<u32>,
    /// Each page that is no longer being filled, with its stream.
    closed: Vec<(u32, Page)>,
    /// The pages of the output that is being written, in order, each with its bucket.
    leaving: Vec<(usize, Page)>,
    spare: Vec<Page>,
    written: Vec<(usize, Run)>,
    /// The runs of the last flush travel to a distant store while the task goes on.
    sending: Vec<Sending>,
}

impl<'a> Writer<'a> {
    /// The most pages that are borrowed from the pool at once.
    pub const LOAN: usize = 64;

    /// Makes a writer for some of the buckets, which holds at most so many pages.
    pub fn new(
        context: &'a Context,
        layout: BucketLayout,
        kernel: Kernel,
        buckets: Range<usize>,
        outputs: usize,
        most_pages: usize,
    ) -> Self {
        Self {
            context,
            layout,
            kernel,
            open: (0..outputs * buckets.len()).map(|_| Page::none()).collect(),
            buckets,
            is_merged: false,
            most_pages,
            value_bits: 0,
            chances: Chances::None,
            started: Vec::new(),
            closed: Vec::new(),
            leaving: Vec::new(),
            spare: Vec::new(),
            written: Vec::new(),
            sending: Vec::new(),
        }
    }

    /// Notes in its runs that they hold each key only once.
    pub fn merged(mut self) -> Self {
        self.is_merged = true;
        self
    }

    /// Must be called before adding a value of this many bits.
    pub fn allow_values_of(&mut self, bits: u32) -> Result<()> {
        self.widen(bits, Chances::None)
    }

    /// Does the same for values that may have chances.
    pub fn widen(&mut self, bits: u32, chances: Chances) -> Result<()> {
        let old = self.codec();
        let new = Codec::new(self.layout, bits.max(old.value_bits), chances.max(old.chances));
        if (old.width, old.packed, old.chances) != (new.width, new.packed, new.chances) {
            self.flush_all()?;
        }
        (self.value_bits, self.chances) = (new.value_bits, new.chances);
        Ok(())
    }

    /// Makes records wide enough for all of these values, with any chances in this form.
    pub fn allow<V: Value>(&mut self, values: &[V], chances: Chances) -> Result<()> {
        let all: u128 = values.iter().fold(V::default(), |all, &value| all | value).into();
        self.widen(
            u128::BITS - all.leading_zeros(),
            if V::HAS_CHANCE { chances } else { Chances::None },
        )
    }

    /// Adds records, each given as its output, hash and value.
    pub fn add<V: Value>(&mut self, records: impl Iterator<Item = (usize, u64, V)>) -> Result<()> {
        let layout = self.layout;
        let codec = self.codec();
        let (first, buckets) = (self.buckets.start, self.buckets.len());
        let records = records.map(move |(output, hash, value)| {
            let (bucket, remainder) = layout.split(hash);
            ((output * buckets + bucket - first) as u32, remainder, value)
        });
        self.kernel.run(
            #[inline(always)]
            move || {
                if !codec.chances.is_none() {
                    let record =
                        move |(stream, rest, value)| (stream, codec.with_chance(rest, value));
                    self.append(codec, records.map(record))
                } else if codec.packed {
                    let word = move |rest, value| codec.word(rest, value).to_le_bytes();
                    self.append(
                        codec,
                        records.map(move |(stream, rest, value)| (stream, word(rest, value))),
                    )
                } else {
                    self.append(
                        codec,
                        records
                            .map(move |(stream, rest, value)| (stream, codec.words(rest, value))),
                    )
                }
            },
        )
    }

    /// Adds a batch to the first output, with `high_bits` set in each hash. It always gives true.
    pub(super) fn add_batch<V: Value>(&mut self, high_bits: u64, batch: &Batch<V>) -> Result<bool> {
        let records = batch.remainders().iter().zip(batch.values());
        self.add(records.map(|(&low_bits, &value)| (0, high_bits | low_bits, value))).map(|()| true)
    }

    /// Adds a record for each move: the successor, with the value of its parent. Its output is its
    /// number of pieces. The writer must have all the buckets.
    pub fn add_moves<V: Value>(&mut self, successors: &Successors, values: &[V]) -> Result<()> {
        let codec = self.codec();
        if !codec.chances.is_none() {
            let records = whole_batch(values.iter().map(|&value| codec.short_blank(value)));
            let front = |remainder, parent: usize| Codec::filled(records[parent][0], remainder);
            if codec.width <= size_of::<u128>() {
                return self.append_moves(successors, front);
            }
            self.append_moves::<32>(successors, |remainder, parent| {
                bytemuck::cast([front(remainder, parent), records[parent][1].to_le_bytes()])
            })
        } else if codec.packed {
            let words = whole_batch(values.iter().map(|&value| codec.word(0, value)));
            self.append_moves(successors, |remainder, parent| {
                (remainder | words[parent]).to_le_bytes()
            })
        } else {
            let values = whole_batch(values.iter().copied());
            self.append_moves(successors, |remainder, parent| {
                codec.words(remainder, values[parent])
            })
        }
    }

    #[inline(always)]
    fn append_moves<const N: usize>(
        &mut self,
        successors: &Successors,
        record: impl Fn(u64, usize) -> [u8; N],
    ) -> Result<()> {
        let layout = self.layout;
        let codec = self.codec();
        let moves = successors.keys().chunks(GROUP).zip(successors.pieces().chunks(GROUP));
        let mut streams = [0; GROUP];
        let mut remainders = [0; GROUP];
        for ((keys, pieces), parents) in moves.zip(successors.parents().chunks(GROUP)) {
            vectorised!(self.kernel, _simd => place_moves(layout, keys, pieces, &mut streams, &mut remainders));
            let places = streams.iter().zip(&remainders).zip(parents);
            self.append(
                codec,
                places.map(|((&stream, &rest), &parent)| (stream, record(rest, parent.into()))),
            )?;
        }
        Ok(())
    }

    /// Writes what is left, and returns each run with its output.
    pub fn finish(mut self) -> Result<Vec<(usize, Run)>> {
        self.flush_all()?;
        self.wait_for_the_store()?;
        Ok(std::mem::take(&mut self.written))
    }

    /// Gives the pages of each bucket of the only output, none of which may have been written.
    pub(super) fn into_pages(mut self) -> (Codec, ShelvedObject) {
        self.close(|_| true);
        let mut parts = Vec::from_iter(self.buckets.clone().map(|_| Vec::new()));
        self.closed.drain(..).for_each(|(stream, page)| parts[stream as usize].push(page));
        (self.codec(), parts.into_iter().map(Into::into).collect())
    }

    fn codec(&self) -> Codec {
        Codec::new(self.layout, self.value_bits, self.chances)
    }

    #[inline(always)]
    fn append<const N: usize>(
        &mut self,
        codec: Codec,
        mut records: impl Iterator<Item = (u32, [u8; N])>,
    ) -> Result<()> {
        // The inner loop calls nothing, and so keeps all that it needs in registers.
        loop {
            let open = &mut self.open[..];
            let is_refused = |&(stream, bytes): &_| {
                !Page::append(&mut open[stream as usize], bytes, codec.width)
            };
            let Some((stream, bytes)) = records.find(is_refused) else { return Ok(()) };
            self.turn_page(stream)?;
            self.open[stream as usize].append(bytes, codec.width);
        }
    }

    /// Gives a stream an empty page.
    #[cold]
    fn turn_page(&mut self, stream: u32) -> Result<()> {
        if self.spare.is_empty() {
            let loan = Self::LOAN.min(self.most_pages);
            while self.started.len() + self.closed.len() + loan > self.most_pages {
                self.wait_for_the_store()?;
                self.flush(self.outputs_by_size()[0])?;
            }
            self.context.workspace.pool.lend(loan, &mut self.spare);
        }
        let empty = self.spare.pop().expect("there is a spare page");
        self.spare.iter().nth_back(1).inspect(|soon| soon.prefetch(128));
        match std::mem::replace(&mut self.open[stream as usize], empty) {
            page if page.is_none() => self.started.push(stream),
            page => self.closed.push((stream, page)),
        }
        Ok(())
    }

    fn close(&mut self, is_chosen: impl Fn(u32) -> bool) {
        for stream in self.started.extract_if(.., |&mut stream| is_chosen(stream)) {
            let page = std::mem::replace(&mut self.open[stream as usize], Page::none());
            self.closed.push((stream, page));
        }
    }

    fn wait_for_the_store(&mut self) -> Result<()> {
        self.sending.drain(..).try_for_each(|wait| wait())
    }

    /// Lists the outputs that have pages, the one with the most first.
    fn outputs_by_size(&self) -> Vec<usize> {
        let mut pages = vec![0usize; self.open.len() / self.buckets.len().max(1)];
        for &stream in self.started.iter().chain(self.closed.iter().map(|(stream, _)| stream)) {
            pages[(stream / self.buckets.len() as u32) as usize] += 1;
        }
        let mut outputs = Vec::from_iter((0..pages.len()).filter(|&output| pages[output] > 0));
        outputs.sort_by_key(|&output| std::cmp::Reverse(pages[output]));
        outputs
    }

    fn flush_all(&mut self) -> Result<()> {
        self.wait_for_the_store()?;
        self.outputs_by_size().into_iter().try_for_each(|output| self.flush(output))
    }

    fn flush(&mut self, output: usize) -> Result<()> {
        let streams = output * self.buckets.len()..(output + 1) * self.buckets.len();
        let is_chosen = |stream: u32| streams.contains(&(stream as usize));
        self.close(is_chosen);
        let chosen = self.closed.extract_if(.., |&mut (stream, _)| is_chosen(stream));
        let bucket = |stream: u32| self.buckets.start + (stream as usize - streams.start);
        self.leaving.extend(chosen.map(|(stream, page)| (bucket(stream), page)));
        self.leaving.sort_unstable_by_key(|&(bucket, _)| bucket);
        if let Some(shelf) = self.context.store.shelf() {
            self.shelve(output, shelf);
        }
        if self.leaving.is_empty() { Ok(()) } else { self.upload(output) }
    }

    /// Describes the run that the leaving pages from `first` on would make.
    fn run_from(&self, first: usize) -> Run {
        let pages = &self.leaving[first..];
        let bytes = bytes_in(pages);
        let sort = if self.is_merged { "-0" } else { "" };
        let name = format!("{}{sort}-{}", self.context.prefix, self.written.len());
        let buckets = pages[0].0..pages[pages.len() - 1].0 + 1;
        let run = Run::new(name, buckets, (bytes / self.codec().width) as u64, self.value_bits);
        Run {
            index_offset: run.index_offset + bytes as u64,
            bucket_bits: Some(self.layout.bits()),
            is_merged: self.is_merged,
            chances: self.chances,
            ..run
        }
    }

    /// Shelves as many of the leaving buckets as there is room for, unless their pages are so empty
    /// that a copy would save much memory.
    fn shelve(&mut self, output: usize, shelf: &Shelf) {
        let first = match self.leaving.len().saturating_sub(shelf.room()) {
            0 => 0,
            excess => self.leaving.partition_point(|page| page.0 <= self.leaving[excess - 1].0),
        };
        let pages = &self.leaving[first..];
        let are_well_filled = 4 * bytes_in(pages) > 3 * Page::SIZE * pages.len();
        if are_well_filled && shelf.reserve(pages.len()) {
            let run = self.run_from(first);
            let mut parts: Vec<Vec<Page>> = run.buckets.clone().map(|_| Vec::new()).collect();
            for (bucket, page) in self.leaving.drain(first..) {
                parts[bucket - run.buckets.start].push(page);
            }
            shelf.put(&run.name, parts.into_iter());
            self.written.push((output, run));
        }
    }

    fn upload(&mut self, output: usize) -> Result<()> {
        let run = self.run_from(0);
        let mut upload = RunUpload::begin(self.context.store, self.layout.job, &run)?;
        let mut pages = self.leaving.iter().peekable();
        for bucket in run.buckets.clone() {
            while let Some((_, page)) = pages.next_if(|page| page.0 == bucket) {
                pages.peek().inspect(|(_, next)| next.prefetch(next.used()));
                upload.bytes.extend_from_slice(&page.bytes()[..page.used()]);
            }
            upload.end_segment()?;
        }
        self.sending.push(upload.send()?);
        self.context.workspace.pool.take_back(self.leaving.drain(..).map(|(_, page)| page));
        self.written.push((output, run));
        Ok(())
    }
}

fn bytes_in(pages: &[(usize, Page)]) -> usize {
    pages.iter().map(|(_, page)| page.used()).sum()
}

impl Drop for Writer<'_> {
    fn drop(&mut self) {
        self.close(|_| true);
        let closed = self.closed.drain(..).map(|(_, page)| page);
        let leaving = self.leaving.drain(..).map(|(_, page)| page);
        self.context.workspace.pool.take_back(closed.chain(leaving).chain(self.spare.drain(..)));
    }
}

#[inline(always)]
fn place_moves(
    layout: BucketLayout,
    keys: &[u64],
    pieces: &[u8],
    streams: &mut [u32],
    remainders: &mut [u64],
) {
    let places = streams.iter_mut().zip(remainders);
    for ((stream, rest), (&key, &pieces)) in places.zip(keys.iter().zip(pieces)) {
        let (bucket, remainder) = layout.split(layout.hash(key));
        *stream = u32::from(pieces) << layout.bits() | bucket as u32;
        *rest = remainder;
    }
}
