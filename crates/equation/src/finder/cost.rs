//! How plain an equation is to read: a price for each operation and each awkward value.

use crate::surd::Surd;
use crate::{Binary, RuleSet, Unary};

pub type Cost = u16;

/// Each is at least 1, so that an expression costs more than its operands.
const BINARY: [(Binary, Cost); 9] = [
    (Binary::Add, 3),
    (Binary::Subtract, 3),
    (Binary::Multiply, 4),
    (Binary::Divide, 5),
    (Binary::Power, 8),
    (Binary::Choose, 14),
    (Binary::Permute, 15),
    (Binary::Root, 15),
    (Binary::LogBase, 15),
];

const UNARY: [(Unary, Cost); 9] = [
    (Unary::Negate, 2),
    (Unary::Abs, 4),
    (Unary::Sqrt, 6),
    (Unary::Factorial, 7),
    (Unary::Log, 12),
    (Unary::Alog, 13),
    (Unary::Sign, 18),
    (Unary::Floor, 18),
    (Unary::Ceil, 18),
];

/// Lists the operations on two values that `rules` allows, with their prices.
pub(crate) fn binaries(rules: RuleSet) -> impl Iterator<Item = (Binary, Cost)> {
    BINARY.into_iter().filter(move |(binary, _)| binary.needs() <= rules)
}

/// Does the same for the operations on one value.
pub(crate) fn unaries(rules: RuleSet) -> impl Iterator<Item = (Unary, Cost)> {
    UNARY.into_iter().filter(move |(unary, _)| unary.needs() <= rules)
}

/// No operation costs more.
pub(super) const DEAREST: Cost = 18;

/// Added for each intermediate value.
pub(super) fn surcharge(value: Surd) -> Cost {
    let kind = match value {
        _ if value.is_root => 9,
        _ if value.is_whole() => 0,
        _ => 6,
    };
    let size = match value.height() {
        ..=10 => 0,
        11..=30 => 1,
        31..=125 => 3,
        _ => 6,
    };
    kind + size + if value.is_negative() { 2 } else { 0 }
}
