//! Tallies the deals of one case. Each step packs together the lanes that the last left undecided.

use hiptrix_core::Kernel;
use hiptrix_core::lanes::{LANES, Lanes, NONE, slice};

use super::MergedDeals;
use super::case::Case;
use super::lane::counting_as;
use crate::census::sliced::Regrower;
use crate::census::{Measure, Tally};

/// Most splits that can be won fill the board from one likely pair within so many sweeps.
const QUICK_SWEEPS: usize = 3;

pub(super) struct Judge<'a> {
    pub deals: &'a MergedDeals,
    pub regrower: &'a Regrower,
    pub case: Case,
    pub number: u64,
    /// The case stands for so many, of which the others are its mirror images.
    pub images: u64,
    pub tally: &'a mut Tally,
}

/// Gives each bit of up to 256 lanes.
#[inline(never)]
pub(super) fn sliced(lanes: &[u64], kernel: Kernel) -> [Lanes; 64] {
    let mut words = [0; LANES];
    words[..lanes.len()].copy_from_slice(lanes);
    let mut bits = [NONE; 64];
    kernel.run(
        #[inline(always)]
        || slice(&words, &mut bits),
    );
    bits
}

impl Judge<'_> {
    pub fn run(mut self) {
        self.regrower.kernel.run(
            #[inline(always)]
            || {
                let splits = self.take_quick_wins();
                let (doubtful, least_rows) = self.refuse_doubtful_triples(&splits);
                let unsettled = self.allow_doubtful_triples(&doubtful, &least_rows);
                self.tell_twos_from_fours(&unsettled);
            },
        );
    }

    /// Counts the good pairs too. Returns the splits that are left.
    #[inline(always)]
    fn take_quick_wins(&mut self) -> Vec<u64> {
        let MergedDeals { splits, sliced_splits, .. } = self.deals;
        let sweeps = if self.regrower.measure == Measure::Solvable { QUICK_SWEEPS } else { 0 };
        let weight = self.split_weight();
        let mut left = Vec::with_capacity(splits.len());
        for (lanes, bits) in splits.chunks(LANES).zip(sliced_splits) {
            self.case.load(bits);
            let present = Lanes::first(lanes.len());
            let (won, with_good_pair) = self.regrower.quick_wins(&self.case, sweeps);
            self.tally.add_good_pairs(Some(weight * (with_good_pair & present).count()));
            self.add_all(1, lanes, won & present, weight);
            (present & !won).items().for_each(|lane| left.push(lanes[lane]));
        }
        left
    }

    /// Returns the splits that might do better otherwise, and the rows that they reach as it is.
    #[inline(always)]
    fn refuse_doubtful_triples(&mut self, splits: &[u64]) -> (Vec<u64>, Vec<usize>) {
        let last_row = self.tally.rows.len() - 1;
        let weight = self.split_weight();
        let mut doubtful = Vec::with_capacity(splits.len());
        let mut least_rows = Vec::with_capacity(splits.len());
        for lanes in splits.chunks(LANES) {
            let deals_in = self.measure(lanes);
            self.add_all(last_row, lanes, deals_in(last_row), weight);
            for row in 0..last_row {
                for lane in deals_in(row).items().map(|lane| lanes[lane]) {
                    if self.case.doubtful_cells(lane) == 0 {
                        self.add(row, lane, weight);
                    } else {
                        doubtful.push(lane);
                        least_rows.push(row);
                    }
                }
            }
        }
        (doubtful, least_rows)
    }

    /// Returns the splits that do better than before.
    #[inline(always)]
    fn allow_doubtful_triples(&mut self, splits: &[u64], least_rows: &[usize]) -> Vec<u64> {
        let weight = self.split_weight();
        let lenient: Vec<u64> = splits.iter().map(|&lane| counting_as(lane, 0, 0)).collect();
        let mut unsettled = Vec::with_capacity(splits.len());
        self.for_each_row(
            &lenient,
            #[inline(always)]
            |judge, index, row| match least_rows[index] == row {
                true => judge.add(row, splits[index], weight),
                false => unsettled.push(splits[index]),
            },
        );
        unsettled
    }

    /// Tries each value on each doubtful cell. The other even coins can lie in any order.
    #[inline(always)]
    fn tell_twos_from_fours(&mut self, splits: &[u64]) {
        let orders = &self.deals.orders;
        let mut lanes = Vec::new();
        let mut weights = Vec::new();
        for &split in splits {
            let doubtful = self.case.doubtful_cells(split);
            let orders = &orders[doubtful.count_ones() as usize];
            let mut fours = doubtful;
            loop {
                let orders = orders[fours.count_ones() as usize];
                if orders > 0 {
                    lanes.push(counting_as(split, doubtful ^ fours, fours));
                    weights.push(orders);
                }
                if fours == 0 {
                    break;
                }
                fours = (fours - 1) & doubtful;
            }
        }
        let weight = self.images * orders[0][0];
        self.for_each_row(
            &lanes,
            #[inline(always)]
            |judge, index, row| judge.add(row, lanes[index], weight * weights[index]),
        );
    }

    /// Counts the deals that one split stands for.
    #[inline(always)]
    fn split_weight(&self) -> u64 {
        self.images * self.deals.orders[0][0].pow(2)
    }

    /// Gives a function from a row of the tally to those of up to 256 lanes that belong in it.
    #[inline(always)]
    fn measure(&mut self, lanes: &[u64]) -> impl Fn(usize) -> Lanes + use<> {
        self.case.load(&sliced(lanes, self.regrower.kernel));
        let rows = self.regrower.rows(&self.case);
        let present = Lanes::first(lanes.len());
        #[inline(always)]
        move |row| rows.deals_in(row) & present
    }

    /// Calls `visit` with the index of each lane, and the row in which it belongs.
    #[inline(always)]
    fn for_each_row(&mut self, lanes: &[u64], mut visit: impl FnMut(&mut Self, usize, usize)) {
        for (first, lanes) in (0..).step_by(LANES).zip(lanes.chunks(LANES)) {
            let deals_in = self.measure(lanes);
            for row in 0..self.tally.rows.len() {
                deals_in(row).items().for_each(|lane| visit(self, first + lane, row));
            }
        }
    }

    /// Tallies the `chosen` lanes, which stand for `deals` each.
    #[inline(always)]
    fn add_all(&mut self, row: usize, lanes: &[u64], chosen: Lanes, deals: u64) {
        if let Some(first) = chosen.items().next() {
            self.add(row, lanes[first], deals * chosen.count());
        }
    }

    /// Cases come in rising order, so a row's first example is from the earliest case that has one.
    #[inline(always)]
    fn add(&mut self, row: usize, lane: u64, deals: u64) {
        let row = &mut self.tally.rows[row];
        row.deals += deals;
        if row.example.is_none() {
            row.example = Some(self.deals.example(self.number, lane));
        }
    }
}
