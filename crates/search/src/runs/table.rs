//! The dedup table: sums the values of equal keys, for one bucket at a time.
//!
//! Its unit is a cache line of four keys and their values. One vector compare finds a key or the
//! first free slot, and a line is so seldom full that there is next to no branch to mispredict.

use hiptrix_core::simd::prelude::*;
use hiptrix_core::simd::{Simd, u8x64, u64x4};
use hiptrix_core::{Kernel, in_fours, ones, vectorised};
use hiptrix_exec::{Result, prefetch};

use super::batch::{CAPACITY, Part};
use super::{Reader, Value};
use crate::CountError;

/// No remainder has the top bit, as some bits went to the bucket.
const VACANT: u64 = u64::MAX;
const SLOTS: usize = 4;
/// At 1.7 keys a line, about one line in thirty overflows into the next.
const PLANNED_KEYS_IN_TEN_LINES: usize = 17;
const MOST_KEYS_PER_LINE: usize = 3;
const MIN_LINES: usize = 4;
/// A line is fetched so many records before it is needed.
const AHEAD: usize = 16;
/// For each set of slots, a mask of the first.
static FIRST_OF: [Mask; 1 << SLOTS] = {
    let mut masks = [Mask([0; SLOTS]); 1 << SLOTS];
    let mut slots = 1usize;
    while slots < masks.len() {
        masks[slots].0[slots.trailing_zeros() as usize] = u64::MAX;
        slots += 1;
    }
    masks
};

#[derive(Clone, Copy)]
#[repr(align(32))]
struct Mask([u64; SLOTS]);

/// The slots fill in order. The value of a vacant one is zero.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
struct Line<V: Value> {
    keys: [u64; SLOTS],
    values: V::Four,
}

pub(crate) struct DedupTable<V: Value> {
    lines: Vec<Line<V>>,
    len: usize,
    max_lines: usize,
    /// The line at which the search for each key of a batch begins.
    homes: Box<[u32; CAPACITY + AHEAD]>,
    kernel: Kernel,
}

impl<V: Value> DedupTable<V> {
    pub fn new(bytes: usize, kernel: Kernel) -> Self {
        let max_lines = Self::most_lines_in(bytes);
        let homes = Box::new([0; CAPACITY + AHEAD]);
        let mut table = Self { lines: Vec::new(), len: 0, max_lines, homes, kernel };
        table.clear_for(0);
        table
    }

    /// The keys that a table of so many bytes holds with no loss of speed.
    pub fn keys_planned_in(bytes: usize) -> usize {
        Self::most_lines_in(bytes) * PLANNED_KEYS_IN_TEN_LINES / 10
    }

    fn most_lines_in(bytes: usize) -> usize {
        // While it grows, its records are held beside it.
        (bytes / size_of::<Line<V>>() * 2 / 3).max(MIN_LINES)
    }

    /// Replaces the contents by one part of a bucket. Returns false if that does not fit.
    pub fn load(&mut self, reader: &mut Reader, bucket: usize, part: Part) -> Result<bool> {
        // The hash is uniform, so one bucket's size predicts the next.
        self.clear_for(if self.len > 0 { self.len } else { reader.records_in(bucket) / 4 });
        reader.read(self.kernel, bucket, |batch| {
            part.select(batch);
            Ok(self.add(batch.remainders(), batch.values())?)
        })
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn clear_for(&mut self, keys: usize) {
        let lines = (10 * keys / PLANNED_KEYS_IN_TEN_LINES).clamp(MIN_LINES, self.max_lines);
        if lines > self.lines.capacity() {
            self.lines = Vec::with_capacity(self.max_lines.min(lines + lines / 8));
        }
        self.lines.clear();
        let empty = Line { keys: [VACANT; SLOTS], values: V::Four::default() };
        self.kernel.run(
            #[inline(always)]
            || self.lines.extend(std::iter::repeat_n(empty, lines)),
        );
        self.len = 0;
    }

    /// Appends each key, with `high_bits` set in it, and its value.
    pub fn copy_out(&self, high_bits: u64, keys: &mut Vec<u64>, values: &mut Vec<V>) {
        let first = keys.len();
        keys.resize(first + self.len + SLOTS, 0);
        values.resize(first + self.len + SLOTS, V::default());
        let new_keys = &mut keys[first..];
        let new_values = &mut values[first..];
        vectorised!(self.kernel.narrow(), simd => copy_lines(simd, &self.lines, high_bits, new_keys, new_values));
        keys.truncate(first + self.len);
        values.truncate(first + self.len);
    }

    /// Gives the value of each key of a batch, or zero for one that is not there.
    pub fn look_up<'v>(&mut self, keys: &[u64], values: &'v mut Vec<V>) -> &'v [V] {
        values.resize(keys.len(), V::default());
        self.find_homes(keys);
        vectorised!(self.kernel.narrow(), simd => find_values(simd, &self.lines, &self.homes, keys, values));
        values
    }

    /// Returns false if the records do not fit.
    pub fn add(&mut self, mut keys: &[u64], mut values: &[V]) -> Result<bool, CountError> {
        while !keys.is_empty() {
            let lines = self.lines.len();
            if lines < self.max_lines && self.len > 2 * lines {
                self.grow()?;
                continue;
            }
            let count = (MOST_KEYS_PER_LINE * lines - self.len).min(keys.len()).min(CAPACITY);
            if count == 0 {
                return Ok(false);
            }
            self.find_homes(&keys[..count]);
            let Self { lines, homes, kernel, .. } = self;
            let added = vectorised!(kernel.narrow(), simd => insert(simd, lines, homes, &keys[..count], &values[..count]));
            self.len += added.ok_or(CountError::Overflow)?;
            keys = &keys[count..];
            values = &values[count..];
        }
        Ok(true)
    }

    #[cold]
    fn grow(&mut self) -> Result<(), CountError> {
        let mut keys = Vec::new();
        let mut values = Vec::new();
        self.copy_out(0, &mut keys, &mut values);
        self.clear_for(2 * keys.len());
        self.add(&keys, &values).map(drop)
    }

    fn find_homes(&mut self, keys: &[u64]) {
        let lines = self.lines.len() as u32;
        let homes = &mut self.homes[..keys.len()];
        vectorised!(self.kernel, _simd => hash_to_lines(keys, lines, homes));
    }
}

#[inline(always)]
fn hash_to_lines(keys: &[u64], lines: u32, homes: &mut [u32]) {
    let lines = u64::from(lines);
    // A run may be in the order of a table. With the same hash, it would pile up in a smaller one.
    let multiplier = 0xd6e8_feb8_6659_fd93u64.wrapping_mul(2 * lines + 1);
    for (home, key) in homes.iter_mut().zip(keys) {
        *home = (((key.wrapping_mul(multiplier) >> 32) * lines) >> 32) as u32;
    }
}

/// Finds the first line from `place` on that holds `key` or has room for it. Gives also a bit for
/// each slot there that holds it or is vacant.
#[inline(always)]
fn search<S: Simd, V: Value>(lines: &[Line<V>], mut place: usize, key: u64x4<S>) -> (usize, usize) {
    loop {
        let held = u64x4::load_array(key.simd, lines[place].keys);
        let top_bits = held.simd_eq(key).to_vector() | held.cast_signed();
        let fitting = top_bits.simd_lt(0).to_bitmask() as usize;
        if fitting != 0 {
            return (place, fitting);
        }
        place = after(place, lines.len());
    }
}

/// Returns the number of new keys, or `None` if a sum overflowed.
///
/// Most keys are in their home line already, so the first pass does nothing else. Both store whole
/// vectors, as many virtual machines let no load pass a store whose address is not yet known.
#[inline(always)]
fn insert<S: Simd, V: Value>(
    simd: S,
    lines: &mut [Line<V>],
    homes: &[u32; CAPACITY + AHEAD],
    keys: &[u64],
    values: &[V],
) -> Option<usize> {
    assert!(keys.len() <= CAPACITY && keys.len() == values.len());
    let mut overflowed = false;
    let mut slots_found = [1; CAPACITY];
    for n in 0..keys.len() {
        fetch(lines, homes[n + AHEAD]);
        let line = &mut lines[homes[n] as usize];
        let slot = u64x4::load_array(simd, line.keys).simd_eq(keys[n]);
        overflowed |=
            V::add_in_slot(simd, &mut line.values, slot.to_vector().cast_unsigned(), values[n]);
        slots_found[n] = slot.to_bitmask() as u8;
    }
    let mut new_keys = u64x4::splat(simd, 0);
    for (group, slots_found) in slots_found.as_chunks().0.iter().enumerate() {
        let missing = u8x64::load_array(simd, *slots_found).simd_eq(0).to_bitmask();
        for n in ones(missing).map(|n| 64 * group + n) {
            let key = u64x4::splat(simd, keys[n]);
            let (place, fitting) = search(lines, homes[n] as usize, key);
            let line = &mut lines[place];
            let slot = u64x4::load_array(simd, FIRST_OF[fitting].0);
            let held = u64x4::load_array(simd, line.keys);
            let change = (held ^ key) & slot;
            line.keys = (held ^ change).to_array();
            new_keys += change >> 63;
            overflowed |= V::add_in_slot(simd, &mut line.values, slot, values[n]);
        }
    }
    (!overflowed).then_some(new_keys.reduce_sum() as usize)
}

#[inline(always)]
fn find_values<S: Simd, V: Value>(
    simd: S,
    lines: &[Line<V>],
    homes: &[u32; CAPACITY + AHEAD],
    keys: &[u64],
    values: &mut [V],
) {
    assert!(keys.len() <= CAPACITY && keys.len() == values.len());
    for n in 0..keys.len() {
        fetch(lines, homes[n + AHEAD]);
        let (place, fitting) = search(lines, homes[n] as usize, u64x4::splat(simd, keys[n]));
        values[n] = V::one_of(&lines[place].values, fitting.trailing_zeros() as usize % SLOTS);
    }
}

/// A line with wide values takes several lines of the cache.
#[inline(always)]
fn fetch<V: Value>(lines: &[Line<V>], place: u32) {
    let line = lines.as_ptr().wrapping_add(place as usize).cast::<[u8; 64]>();
    (0..size_of::<Line<V>>() / 64).for_each(|part| prefetch(line.wrapping_add(part)));
}

#[inline(always)]
fn after(place: usize, lines: usize) -> usize {
    #[cold]
    fn seldom() {}
    seldom();
    if place + 1 == lines { 0 } else { place + 1 }
}

/// Copies whole lines, each over the vacant slots of the one before.
#[inline(always)]
fn copy_lines<S: Simd, V: Value>(
    simd: S,
    lines: &[Line<V>],
    high_bits: u64,
    keys: &mut [u64],
    values: &mut [V],
) {
    let mut copied = 0;
    in_fours(
        lines.len(),
        #[inline(always)]
        |n| {
            let vacant = u64x4::load_array(simd, lines[n].keys).simd_eq(VACANT).to_bitmask();
            let place = copied;
            copied += SLOTS - vacant.count_ones() as usize;
            place
        },
        #[inline(always)]
        |n, place| {
            (u64x4::load_array(simd, lines[n].keys) | high_bits)
                .store_slice(&mut keys[place..place + SLOTS]);
            let four: [V; SLOTS] = std::array::from_fn(|slot| V::one_of(&lines[n].values, slot));
            values[place..place + SLOTS].copy_from_slice(&four);
        },
    );
}
