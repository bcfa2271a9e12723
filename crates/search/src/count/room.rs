//! Keeps a layered count within its room, by trading time for it.
//!
//! A layer has four to ten records for each class until it is read. So if a whole phase might not
//! fit, it is done a slice at a time, and the records that wait are merged between the slices.
//! Hashes are uniform, so the first slice tells exactly how much the others will write.

use hiptrix_exec::{Capacity, Fallback, Result};

use super::plan::{Chore, LayeredPlan, Phase, RecordKind, Rewriting};
use super::shards::{bytes_in, share_of};
use crate::runs::{ALL_HASHES, BucketLayout, Run, Span};

/// A store rounds an object up by about this much.
const ROUNDING: u64 = 32 << 10;
/// A store that frees a run as it is read does so in blocks, and may be so far behind.
const RELEASE_LAG: u64 = 1 << 20;
/// The share of a phase that is done first, to learn how much the whole will write.
const FIRST_SLICE: f64 = 1.0 / 16.0;
/// With thinner slices than this, merging between them would take all the time.
const THINNEST_SLICE: f64 = 1.0 / 32.0;
/// Sums are wider than their parts, so a merge that finds no duplicate writes this much more.
const WIDENING: f64 = 1.15;

pub(super) fn footprint(run: &Run) -> u64 {
    run.bytes() + ROUNDING
}

struct Budget<'p> {
    plan: &'p mut LayeredPlan,
    layout: BucketLayout,
    capacity: Capacity,
    /// The bytes that the next stage may add to the store.
    free: f64,
}

/// The bytes that a stage adds to the store.
type Growth = std::result::Result<f64, TooLarge>;

/// The work cannot go on at a fair pace without room for so many more bytes.
struct TooLarge(f64);

impl LayeredPlan {
    /// The bytes that the plan's runs take in a store.
    pub(super) fn held(&self, layout: BucketLayout, capacity: Capacity) -> u64 {
        let held = |(kind, run): &(RecordKind, Run)| {
            if !capacity.room.frees_as_it_reads {
                return footprint(run);
            }
            let unread = bytes_in(layout, [run], &self.unread(*kind)) as u64;
            footprint(run).min(unread + ROUNDING) + footprint(run).min(RELEASE_LAG)
        };
        self.runs.iter().map(held).sum()
    }

    /// Chooses the next stage, for a job that holds so many bytes `elsewhere`.
    pub(super) fn fit_in_room(
        &mut self,
        layout: BucketLayout,
        capacity: Capacity,
        elsewhere: u64,
    ) -> Result<Fallback> {
        self.unfit();
        let held = self.held(layout, capacity) + elsewhere;
        let room = capacity.room.reclaiming(self.spent);
        let (free, spent) = (room.spare_beside(held), self.spent as f64);
        match (Budget { plan: self, layout, capacity, free }).choose() {
            Ok(growth) if growth + spent <= free => Ok(Fallback::Keep),
            Ok(_) => Ok(Fallback::Discard),
            Err(TooLarge(growth)) => Err(room.too_small(held, growth)),
        }
    }
}

impl Budget<'_> {
    fn frees_as_it_reads(&self) -> bool {
        self.capacity.room.frees_as_it_reads
    }

    fn inputs(&self) -> impl Iterator<Item = &Run> {
        self.plan.inputs(self.layout).into_iter().map(|((_, run), _)| run)
    }

    fn input_bytes(&self) -> f64 {
        bytes_in(self.layout, self.inputs(), &self.plan.slice())
    }

    /// Gives the growth of a stage that writes about as much as it reads.
    fn growth_of_a_copy(&self) -> f64 {
        self.input_bytes() * (WIDENING - f64::from(u8::from(self.frees_as_it_reads())))
    }

    fn choose(&mut self) -> Growth {
        if self.plan.chore.is_some() {
            return self.slice_the_merge();
        }
        if let Some(growth) = self.split_first() {
            return Ok(growth);
        }
        if !self.plan.phase.plays_moves() {
            // The phase that wrote its input left room for it.
            return Ok(self.growth_of_a_copy());
        }
        let kinds = self.plan.runs.iter().map(|&(kind, _)| kind).filter(|kind| kind.is_summed());
        let mut kinds = Vec::from_iter(kinds);
        kinds.sort_unstable();
        kinds.dedup();
        let unmerged = |kind| (kind, self.unmerged(|other| other == kind));
        let largest = kinds.into_iter().map(unmerged).max_by(|a, b| a.1.total_cmp(&b.1));
        let largest = largest.filter(|&(_, bytes)| bytes > 0.0);
        let slice = self.next_slice();
        let is_worth_merging = |&(_, bytes): &_| match &slice {
            Ok((slice, _)) => {
                slice.start > 0 && slice.end < ALL_HASHES.end && bytes > self.free / 2.0
            }
            Err(_) => true,
        };
        if let Some((kind, _)) = largest.filter(is_worth_merging) {
            let slice = self.plan.unread(kind);
            self.plan.chore = Some(Chore { kind, rewriting: Rewriting::Merge, slice });
            return self.split_first().map_or_else(|| self.slice_the_merge(), Ok);
        }
        let growth;
        (self.plan.pass.slice, growth) = slice?;
        Ok(growth)
    }

    /// Puts a split before the next stage, if that needs one. Without the room, it does without.
    fn split_first(&mut self) -> Option<f64> {
        let split = self.plan.split_before(self.layout, self.capacity)?;
        let before = self.plan.chore.replace(split);
        let growth = self.growth_of_a_copy();
        if growth > self.free && !self.frees_as_it_reads() {
            self.plan.chore = before;
            return None;
        }
        Some(growth)
    }

    /// The bytes of the runs of some kinds that merging would shrink.
    fn unmerged(&self, is_chosen: impl Fn(RecordKind) -> bool) -> f64 {
        let runs = self.plan.runs.iter().filter(|(kind, run)| kind.is_summed() && !run.is_merged);
        let unread = |(kind, run): &(_, _)| bytes_in(self.layout, [run], &self.plan.unread(*kind));
        runs.filter(|(kind, _)| is_chosen(*kind)).map(unread).sum()
    }

    /// Gives the longest start of the next stage's hashes that is within a share of all hashes. It
    /// may be empty.
    fn slice_within(&self, share: f64) -> Span {
        let layout = self.layout.coarsest(self.inputs());
        let buckets = layout.buckets_in(&self.plan.slice());
        let length = (share * layout.buckets() as f64) as usize;
        layout.span_of_buckets(buckets.start..buckets.start + length.min(buckets.len()))
    }

    fn share_of_a_bucket(&self) -> f64 {
        1.0 / self.layout.coarsest(self.inputs()).buckets() as f64
    }

    /// A lasting store frees the runs of an earlier merge slice by slice, as each has few buckets.
    fn slice_the_merge(&mut self) -> Growth {
        let chore = self.plan.chore.as_mut().expect("there is a merge");
        chore.slice.end = ALL_HASHES.end;
        let rate = self.growth_of_a_copy() / share_of(&self.plan.slice());
        if self.frees_as_it_reads() || rate == 0.0 {
            return Ok(0.0);
        }
        let slice = self.slice_within(self.free / rate);
        if slice.is_empty() {
            return Err(TooLarge(self.growth_of_a_copy()));
        }
        let growth = rate * share_of(&slice);
        self.plan.chore.as_mut().expect("there is a merge").slice = slice;
        Ok(growth)
    }

    /// Bounds the bytes that the phase writes, before any of it is done. It takes every record for a
    /// class, with rather more moves than those of the layers that have been counted.
    fn most_written(&self) -> f64 {
        let mut branching = self.plan.layers.iter().map(|it| it.moves as f64 / it.positions as f64);
        let (branching, value_bits) = match self.plan.phase {
            Phase::Expand(_) => (branching.next_back(), 0),
            Phase::Ask(_) => (branching.reduce(f64::max), self.layout.hash_bits),
            _ => (branching.reduce(f64::max), 0),
        };
        let bytes = |run: &Run| {
            let width = f64::from(self.layout.hash_bits + run.value_bits + value_bits) / 8.0;
            run.records as f64 * (width + run.chances.bytes() as f64)
        };
        self.inputs().map(bytes).sum::<f64>() * (1.5 * branching.unwrap_or(0.0) + 2.0)
    }

    /// Gives the largest slice of the phase that fits, with its growth.
    fn next_slice(&self) -> std::result::Result<(Span, f64), TooLarge> {
        let rest = self.plan.slice();
        let (done, left) = (share_of(&(0..rest.start)), share_of(&rest));
        let written =
            if done > 0.0 { self.plan.pass.written as f64 / done } else { self.most_written() };
        let read = self.input_bytes() / left;
        // What a lasting store is given, it must also have the room to merge, or to answer.
        let waiting = self.unmerged(|kind| !self.plan.consumes(kind));
        let (rate, reserve) = match self.frees_as_it_reads() {
            true => (written - read, 0.0),
            false => (2.0 * written, waiting),
        };
        let fits_whole = match self.frees_as_it_reads() {
            true => rate * left <= self.free.max(0.0),
            false => written * left <= self.free && (rate - read) * left + reserve <= self.free,
        };
        if fits_whole {
            return Ok((rest, written * left));
        }
        let share = (self.free - reserve) / rate;
        let slice = self.slice_within(if done > 0.0 { share } else { share.min(FIRST_SLICE) });
        let thinnest = if done > 0.0 { THINNEST_SLICE } else { 0.0 };
        let thinnest = thinnest.max(self.share_of_a_bucket()).min(left);
        if share_of(&slice) < thinnest {
            return Err(TooLarge(rate * thinnest.max(FIRST_SLICE) + reserve));
        }
        let growth = written * share_of(&slice);
        Ok((slice, growth))
    }
}
