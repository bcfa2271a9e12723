//! The arithmetic on large numbers that spends the budget: sums, products and prime factors.
//!
//! `num`'s own sums and products of fractions use a binary GCD, which takes seconds on the thousands
//! of bits of a factorial even when the other number is 1.

use num_bigint::BigInt;
use num_integer::Integer;
use num_rational::BigRational;
use num_traits::{One, Signed, Zero};

use super::budget;

const LARGEST_TRIAL: u32 = 1000;
const LARGEST_DEGREE: u32 = 12;

pub(super) fn product(x: &BigRational, y: &BigRational) -> BigRational {
    lowest_terms(x.numer() * y.numer(), x.denom() * y.denom())
}

pub(super) fn total(x: &BigRational, y: &BigRational) -> BigRational {
    lowest_terms(x.numer() * y.denom() + y.numer() * x.denom(), x.denom() * y.denom())
}

/// `under` is positive.
fn lowest_terms(over: BigInt, under: BigInt) -> BigRational {
    let mut common = over.abs();
    let mut rest = under.clone();
    while !rest.is_zero() {
        budget::spend_on(&common);
        let remainder = &common % &rest;
        common = rest;
        rest = remainder;
    }
    BigRational::new_raw(over / &common, under / &common)
}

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
        budget::spend_on(&rest);
        let trial = BigInt::from(trial);
        let mut exponent = 0;
        while let (quotient, remainder) = rest.div_rem(&trial)
            && remainder.is_zero()
        {
            budget::spend_on(&rest);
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
