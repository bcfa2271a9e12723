//! Whole-number arithmetic for scores, so that no platform's floating point decides a grade.

use std::ops::RangeInclusive;

use crate::Dice;

/// A chance, as a share of [`CERTAIN`].
pub type Chance = u64;
pub const CERTAIN: Chance = 1 << 48;

/// One bit, in the unit of [`log2`].
pub const BIT: u64 = 1 << 10;

/// The binary logarithm, in 1024ths of a bit. Zero is taken for one.
pub fn log2(number: u64) -> u64 {
    let whole = number.max(1).ilog2();
    let mut mantissa = (u128::from(number.max(1)) << 31 >> whole) as u64;
    (0..BIT.ilog2()).fold(whole.into(), |bits, _| {
        // Squaring doubles the logarithm, which brings its next bit before the point.
        mantissa = (mantissa * mantissa) >> 31;
        let bit = mantissa >> 32;
        mantissa >>= bit;
        2 * bits + bit
    })
}

/// Gives ten points for each bit above `floor`.
pub fn points(bits: u64, floor: u64) -> u32 {
    (10 * bits.saturating_sub(floor) / BIT) as u32
}

/// Says how far a number is from those that are wanted.
pub fn distance(number: u32, wanted: &RangeInclusive<u32>) -> u32 {
    number.abs_diff(number.clamp(*wanted.start(), *wanted.end()))
}

/// Picks an item with a chance in proportion to its weight. `None` if they weigh nothing.
pub fn draw<T: Copy>(dice: &mut Dice, weighted: &[(T, u64)]) -> Option<T> {
    let mut place = dice.below(weighted.iter().map(|&(_, weight)| weight).sum());
    for &(item, weight) in weighted {
        if place < weight {
            return Some(item);
        }
        place -= weight;
    }
    None
}

/// Words a chance of 2^−`bits`, such as "about 1 game in 40".
pub fn odds(bits: u64) -> String {
    let games = libm::exp2(bits as f64 / BIT as f64);
    let unit = libm::pow(10.0, libm::floor(libm::log10(games)) - 1.0).max(1.0);
    match (games / unit).round() * unit {
        _ if bits == 0 => "every game".to_owned(),
        _ if games < 4.0 => format!("about {:.0}% of games", (100.0 / games).min(99.0)),
        rounded if rounded < 1e6 => {
            format!("about 1 game in {}", hiptrix_notation::grouped(rounded as u64))
        }
        _ => format!("about 1 game in 10^{:.0}", libm::log10(games)),
    }
}

/// Words how many first moves win, such as "only 1 of 9 first moves wins".
pub fn first_moves(winning: usize, all: usize) -> String {
    match (winning, all) {
        (1, 1) => "the first move is forced".to_owned(),
        _ if winning == all => format!("all {all} first moves win"),
        (1, _) => format!("only 1 of {all} first moves wins"),
        _ if 3 * winning <= all => format!("only {winning} of {all} first moves win"),
        _ => format!("{winning} of {all} first moves win"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn logarithms_are_those_of_floating_point_rounded_down() {
        for number in (1..5000).chain((12..64).map(|power| (1 << power) + (7 << (power - 4)))) {
            let error = (number as f64).log2() * BIT as f64 - log2(number) as f64;
            assert!((-1e-6..1.001).contains(&error), "{number}");
        }
    }
}
