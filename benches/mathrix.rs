//! The Mathrix's counts against a plain loop over all subsets, and the quickness of its refusals.

mod support;

use std::process::Command;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use hiptrix::{CountOptions, GameKind, GameOptions, Puzzle, RuleSet, RunOptions, check_equation};
use hiptrix_equation::table;
use hiptrix_mathrix::SAMPLE_DEAL;
use rayon::prelude::*;
use support::Target::{AtLeast, AtMost};
use support::{chosen, report, seconds};

const THREADS: usize = 2;
const POSITIONS: u64 = 16_777_208;
const SOLUTIONS: u128 = 56_049_227_339_524;

/// The cells of each string that is an equation.
fn equations() -> Vec<usize> {
    let coins: Vec<u8> =
        SAMPLE_DEAL.bytes().filter(u8::is_ascii_digit).map(|digit| digit - b'0').collect();
    let mut equations = Vec::new();
    for first in 0..24 {
        for (stride, room) in [(1, 6 - first % 6), (6, 4 - first / 6)] {
            for length in 2..=room {
                let cells = || (0..length).map(|n| first + n * stride);
                let string: Vec<u8> = cells().map(|cell| coins[cell]).collect();
                equations.extend(
                    table::cost(&string, RuleSet::Classic)
                        .map(|_| cells().map(|cell| 1 << cell).sum::<usize>()),
                );
            }
        }
    }
    equations
}

/// Each subset, largest first, sums the ways of the subsets one move before it. 64 bits are enough for
/// this deal. Rows of 4,096 subsets with equally many high bits are independent, and run in parallel.
fn plain() -> (u64, u128) {
    let equations = equations();
    let ways: Vec<AtomicU64> = (0..1 << 24).map(|_| AtomicU64::new(0)).collect();
    let removable: Vec<u32> = (0..1usize << 24)
        .into_par_iter()
        .map(|set| {
            equations
                .iter()
                .filter(|&&cells| cells & set == cells)
                .fold(0, |all, &cells| all | cells as u32)
        })
        .collect();
    ways[(1 << 24) - 1].store(1, Relaxed);
    for level in (0..=12).rev() {
        let rows: Vec<usize> = (0..4096usize).filter(|row| row.count_ones() == level).collect();
        rows.par_iter().for_each(|row| {
            for set in (row << 12..(row + 1) << 12).rev() {
                let mut total = ways[set].load(Relaxed);
                let mut gaps = !set % (1 << 24);
                while gaps != 0 {
                    let coin = gaps & gaps.wrapping_neg();
                    gaps ^= coin;
                    if removable[set | coin] as usize & coin != 0 {
                        total += ways[set | coin].load(Relaxed);
                    }
                }
                ways[set].store(total, Relaxed);
            }
        });
    }
    let positions = ways.par_iter().filter(|ways| ways.load(Relaxed) > 0).count() as u64;
    (positions, (0..24).map(|coin| u128::from(ways[1 << coin].load(Relaxed))).sum())
}

fn counts() {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(THREADS).build().unwrap();
    let puzzle = || Puzzle::new(GameKind::Mathrix, None, &GameOptions::default()).unwrap();
    let run = RunOptions { threads: THREADS, ..RunOptions::default() };
    let full_count = || {
        let count = puzzle().count_with(&CountOptions::default(), &run).unwrap();
        assert_eq!((count.positions, count.solutions), (POSITIONS, SOLUTIONS));
    };
    let plain = seconds(5, || assert_eq!(pool.install(plain), (POSITIONS, SOLUTIONS)));
    let full = seconds(5, full_count);
    let only = seconds(25, || assert_eq!(puzzle().count_solutions(&run).unwrap(), SOLUTIONS));
    for (what, time) in [("plain loop", plain), ("full count", full), ("--solutions-only", only)] {
        report(&format!("mathrix: {what}"), 1e3 * time, "ms", None);
    }
    report("mathrix: full count against plain", plain / full, "×", Some(AtLeast(3.0)));
    report("mathrix: --solutions-only against plain", plain / only, "×", Some(AtLeast(100.0)));
}

fn latency() {
    let start = seconds(25, || {
        let output =
            Command::new(env!("CARGO_BIN_EXE_hiptrix")).args(["equation", "5", "4", "1"]).output();
        assert_eq!(output.unwrap().stdout, b"5-4=1\n");
    });
    report("hiptrix equation 5 4 1, whole process", 1e3 * start, "ms", Some(AtMost(20.0)));
    let nested = format!("{}1{}=1", "(".repeat(400), ")".repeat(400));
    for (what, text) in [
        ("5^5^5^5=1", "5^5^5^5=1"),
        ("(3!5!)!^4=1", "(3!5!)!^4=1"),
        ("400 brackets", &nested),
        ("1 MB", &"1+".repeat(500_000)),
    ] {
        let time = seconds(5, || assert!(check_equation(text, RuleSet::Open).is_err()));
        report(&format!("refusing {what}"), 1e3 * time, "ms", Some(AtMost(10.0)));
    }
}

fn main() {
    if chosen("mathrix") {
        counts();
        latency();
    }
}
