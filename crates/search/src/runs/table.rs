//! The dedup table: sums the values of equal keys, for one bucket at a time.

use std::hint::select_unpredictable;

use hiptrix_core::{Kernel, in_fours, ones, prefetch};
use hiptrix_exec::Result;

use super::reader::BATCH;
use super::{Reader, Record, Value};
use crate::CountError;

/// No remainder has all 64 bits, as some went to the bucket.
const VACANT: u64 = u64::MAX;
/// The records whose outcomes are noted in one word, and acted on afterwards.
const GROUP: usize = 64;
const MIN_SLOTS: usize = 16;

/// Open addressing with linear probing, never more than three quarters full.
pub(crate) struct DedupTable<V> {
    /// Their number is a power of two.
    slots: Vec<Record<V>>,
    len: usize,
    max_slots: usize,
    /// The hash is uniform, so one bucket's size predicts the next.
    expected: usize,
    kernel: Kernel,
}

/// A fraction of a bucket: the keys whose second hash begins with `prefix`.
#[derive(Clone, Copy)]
pub(crate) struct Part {
    prefix: u64,
    bits: u32,
}

impl Part {
    /// Moves this part's records to the front, and returns them.
    #[inline(always)]
    pub fn select<V: Value>(self, records: &mut [Record<V>]) -> &mut [Record<V>] {
        if self.bits == 0 {
            return records;
        }
        let mut kept = 0;
        for index in 0..records.len() {
            let second_hash = records[index].remainder.wrapping_mul(0xff51_afd7_ed55_8ccd);
            records[kept] = records[index];
            kept += usize::from(second_hash >> (64 - self.bits) == self.prefix);
        }
        &mut records[..kept]
    }
}

/// Calls `attempt` on a whole bucket, and on both halves of any part for which it returns false.
#[inline(always)]
pub(crate) fn for_each_part(mut attempt: impl FnMut(Part) -> Result<bool>) -> Result<()> {
    let mut parts = vec![Part { prefix: 0, bits: 0 }];
    while let Some(Part { prefix, bits }) = parts.pop() {
        if !attempt(Part { prefix, bits })? {
            parts.extend([0, 1].map(|half| Part { prefix: 2 * prefix + half, bits: bits + 1 }));
        }
    }
    Ok(())
}

impl<V: Value> DedupTable<V> {
    pub fn new(bytes: usize, kernel: Kernel) -> Self {
        // While it grows, the old slots take half as much again.
        let affordable = (bytes / size_of::<Record<V>>() * 2 / 3).max(MIN_SLOTS);
        Self { slots: Vec::new(), len: 0, max_slots: 1 << affordable.ilog2(), expected: 0, kernel }
    }

    /// Replaces the contents by one part of a bucket. Returns false if that does not fit.
    pub fn load(&mut self, reader: &mut Reader, bucket: usize, part: Part) -> Result<bool> {
        // A run may be in table order, which would pile up at one end of a smaller table.
        let largest_run = reader.sizes(bucket).max().unwrap_or(0) >> part.bits;
        self.clear_for(self.expected.max(largest_run));
        let fits =
            reader.read(self.kernel, bucket, |records| Ok(self.add(part.select(records))?))?;
        self.expected = self.len;
        Ok(fits)
    }

    pub fn len(&self) -> usize {
        self.len
    }

    /// Calls `write(n, record)` for each record, with n counting from zero.
    #[inline(always)]
    pub fn copy_out(&self, mut write: impl FnMut(usize, Record<V>)) {
        let mut n = 0;
        for group in self.slots.chunks(GROUP) {
            let in_use = group
                .iter()
                .rev()
                .fold(0, |set, slot| 2 * set + u64::from(slot.remainder != VACANT));
            for index in ones(in_use) {
                write(n, group[index]);
                n += 1;
            }
        }
    }

    /// Returns zero for a key that is not there.
    #[inline(always)]
    pub fn get(&self, remainder: u64) -> V {
        let mut index = home(remainder, self.slots.len());
        loop {
            let slot = self.slots[index & (self.slots.len() - 1)];
            if (slot.remainder ^ remainder).min(!slot.remainder) == 0 {
                return slot.value;
            }
            index += 1;
        }
    }

    /// Drops most of the records whose keys are not there.
    #[inline(always)]
    pub fn keep_likely<'r>(&self, records: &'r mut [Record<V>]) -> &'r mut [Record<V>] {
        let mut kept = 0;
        let last = self.slots.len() - 1;
        for start in (0..records.len()).step_by(GROUP) {
            let mut likely = 0u64;
            for (n, record) in records[start..].iter().take(GROUP).enumerate() {
                let home = home(record.remainder, self.slots.len());
                let [first, second] =
                    [home, home + 1].map(|slot| self.slots[slot & last].remainder);
                likely |=
                    u64::from((first == record.remainder) | (first.max(second) != VACANT)) << n;
            }
            for n in ones(likely) {
                records[kept] = records[start + n];
                kept += 1;
            }
        }
        &mut records[..kept]
    }

    pub fn clear_for(&mut self, records: usize) {
        self.reset((2 * records).next_power_of_two());
    }

    fn reset(&mut self, slots: usize) {
        let slots = slots.clamp(MIN_SLOTS, self.max_slots);
        self.slots.clear();
        self.slots.resize(slots, Record { remainder: VACANT, value: V::default() });
        self.len = 0;
    }

    /// Uses `records` as working space. Returns false if they do not fit.
    pub fn add(&mut self, mut records: &mut [Record<V>]) -> Result<bool, CountError> {
        while !records.is_empty() {
            let room = self.slots.len() / 4 * 3 - self.len;
            if room < records.len().min(self.slots.len() / 8) {
                if !self.grow()? {
                    return Ok(false);
                }
                continue;
            }
            let (now, later) = records.split_at_mut(room.min(records.len()));
            self.insert(now)?;
            records = later;
        }
        Ok(true)
    }

    #[cold]
    fn grow(&mut self) -> Result<bool, CountError> {
        if self.slots.len() == self.max_slots {
            return Ok(false);
        }
        let mut old = std::mem::take(&mut self.slots);
        self.reset(2 * old.len());
        old.retain(|slot| slot.remainder != VACANT);
        old.chunks_mut(BATCH).try_for_each(|records| self.insert(records))?;
        Ok(true)
    }

    /// Every record tries its first slot; those that found another key there try their second;
    /// and so on. Unlike a probing loop per record, this has no branch to mispredict.
    fn insert(&mut self, mut records: &mut [Record<V>]) -> Result<(), CountError> {
        let mut distance = 0;
        while !records.is_empty() {
            let mut unplaced = 0;
            for first in (0..records.len()).step_by(GROUP) {
                let group = &records[first..records.len().min(first + GROUP)];
                let slots = &mut self.slots[..];
                let tried = self.kernel.run(
                    #[inline(always)]
                    move || try_slots(slots, group, distance),
                );
                if tried.overflowed {
                    return Err(CountError::Overflow);
                }
                self.len += tried.new_keys;
                for n in ones(tried.moving_on) {
                    records[unplaced] = records[first + n];
                    unplaced += 1;
                }
            }
            records = &mut records[..unplaced];
            distance += 1;
        }
        Ok(())
    }
}

#[derive(Default)]
struct Tried {
    new_keys: usize,
    /// A bit for each record that found another key in its slot.
    moving_on: u64,
    overflowed: bool,
}

/// Offers each record of a group to the slot at `distance` from its home.
#[inline(always)]
fn try_slots<V: Value>(slots: &mut [Record<V>], group: &[Record<V>], distance: usize) -> Tried {
    assert!(!slots.is_empty() && (1..=GROUP).contains(&group.len()));
    let last = slots.len() - 1;
    let mut places = [0; GROUP];
    let mut tried = Tried::default();
    for (place, record) in places.iter_mut().zip(group) {
        *place = (home(record.remainder, slots.len()) + distance) & last;
        prefetch::<true, _>(slots, *place);
    }
    in_fours(
        group.len(),
        #[inline(always)]
        |n| places[n] & last,
        #[inline(always)]
        |n, place| {
            let record = group[n];
            let slot = &mut slots[place];
            let vacant = slot.remainder == VACANT;
            let owner = select_unpredictable(vacant, record.remainder, slot.remainder);
            let placed = owner == record.remainder;
            let (value, overflow) =
                slot.value.add(select_unpredictable(placed, record.value, V::default()));
            *slot = Record { remainder: owner, value };
            tried.overflowed |= overflow;
            tried.new_keys += usize::from(vacant);
            tried.moving_on = 2 * tried.moving_on + u64::from(!placed);
        },
    );
    Tried { moving_on: tried.moving_on.reverse_bits() >> (GROUP - group.len()), ..tried }
}

#[inline(always)]
fn home(remainder: u64, slots: usize) -> usize {
    (remainder.wrapping_mul(0xd6e8_feb8_6659_fd93) >> (64 - slots.trailing_zeros())) as usize
}
