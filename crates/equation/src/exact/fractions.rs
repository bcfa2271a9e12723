//! Sums and products of fractions. `num`'s own use a binary GCD, which takes seconds on the
//! thousands of bits of a factorial even when the other number is 1.

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{Signed, Zero};

use super::budget;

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
        budget::spend(budget::words(&common));
        let remainder = &common % &rest;
        common = rest;
        rest = remainder;
    }
    BigRational::new_raw(over / &common, under / &common)
}
