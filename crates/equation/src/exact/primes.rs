use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Zero};

use super::budget;

const LARGEST_TRIAL: u32 = 1000;
const LARGEST_DEGREE: u32 = 12;

/// The prime factors of a positive number, with their exponents.
///
/// What is left after trial division is treated as one prime. That can hide an equality, but cannot
/// prove a false one.
pub(super) fn factors(number: &BigInt) -> Vec<(BigInt, u32)> {
    let mut rest = number.clone();
    let mut factors = Vec::new();
    for trial in 2..=LARGEST_TRIAL {
        if rest.is_one() {
            break;
        }
        budget::spend(budget::words(&rest));
        let trial = BigInt::from(trial);
        let mut exponent = 0;
        while let (quotient, remainder) = rest.div_rem(&trial)
            && remainder.is_zero()
        {
            budget::spend(budget::words(&rest));
            rest = quotient;
            exponent += 1;
        }
        factors.extend((exponent > 0).then_some((trial, exponent)));
    }
    if !rest.is_one() {
        let mut exponent = 1;
        for degree in 2..=LARGEST_DEGREE {
            while let root = rest.nth_root(degree)
                && root.pow(degree) == rest
            {
                rest = root;
                exponent *= degree;
            }
        }
        factors.push((rest, exponent));
    }
    factors
}
