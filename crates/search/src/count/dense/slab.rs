//! A task: fills slabs block by block, from the stored slabs that feed them.
//!
//! A slab is stored as a run with a segment for each block, the largest block first. A block that
//! is all zero has an empty segment.

use hiptrix_core::simd::Simd;
use hiptrix_core::{Key, ones, vectorised};
use hiptrix_exec::{Context, Result, huge_pages};

use super::block::{Block, Limb, Loose, Loosener, Ways};
use super::shape::{OCTET, Shape};
use super::{DenseCount, DensePlan, Direction, Report, StoredSlab, Tally};
use crate::runs::{Run, RunUpload, Segments};

/// What a task keeps from slab to slab.
struct Filler<'a> {
    count: &'a DenseCount<'a>,
    direction: Direction,
    shape: Shape,
    /// The places in the array that begin with one way, or with certainty.
    seeds: Vec<u32>,
    loosener: Loosener,
    near_start: Vec<Key>,
    loose: Vec<Loose>,
    ways: Ways<&'a mut [Limb]>,
    /// A bit for each finished block of the slab that is not all zero.
    used: u64,
    tally: Tally,
}

impl DenseCount<'_> {
    /// Fills the slabs with these top bits.
    pub(super) fn fill_slabs(
        &self,
        plan: &DensePlan,
        tops: &[u32],
        context: &Context,
    ) -> Result<Report> {
        let direction = plan.next.expect("there is a stage").direction;
        let shape = Shape { holds_chances: direction == Direction::Chances, ..self.shape };
        let inverted = if direction == Direction::Forward { 0 } else { shape.everything() };
        // The slabs of a stage are deep in the same places, so the other high limbs stay zero.
        let bytes = shape.sets_per_slab() as usize * size_of::<u64>();
        let mut low = huge_pages(bytes)?;
        let mut high = huge_pages(bytes)?;
        let mut filler = Filler {
            count: self,
            direction,
            shape,
            seeds: self.seeds(direction, plan),
            loosener: Loosener::new(&self.groups, inverted),
            near_start: self.layered.game.keys_near_start(),
            loose: vec![Loose::default(); shape.octets_per_block()],
            ways: Ways {
                low: bytemuck::cast_slice_mut(&mut low),
                high: bytemuck::cast_slice_mut(&mut high),
            },
            used: 0,
            tally: Tally::default(),
        };
        let mut slabs = Vec::new();
        let mut sending = None;
        for (number, &top) in tops.iter().enumerate() {
            let name = format!("{}-{number}", context.prefix);
            let mut run =
                Run::new(name, 0..shape.blocks_per_slab(), shape.sets_per_slab(), u128::BITS);
            // The last slab feeds none, and so is not stored.
            let begin = || RunUpload::begin(context.store, self.layered.layout.job, &run);
            let mut upload = (top != 0).then(begin).transpose()?;
            let bytes = filler.fill_slab(top, &plan.slabs, upload.as_mut(), context)?;
            if let Some(upload) = upload {
                // One slab travels to a distant store while the next is filled.
                sending.replace(upload.send()?).map(|earlier| earlier()).transpose()?;
            }
            run.index_offset += bytes;
            slabs.extend((bytes > 0).then_some(StoredSlab { top, run }));
        }
        sending.map(|last| last()).transpose()?;
        Ok(Report { slabs, tally: filler.tally })
    }
}

impl Filler<'_> {
    /// Returns the bytes that went to `upload`.
    fn fill_slab(
        &mut self,
        top: u32,
        earlier: &[StoredSlab],
        mut upload: Option<&mut RunUpload>,
        context: &Context,
    ) -> Result<u64> {
        let DenseCount { shape, ref layered, .. } = *self.count;
        let blocks = shape.blocks_per_slab();
        let feeders = earlier.iter().filter(|other| other.top & top == top);
        let runs = Vec::from_iter(feeders.clone().map(|feeder| (&feeder.run, 0)));
        let pieces: Vec<u32> =
            feeders.map(|feeder| shape.slab_bits + (feeder.top ^ top).ilog2()).collect();
        let memory = context.workspace.heap_bytes;
        let mut stored =
            Segments::open(context.store, layered.layout.job, &runs, &(0..blocks), memory)?;
        let mut bytes = 0;
        self.used = 0;
        for block in (0..blocks).rev() {
            context.check_stop()?;
            let output = upload.as_mut().map(|upload| &mut upload.bytes);
            vectorised!(layered.kernel, simd => self.fill_block(simd, top, block, &pieces, &mut stored, output))?;
            bytes += upload.as_mut().map_or(Ok(0), |upload| upload.end_segment())?;
        }
        Ok(bytes)
    }

    /// `pieces` has the extra piece of each of the `stored` slabs.
    #[inline(always)]
    fn fill_block<S: Simd>(
        &mut self,
        simd: S,
        top: u32,
        number: usize,
        pieces: &[u32],
        stored: &mut Segments,
        output: Option<&mut Vec<u8>>,
    ) -> Result<()> {
        let shape = self.shape;
        let octets = shape.octets_per_block();
        let last = shape.blocks_per_slab() - 1;
        let lacking = !number & last;
        // The largest block is filled first, and so is the first segment.
        let segment = last - number;
        let first = top << shape.slab_bits | (number as u32) << shape.block_bits;
        let (low, later_low) = self.ways.low[number * octets..].split_at_mut(octets);
        let (high, later_high) = self.ways.high[number * octets..].split_at_mut(octets);
        let feeding = ones(lacking as u64).filter(|bit| self.used >> (number | 1 << bit) & 1 == 1);
        let finished: Vec<_> = feeding
            .map(|bit| {
                let place = ((1 << bit) - 1) * octets..(1 << bit) * octets;
                let ways = Ways { low: &later_low[place.clone()], high: &later_high[place] };
                (shape.block_bits + bit as u32, ways)
            })
            .collect();
        let seeds = self.seeds.iter().map(|seed| (seed ^ first) as usize);
        let seeds: Vec<usize> = seeds.filter(|place| place >> shape.block_bits == 0).collect();
        let sources: Vec<usize> =
            (0..pieces.len()).filter(|&source| stored.length(source, segment) > 0).collect();
        if finished.is_empty() && seeds.is_empty() && sources.is_empty() {
            return Ok(());
        }

        self.loosener.find(first, &mut self.loose);
        low.fill(Limb::default());
        if shape.is_deep(first) {
            high.fill(Limb::default());
        }
        let one = if shape.holds_chances { 1f64.to_bits() } else { 1 };
        seeds.into_iter().for_each(|place| low[place / OCTET][place % OCTET] = one);
        let mut block = Block { shape, first, loose: &self.loose, ways: Ways { low, high } };
        for source in sources {
            block.add_stored(simd, pieces[source], stored.get(source, segment)?);
        }
        block.complete(simd, &finished);

        let is_used = match self.direction {
            Direction::Forward => self.tally.add_reached(&block, &*self.count.layered.game)?,
            Direction::Backward => self.tally.add_winning(&block, &self.near_start),
            Direction::Chances => self.tally.add_chances(&block, &self.near_start),
        };
        if is_used {
            self.used |= 1 << number;
            output.into_iter().for_each(|bytes| block.encode(bytes));
        }
        Ok(())
    }
}
