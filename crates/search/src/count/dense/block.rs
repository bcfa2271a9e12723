//! Fills one block: each set, the largest first, sums the ways of the sets one move before it.

use std::array::from_fn;

use hiptrix_core::simd::prelude::*;
use hiptrix_core::simd::{Simd, f64x8, u64x8};
use hiptrix_core::{Key, ones};

use super::shape::{OCTET, OCTET_BITS, Shape};

/// For each set of an octet, 64 bits of the ways to reach it.
pub(super) type Limb = [u64; OCTET];
/// For each set of an octet, the pieces for which it holds the rest of some group. Such a piece may
/// be removed from the set, or, if it is missing, may just have been.
pub(super) type Loose = [u32; OCTET];

/// The ways of some octets. The high limb is zero, and is never written, unless the octet is deep.
pub(super) struct Ways<T> {
    pub low: T,
    pub high: T,
}

impl Ways<&mut [Limb]> {
    #[inline(always)]
    pub fn of(&self, octet: usize, set: usize) -> u128 {
        u128::from(self.high[octet][set]) << 64 | u128::from(self.low[octet][set])
    }
}

/// Finds the loose pieces of a block's sets.
pub(super) struct Loosener {
    /// For each piece of each group: the least octet of sets that holds the rest of the group, and
    /// the places there that do.
    seeds: Vec<(usize, Loose)>,
    /// A place in the array is its set, with these bits inverted.
    inverted: usize,
}

impl Loosener {
    pub fn new(groups: &[Key], inverted: u32) -> Self {
        let inverted = inverted as usize;
        let seed = |group: Key, piece: usize| {
            let rest = group as usize ^ 1 << piece;
            let holds_rest = |place: usize| (rest % OCTET) & !(place ^ inverted) == 0;
            (rest / OCTET, from_fn(|place| u32::from(holds_rest(place)) << piece))
        };
        let seeds =
            groups.iter().flat_map(|&group| ones(group).map(move |piece| seed(group, piece)));
        Self { seeds: seeds.collect(), inverted }
    }

    /// Each piece is entered at the least set where it is loose, then spread to the larger.
    #[inline(always)]
    pub fn find(&self, first: u32, loose: &mut [Loose]) {
        let either = |a: Loose, b: &Loose| from_fn(|set| a[set] | b[set]);
        let within_block = loose.len() - 1;
        let held = ((first as usize ^ self.inverted) / OCTET) | within_block;
        loose.fill(Loose::default());
        for (octet, seed) in self.seeds.iter().filter(|(octet, _)| octet & !held == 0) {
            let place = &mut loose[(octet ^ (self.inverted / OCTET)) & within_block];
            *place = either(*place, seed);
        }
        for bit in 0..loose.len().ilog2() {
            for pair in loose.chunks_exact_mut(2 << bit) {
                let (lower, upper) = pair.split_at_mut(1 << bit);
                let (without, with) =
                    if self.inverted == 0 { (lower, upper) } else { (upper, lower) };
                for (with, without) in with.iter_mut().zip(without) {
                    *with = either(*with, without);
                }
            }
        }
    }
}

/// The forms that a [`Sum`] can have: 64 bits, 128 bits, or floating point.
const SHALLOW: u8 = 0;
const DEEP: u8 = 1;
const CHANCE: u8 = 2;

/// The ways of one octet while they are summed. Unless it is deep, the high limb is left alone.
#[derive(Clone, Copy)]
struct Sum<S: Simd, const FORM: u8> {
    low: u64x8<S>,
    high: u64x8<S>,
    loose: u64x8<S>,
}

impl<S: Simd, const FORM: u8> Sum<S, FORM> {
    #[inline(always)]
    fn load(simd: S, ways: &Ways<&mut [Limb]>, octet: usize, loose: &Loose) -> Self {
        Self {
            low: u64x8::load_array(simd, ways.low[octet]),
            high: u64x8::load_array(simd, if FORM == DEEP { ways.high[octet] } else { [0; OCTET] }),
            loose: u64x8::load_array(simd, from_fn(|set| loose[set].into())),
        }
    }

    #[inline(always)]
    fn store(self, ways: &mut Ways<&mut [Limb]>, octet: usize) {
        ways.low[octet] = self.low.to_array();
        if FORM == DEEP {
            ways.high[octet] = self.high.to_array();
        }
    }

    /// Adds to each set for which its one of `pieces` is loose.
    #[inline(always)]
    fn add(&mut self, pieces: Limb, low: Limb, high: impl FnOnce() -> Limb) {
        let simd = self.low.simd;
        let none = u64x8::splat(simd, 0);
        let is_barred = (self.loose & u64x8::load_array(simd, pieces)).simd_eq(none);
        let added = is_barred.select(none, u64x8::load_array(simd, low));
        if FORM == CHANCE {
            self.low = (self.low.bitcast::<f64x8<S>>() + added.bitcast::<f64x8<S>>()).bitcast();
            return;
        }
        self.low += added;
        if FORM == DEEP {
            let carry = self.low.simd_lt(added).select(u64x8::splat(simd, 1), none);
            self.high += is_barred.select(none, u64x8::load_array(simd, high())) + carry;
        }
    }

    /// Makes some moves within the octet: each set gains from itself in `from`, with one of `pieces`.
    #[inline(always)]
    fn add_own(&mut self, from: Self, pieces: Limb) {
        let before = |limb: u64x8<S>| from_fn(|set| limb[set | pieces[set] as usize]);
        self.add(pieces, before(from.low), || before(from.high));
    }

    /// Makes all twelve: to the sets that lack one of the octet's three pieces, then two, then all.
    /// A list has the piece that each of the sets 0 to 7 gains by, or 0. So the first says that set 3
    /// gains from 3 + 4, set 5 from 5 + 2, and set 6 from 6 + 1.
    #[inline(always)]
    fn settle(&mut self, shares: [f64; OCTET]) {
        self.take_means(shares, 0);
        self.add_own(*self, [0, 0, 0, 4, 0, 2, 1, 0]);
        self.take_means(shares, 1);
        let lacking_one = *self;
        self.add_own(lacking_one, [0, 2, 1, 0, 1, 0, 0, 0]);
        self.add_own(lacking_one, [0, 4, 4, 0, 2, 0, 0, 0]);
        self.take_means(shares, 2);
        let lacking_two = *self;
        self.add_own(lacking_two, [1, 0, 0, 0, 0, 0, 0, 0]);
        self.add_own(lacking_two, [2, 0, 0, 0, 0, 0, 0, 0]);
        self.add_own(lacking_two, [4, 0, 0, 0, 0, 0, 0, 0]);
        self.take_means(shares, 3);
    }

    /// Turns the sums of chances into means, in the sets that lack so many of the octet's pieces.
    #[inline(always)]
    fn take_means(&mut self, shares: [f64; OCTET], lacking: u32) {
        if FORM == CHANCE {
            let is_due = |set: usize| set.count_ones() + lacking == OCTET_BITS;
            let factors = from_fn(|set| if is_due(set) { shares[set] } else { 1.0 });
            let factors = f64x8::load_array(self.low.simd, factors);
            self.low = (self.low.bitcast::<f64x8<S>>() * factors).bitcast();
        }
    }
}

/// A block that is being filled.
pub(super) struct Block<'a> {
    pub shape: Shape,
    /// The place of its first set.
    pub first: u32,
    pub loose: &'a [Loose],
    pub ways: Ways<&'a mut [Limb]>,
}

impl Block<'_> {
    #[inline(always)]
    pub fn first_of(&self, octet: usize) -> u32 {
        self.first | (octet as u32) << OCTET_BITS
    }

    /// Appends the stored form: every low limb, and then the high limbs of the deep octets.
    /// They are in the processor's byte order, which is little-endian on all that Hiptrix supports.
    pub fn encode(&self, bytes: &mut Vec<u8>) {
        bytes.extend_from_slice(bytemuck::cast_slice(self.ways.low));
        if self.shape.is_deep(self.first) {
            for octet in
                (0..self.loose.len()).filter(|&octet| self.shape.is_deep(self.first_of(octet)))
            {
                bytes.extend_from_slice(bytemuck::bytes_of(&self.ways.high[octet]));
            }
        }
    }

    /// Adds the moves from a stored block, whose sets have `piece` besides.
    #[inline(always)]
    pub fn add_stored<S: Simd>(&mut self, simd: S, piece: u32, bytes: &[u8]) {
        let decoded = |limb: &[u8; size_of::<Limb>()]| bytemuck::cast(*limb);
        let (lows, highs) = bytes.as_chunks().0.split_at(self.loose.len());
        let mut highs = highs.iter();
        let pieces = [1 << piece; OCTET];
        for (octet, (low, loose)) in lows.iter().zip(self.loose).enumerate() {
            let first = self.first_of(octet);
            if self.shape.is_deep(first) {
                let high = if self.shape.is_deep(first | 1 << piece) { highs.next() } else { None };
                let mut sum = Sum::<S, DEEP>::load(simd, &self.ways, octet, loose);
                sum.add(pieces, decoded(low), || high.map_or([0; OCTET], decoded));
                sum.store(&mut self.ways, octet);
            } else if self.shape.holds_chances {
                let mut sum = Sum::<S, CHANCE>::load(simd, &self.ways, octet, loose);
                sum.add(pieces, decoded(low), Limb::default);
                sum.store(&mut self.ways, octet);
            } else {
                let mut sum = Sum::<S, SHALLOW>::load(simd, &self.ways, octet, loose);
                sum.add(pieces, decoded(low), Limb::default);
                sum.store(&mut self.ways, octet);
            }
        }
    }

    /// Adds the moves from the slab's finished blocks, each given with its extra piece, and then
    /// those within the block.
    #[inline(always)]
    pub fn complete<S: Simd>(&mut self, simd: S, finished: &[(u32, Ways<&[Limb]>)]) {
        for octet in (0..self.loose.len()).rev() {
            if self.shape.is_deep(self.first_of(octet)) {
                self.complete_octet::<S, DEEP>(simd, finished, octet);
            } else if self.shape.holds_chances {
                self.complete_octet::<S, CHANCE>(simd, finished, octet);
            } else {
                self.complete_octet::<S, SHALLOW>(simd, finished, octet);
            }
        }
    }

    #[inline(always)]
    fn complete_octet<S: Simd, const FORM: u8>(
        &mut self,
        simd: S,
        finished: &[(u32, Ways<&[Limb]>)],
        octet: usize,
    ) {
        let mut sum = Sum::<S, FORM>::load(simd, &self.ways, octet, &self.loose[octet]);
        for (piece, before) in finished {
            sum.add([1 << piece; OCTET], before.low[octet], || before.high[octet]);
        }
        for bit in ones((!octet & (self.loose.len() - 1)) as u64) {
            let before = octet | 1 << bit;
            sum.add([(OCTET as u64) << bit; OCTET], self.ways.low[before], || {
                self.ways.high[before]
            });
        }
        // Most sets cannot be won, and so have no chance to divide.
        if FORM != CHANCE || sum.low.to_array() != [0; OCTET] {
            sum.settle(if FORM == CHANCE { self.shares(octet) } else { [1.0; OCTET] });
            sum.store(&mut self.ways, octet);
        }
    }

    /// Gives the chance of each move of each set, in a sweep whose places are the pieces that are gone.
    #[inline(always)]
    fn shares(&self, octet: usize) -> [f64; OCTET] {
        let first = self.first_of(octet);
        let moves = |set: usize| (self.loose[octet][set] & !(first + set as u32)).count_ones();
        from_fn(|set| 1.0 / f64::from(moves(set).max(1)))
    }
}
