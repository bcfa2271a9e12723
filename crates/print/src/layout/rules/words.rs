//! The rules in words. Up to `sums`, they are meant for a reader of ten.

use std::collections::BTreeSet;

use hiptrix_play::{RuleSet, Start};

use crate::Item;

pub struct Words {
    pub goal: &'static str,
    pub steps: Vec<&'static str>,
    /// These say what the puzzles' rule sets allow.
    pub notes: Vec<String>,
}

/// What each rule set adds to the one before.
const OPERATIONS: [(RuleSet, &str); RuleSet::ALL.len()] = [
    (RuleSet::Sums, "+ and −"),
    (RuleSet::Arithmetic, "× and ÷, brackets, a minus sign in front, absolute value"),
    (RuleSet::Powers, "powers (but not 0^0), √, factorial (!)"),
    (
        RuleSet::Classic,
        "log and alog (base 10), C(n,k), P(n,k), logs and roots whose base or degree is made of coins \
        and comes first; ln, exp, trigonometric and hyperbolic functions and their inverses (in \
        radians) where input and result are both rational, such as cos(0)",
    ),
    (RuleSet::Open, "floor, ceil, sgn, every function on any value, and functions of functions"),
];

const LIMITS: &str = "keep to whole numbers, fractions and their square roots, and never stack \
    one-input functions: (3!)! and √√4 are not allowed";

pub fn of(start: &Start, items: &[Item]) -> Words {
    match start {
        Start::Hip(_) => hip(),
        Start::Mathrix(..) => mathrix(items.iter().filter_map(|item| item.start.rules()).collect()),
    }
}

/// This is enough for a reader who has seen the rules before.
pub fn in_brief(start: &Start) -> &'static str {
    match start {
        Start::Hip(_) => {
            "Hip Solitaire: move a piece one step to make a square, and take away the piece at the \
            opposite corner. Leave only three."
        }
        Start::Mathrix(..) => {
            "The Mathrix: put signs between coins that touch in a line, so that what you read is \
            true. Then cross out one of them. Leave only one."
        }
    }
}

fn hip() -> Words {
    let steps = vec![
        "Move a piece one step to an empty cell: up, down, sideways or diagonally.",
        "It must make a square with three other pieces. The square can be any size, and it can be tilted.",
        "Take away the piece at the opposite corner. If you made more squares, take one from each.",
        "Write down where you moved from and to. Then move again.",
    ];
    Words { goal: "Hip Solitaire: leave only three pieces", steps, notes: Vec::new() }
}

fn mathrix(sets: BTreeSet<RuleSet>) -> Words {
    let is_sums_only = sets.iter().all(|&set| set == RuleSet::Sums);
    let make_an_equation = if is_sums_only {
        "Read them from either end. Put +, − and one = between them, so that what you read is true."
    } else {
        "Read them from either end, and make a true equation with one equals sign."
    };
    let steps = vec![
        "Pick two or more coins that touch in a line, across or down. You cannot jump a gap.",
        make_an_equation,
        "Use each coin once, in order, and no other numbers. Do not join 1 and 2 to make 12.",
        "Write it down, and cross out one of those coins. That leaves a gap. Then pick again.",
    ];
    let notes = if is_sums_only { Vec::new() } else { operations(&sets) };
    Words { goal: "The Mathrix: leave only one coin", steps, notes }
}

/// The first set is spelt out in full, and each later one builds on the last.
fn operations(sets: &BTreeSet<RuleSet>) -> Vec<String> {
    let mut sentences = Vec::new();
    let mut previous = None;
    for &set in sets {
        let added = OPERATIONS.iter().filter(|row| previous < Some(row.0) && row.0 <= set);
        let added = added.map(|row| row.1).collect::<Vec<_>>().join("; ");
        let also = if previous.is_some() { "all of the above, and " } else { "" };
        sentences.push(format!("The {set} rules allow {also}{added}."));
        previous = Some(set);
    }
    if sets.contains(&RuleSet::Powers) || sets.contains(&RuleSet::Classic) {
        let scope =
            if sets.contains(&RuleSet::Open) { "Except under the open rules," } else { "Always" };
        sentences.push(format!("{scope} {LIMITS}."));
    }
    sentences
}
