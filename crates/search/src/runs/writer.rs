//! Sorts records by output and by bucket, and makes a run of each output. The caller numbers the
//! outputs, and knows what kind of record each one holds.
//!
//! Each bucket of each output is a *stream* of pages. When the task ends, or has used up its share of
//! pages, they go on the store's shelf as they are, or else are copied into the store.

use hiptrix_core::{Kernel, Successors, vectorised};
use hiptrix_exec::store::{Sending, Shelf};
use hiptrix_exec::{Context, Page, Result, Workspace};

use super::codec::Codec;
use super::layout::MAX_BUCKETS;
use super::{BucketLayout, Run, RunUpload, Value};
use crate::count::whole_batch;

/// The pages that are borrowed from the pool at once.
const LOAN: usize = 64;
const _: () = assert!(LOAN <= Workspace::MIN_PAGES);
/// The moves whose streams and records are worked out together, in vectors.
const GROUP: usize = 128;

pub(crate) struct Writer<'a> {
    context: &'a Context<'a>,
    layout: BucketLayout,
    kernel: Kernel,
    value_bits: u32,
    /// The page that each stream is filling.
    open: Vec<Page>,
    /// The streams that have one.
    started: Vec<u32>,
    /// Each page that is no longer being filled, with its stream.
    closed: Vec<(u32, Page)>,
    spare: Vec<Page>,
    written: Vec<(usize, Run)>,
    /// The runs of the last flush travel to a distant store while the task goes on.
    sending: Vec<Sending>,
}

impl<'a> Writer<'a> {
    pub fn new(context: &'a Context, layout: BucketLayout, kernel: Kernel, outputs: usize) -> Self {
        Self {
            context,
            layout,
            kernel,
            value_bits: 0,
            open: (0..outputs * MAX_BUCKETS).map(|_| Page::none()).collect(),
            started: Vec::new(),
            closed: Vec::new(),
            spare: Vec::new(),
            written: Vec::new(),
            sending: Vec::new(),
        }
    }

    /// Must be called before adding a value of this many bits.
    pub fn allow_values_of(&mut self, bits: u32) -> Result<()> {
        if bits > self.value_bits {
            let old = self.codec();
            let new = Codec::new(self.layout, bits);
            if (old.width, old.packed) != (new.width, new.packed) {
                self.flush()?;
            }
            self.value_bits = bits;
        }
        Ok(())
    }

    /// Makes records wide enough for all of these values.
    pub fn allow<V: Value>(&mut self, values: &[V]) -> Result<()> {
        let all: u128 = values.iter().fold(V::default(), |all, &value| all | value).into();
        self.allow_values_of(u128::BITS - all.leading_zeros())
    }

    /// Adds records, each given as its output, hash and value.
    pub fn add<V: Value>(&mut self, records: impl Iterator<Item = (usize, u64, V)>) -> Result<()> {
        let layout = self.layout;
        let codec = self.codec();
        let records = records.map(move |(output, hash, value)| {
            let (bucket, remainder) = layout.split(hash);
            ((output * MAX_BUCKETS + bucket) as u32, remainder, value)
        });
        self.kernel.run(
            #[inline(always)]
            move || {
                if codec.packed {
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

    /// Adds a record for each move: the successor, with the value of its parent. Its output is its
    /// number of pieces.
    pub fn add_moves<V: Value>(&mut self, successors: &Successors, values: &[V]) -> Result<()> {
        let codec = self.codec();
        if codec.packed {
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
        self.flush()?;
        self.wait_for_the_store()?;
        Ok(std::mem::take(&mut self.written))
    }

    fn codec(&self) -> Codec {
        Codec::new(self.layout, self.value_bits)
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
            if self.started.len() + self.closed.len() + LOAN > self.context.workspace.pages {
                self.flush()?;
            }
            self.context.workspace.pool.lend(LOAN, &mut self.spare);
        }
        let empty = self.spare.pop().expect("there is a spare page");
        self.spare.iter().nth_back(1).inspect(|soon| soon.prefetch(128));
        match std::mem::replace(&mut self.open[stream as usize], empty) {
            page if page.is_none() => self.started.push(stream),
            page => self.closed.push((stream, page)),
        }
        Ok(())
    }

    fn close_all(&mut self) {
        for stream in self.started.drain(..) {
            let page = std::mem::replace(&mut self.open[stream as usize], Page::none());
            self.closed.push((stream, page));
        }
    }

    fn wait_for_the_store(&mut self) -> Result<()> {
        self.sending.drain(..).try_for_each(|wait| wait())
    }

    fn flush(&mut self) -> Result<()> {
        self.wait_for_the_store()?;
        self.close_all();
        self.closed.sort_unstable_by_key(|&(stream, _)| stream);
        while let Some(&(last, _)) = self.closed.last() {
            let output = last as usize / MAX_BUCKETS;
            let first = self.first_page_of((output * MAX_BUCKETS) as u32);
            if let Some(shelf) = self.context.store.shelf() {
                self.shelve(output, first, shelf);
            }
            if first < self.closed.len() {
                self.upload(output, first)?;
            }
        }
        Ok(())
    }

    /// Finds where a stream's closed pages begin, once they are sorted.
    fn first_page_of(&self, wanted: u32) -> usize {
        self.closed.partition_point(|&(stream, _)| stream < wanted)
    }

    /// Describes the run that the closed pages from `first` on would make. They are of one output.
    fn run_from(&self, first: usize) -> Run {
        let pages = &self.closed[first..];
        let bytes = bytes_in(pages);
        let name = format!("{}-{}", self.context.prefix, self.written.len());
        let buckets = bucket_of(&pages[0])..bucket_of(&pages[pages.len() - 1]) + 1;
        let run = Run::new(name, buckets, (bytes / self.codec().width) as u64, self.value_bits);
        Run { index_offset: run.index_offset + bytes as u64, ..run }
    }

    /// Shelves as many of the last output's buckets as there is room for, unless their pages are so
    /// empty that a copy would save much memory.
    fn shelve(&mut self, output: usize, first: usize, shelf: &Shelf) {
        let first = match self.closed.len().saturating_sub(shelf.room()) {
            excess if excess > first => self.first_page_of(self.closed[excess - 1].0 + 1),
            _ => first,
        };
        let pages = &self.closed[first..];
        let are_well_filled = 4 * bytes_in(pages) > 3 * Page::SIZE * pages.len();
        if are_well_filled && shelf.reserve(pages.len()) {
            let run = self.run_from(first);
            let mut parts: Vec<Vec<Page>> = run.buckets.clone().map(|_| Vec::new()).collect();
            for page in self.closed.drain(first..) {
                parts[bucket_of(&page) - run.buckets.start].push(page.1);
            }
            shelf.put(&run.name, parts.into_iter());
            self.written.push((output, run));
        }
    }

    fn upload(&mut self, output: usize, first: usize) -> Result<()> {
        let run = self.run_from(first);
        let mut upload = RunUpload::begin(self.context.store, self.layout.job, &run)?;
        let mut pages = self.closed[first..].iter().peekable();
        for bucket in run.buckets.clone() {
            while let Some((_, page)) = pages.next_if(|page| bucket_of(page) == bucket) {
                pages.peek().inspect(|(_, next)| next.prefetch(next.used()));
                upload.bytes.extend_from_slice(&page.bytes()[..page.used()]);
            }
            upload.end_segment()?;
        }
        self.sending.push(upload.send()?);
        self.context.workspace.pool.take_back(self.closed.drain(first..).map(|(_, page)| page));
        self.written.push((output, run));
        Ok(())
    }
}

fn bucket_of((stream, _): &(u32, Page)) -> usize {
    *stream as usize % MAX_BUCKETS
}

fn bytes_in(pages: &[(u32, Page)]) -> usize {
    pages.iter().map(|(_, page)| page.used()).sum()
}

impl Drop for Writer<'_> {
    fn drop(&mut self) {
        self.close_all();
        let closed = self.closed.drain(..).map(|(_, page)| page);
        self.context.workspace.pool.take_back(closed.chain(self.spare.drain(..)));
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
        *stream = u32::from(pieces) * MAX_BUCKETS as u32 + bucket as u32;
        *rest = remainder;
    }
}
