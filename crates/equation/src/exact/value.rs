//! Quotients of sums, and their field operations.

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{One, Zero};

use super::sum::{Factors, Sum, Term};
use super::{Exact, Trouble};
use crate::Undefined;

/// `under` is 1, or has several terms of which the leading one is 1. It is never zero.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Value {
    pub(super) over: Sum,
    pub(super) under: Sum,
}

impl From<Sum> for Value {
    fn from(over: Sum) -> Self {
        Self { over, under: Sum::one() }
    }
}

impl From<Term> for Value {
    fn from(term: Term) -> Self {
        Sum::from(term).into()
    }
}

impl From<BigRational> for Value {
    fn from(number: BigRational) -> Self {
        Term::constant(number).into()
    }
}

impl Value {
    pub(super) fn whole(number: impl Into<BigInt>) -> Self {
        BigRational::from(number.into()).into()
    }

    pub(super) fn fraction(over: i32, under: i32) -> Self {
        BigRational::new(over.into(), under.into()).into()
    }

    fn quotient(over: Sum, under: Sum) -> Exact<Self> {
        if under == Sum::one() {
            return Ok(over.into());
        }
        if let Some(quotient) = over.divided_exactly(&under) {
            return Ok(quotient.into());
        }
        let lead = under.leading_term().ok_or(Trouble::Undefined(Undefined::DivisionByZero))?;
        let scale = Term::constant(BigRational::one()).combined(&lead, -1)?.into();
        Ok(Self { over: over.times(&scale)?, under: under.times(&scale)? })
    }

    pub(super) fn as_sum(&self) -> Option<&Sum> {
        (self.under == Sum::one()).then_some(&self.over)
    }

    pub(super) fn as_term(&self) -> Option<Term> {
        self.as_sum()?.only_term()
    }

    /// The value, if it is known to be a fraction.
    pub(super) fn rational(&self) -> Option<BigRational> {
        if self.over.is_zero() {
            return Some(BigRational::zero());
        }
        self.as_term()
            .filter(|term| term.factors == Factors::default())
            .map(|term| term.coefficient)
    }

    pub(super) fn is(&self, number: i32) -> bool {
        *self == Self::whole(number)
    }

    pub(super) fn negated(&self) -> Self {
        Self { over: self.over.negated(), under: self.under.clone() }
    }

    /// The value must be known not to be zero.
    pub(super) fn inverted(&self) -> Exact<Self> {
        Self::quotient(self.under.clone(), self.over.clone())
    }

    pub(super) fn plus(&self, other: &Self) -> Exact<Self> {
        if self.under == other.under {
            return Self::quotient(self.over.clone().plus(&other.over), self.under.clone());
        }
        let over = self.over.times(&other.under)?.plus(&other.over.times(&self.under)?);
        Self::quotient(over, self.under.times(&other.under)?)
    }

    pub(super) fn minus(&self, other: &Self) -> Exact<Self> {
        self.plus(&other.negated())
    }

    pub(super) fn times(&self, other: &Self) -> Exact<Self> {
        Self::quotient(self.over.times(&other.over)?, self.under.times(&other.under)?)
    }
}
