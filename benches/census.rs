//! The Mathrix census against a plain closure, one deal at a time; the merged census; and Hip's census rate.

mod support;

use std::ops::Range;

use hiptrix::{CensusOptions, RuleSet, RunOptions, census_hip};
use hiptrix_core::{Dice, Kernel};
use hiptrix_equation::table;
use hiptrix_mathrix::{Deals, Measure, MergedDeals, Tally};
use support::Target::{AtLeast, AtMost};
use support::{chosen, report, seconds};

const SAMPLE: u64 = 200_000;
const CELLS: usize = 24;

/// Lists a 4×6 deal's equations, and from each cell in turn puts coins back until none can return.
fn finishing_cells(coins: &[u8; CELLS], is_equation: &[Vec<bool>]) -> usize {
    let mut equations = [0u32; 96];
    let mut found = 0;
    for first in 0..CELLS {
        for (stride, room) in [(1, 6 - first % 6), (6, 4 - first / 6)] {
            let mut cells = 1 << first;
            let mut code = usize::from(coins[first]);
            for (length, is_equation) in (2..=room).zip(&is_equation[2..]) {
                let cell = first + (length - 1) * stride;
                cells |= 1 << cell;
                code = code * 6 + usize::from(coins[cell]);
                equations[found] = cells;
                found += usize::from(is_equation[code]);
            }
        }
    }
    let fills_the_board = |&last: &usize| {
        let mut set = 1u32 << last;
        let mut before = 0;
        while set != before {
            before = set;
            for &cells in &equations[..found] {
                set |= if (cells & !set).is_power_of_two() { cells } else { 0 };
            }
        }
        set.count_ones() as usize == CELLS
    };
    (0..CELLS).filter(fills_the_board).count()
}

fn plain(is_equation: &[Vec<bool>]) -> Vec<u64> {
    let mut tally = vec![0; CELLS + 1];
    for index in 0..SAMPLE {
        let mut coins = std::array::from_fn(|cell| cell as u8 % 6);
        Dice::new(1, index).shuffle(&mut coins);
        tally[finishing_cells(&coins, is_equation)] += 1;
    }
    tally
}

/// Tallies 2,000 ranges of a census's work, which are the same on every call.
fn random_ranges(whole: u64, length: u64, tally: impl Fn(Range<u64>) -> Tally) -> Tally {
    let mut dice = Dice::new(1, 0);
    let mut total = tally(0..0);
    for _ in 0..2000 {
        let first = dice.below(whole - length);
        total.add(&tally(first..first + length));
    }
    total
}

fn by_row(tally: &Tally) -> Vec<u64> {
    tally.rows.iter().map(|row| row.deals).collect()
}

fn solvable_share(rows: &[u64]) -> f64 {
    1.0 - rows[0] as f64 / rows.iter().sum::<u64>() as f64
}

fn has_equation(coins: &[u8]) -> bool {
    table::cost(coins, RuleSet::Classic).is_some()
}

fn deals_of(board: &str) -> Deals {
    Deals::new(board.parse().expect("a size"), &has_equation).expect("an even deal")
}

fn merged() {
    let small = MergedDeals::new(&deals_of("3x6"), &has_equation).expect("classic merges");
    let deals = deals_of("4x6");
    let full = MergedDeals::new(&deals, &has_equation).expect("classic merges");
    for (name, kernel) in [("vectors", Kernel::fastest()), ("portable", Kernel::Portable)] {
        let target = |most| (!matches!(kernel, Kernel::Portable)).then_some(AtMost(most));
        for (measure, most_seconds, most_minutes) in
            [(Measure::Solvable, 3.0, target(30.0)), (Measure::FinishingCells, 60.0, None)]
        {
            let time = seconds(1, || {
                assert_eq!(
                    small.tally(0..small.cases(), measure, kernel).solvable_deals(),
                    115_283_018_880
                );
            });
            report(&format!("3x6 merged, {measure:?}, {name}"), time, "s", target(most_seconds));
            let mut tally = Tally::new(deals.size(), measure);
            let time = seconds(1, || {
                tally = random_ranges(full.cases(), 8, |cases| full.tally(cases, measure, kernel))
            });
            assert!((solvable_share(&by_row(&tally)) - 0.959).abs() < 0.005);
            let minutes = time / tally.deals() as f64 * deals.total() as f64 / 60.0;
            report("  4x6, from 2,000 random ranges", minutes, "min", most_minutes);
        }
    }
}

fn mathrix() {
    let by_code = |length: u32| {
        let coins =
            move |code: u32| (0..length).rev().map(move |place| (code / 6u32.pow(place) % 6) as u8);
        let codes = (0..6u32.pow(length)).filter(|_| length >= 2);
        codes.map(|code| has_equation(&Vec::from_iter(coins(code)))).collect()
    };
    let is_equation: Vec<Vec<bool>> = (0..=6).map(by_code).collect();
    let deals = deals_of("4x6");
    let expected = plain(&is_equation);
    let nanoseconds = 1e9 / SAMPLE as f64;
    let slow = seconds(3, || assert_eq!(plain(&is_equation), expected));
    report("4x6 sample, plain closure, per deal", slow * nanoseconds, "ns", None);
    for (name, kernel, target) in
        [("vectors", Kernel::fastest(), Some(AtLeast(20.0))), ("portable", Kernel::Portable, None)]
    {
        let sample = || deals.tally_sample(1, 0..SAMPLE, Measure::FinishingCells, kernel);
        let fast = seconds(9, || assert_eq!(by_row(&sample()), expected));
        report(&format!("4x6 sample, {name}, per deal"), fast * nanoseconds, "ns", None);
        report("  against the plain closure", slow / fast, "×", target);
    }
    let mut tally = Vec::new();
    let ranked = |kernel| {
        let tally = |ranks| deals.tally_ranks(ranks, Measure::FinishingCells, kernel);
        by_row(&random_ranges(deals.total() as u64, 1 << 18, tally))
    };
    let time = seconds(1, || tally = ranked(Kernel::fastest()));
    assert_eq!(tally, ranked(Kernel::Portable));
    // The deals of one range share most of their coins, so 2,000 ranges are a rough sample.
    assert!((solvable_share(&tally) - solvable_share(&expected)).abs() < 0.015);
    let exact = time / tally.iter().sum::<u64>() as f64;
    report("4x6 ranked, 2,000 random ranges, per deal", exact * 1e9, "ns", None);
    report("  against the plain closure", slow / SAMPLE as f64 / exact, "×", Some(AtLeast(20.0)));
    report("  all 4x6 deals, in core-years", exact * deals.total() as f64 / 31_557_600.0, "", None);
}

fn hip() {
    let board = "5x5".parse().expect("a size");
    let run = RunOptions { threads: 1, ..RunOptions::default() };
    let time = seconds(3, || {
        let census = census_hip(board, &CensusOptions::default(), &run).expect("it fits");
        assert_eq!(census.winning, 3_909_773);
    });
    report("Hip 5x5, one thread, per position", time * 1e9 / 4_211_688.0, "ns", None);
}

fn main() {
    for (part, run) in [("mathrix", mathrix as fn()), ("merged", merged), ("hip", hip)] {
        if chosen(part) {
            run();
        }
    }
}
