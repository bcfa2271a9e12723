//! Sums of terms, in a normal form: like terms are gathered, and none is zero.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{One, ToPrimitive, Zero};

use super::atoms::AtomId;
use super::numbers::{product, total};
use super::{Exact, MAX_BITS, Trouble, budget};

const MAX_TERMS: usize = 48;
const TOO_LARGE: Trouble = Trouble::Undecided("the value is too large to hold exactly");

/// A term without its coefficient.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Factors {
    /// Bases, with exponents strictly between 0 and 1.
    pub roots: BTreeMap<BigInt, BigRational>,
    /// No exponent here is 0.
    pub atoms: BTreeMap<AtomId, i32>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Term {
    pub coefficient: BigRational,
    pub factors: Factors,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Sum(BTreeMap<Factors, BigRational>);

impl Term {
    pub fn constant(coefficient: BigRational) -> Self {
        Self { coefficient, factors: Factors::default() }
    }

    /// Multiplies by `base^exponent`, for a base above 1.
    pub fn multiply_by_power(&mut self, base: &BigInt, exponent: &BigRational) -> Exact<()> {
        let exponent = total(exponent, &self.factors.roots.remove(base).unwrap_or_default());
        let whole = exponent.floor().to_integer().to_i32();
        let whole =
            whole.filter(|whole| u64::from(whole.unsigned_abs()) * (base.bits() - 1) <= MAX_BITS);
        let power = BigRational::from(base.clone()).pow(whole.ok_or(TOO_LARGE)?);
        self.coefficient = product(&self.coefficient, &power);
        if !exponent.is_integer() {
            self.factors.roots.insert(base.clone(), total(&exponent, &-exponent.floor()));
        }
        Ok(())
    }

    /// `self × other^sign`, where `sign` is 1 or −1.
    pub fn combined(&self, other: &Self, sign: i32) -> Exact<Self> {
        budget::check()?;
        let mut term = self.clone();
        term.coefficient = product(&self.coefficient, &other.coefficient.pow(sign));
        for (base, exponent) in &other.factors.roots {
            term.multiply_by_power(base, &product(exponent, &BigInt::from(sign).into()))?;
        }
        for (&atom, exponent) in &other.factors.atoms {
            let total = term.factors.atoms.entry(atom).or_default();
            *total = total
                .checked_add(exponent * sign)
                .filter(|total| total.unsigned_abs() < 1 << 30)
                .ok_or(TOO_LARGE)?;
        }
        term.factors.atoms.retain(|_, exponent| *exponent != 0);
        let size = term.coefficient.numer().bits() + term.coefficient.denom().bits();
        if size > 3 * MAX_BITS { Err(TOO_LARGE) } else { Ok(term) }
    }
}

impl From<Term> for Sum {
    fn from(term: Term) -> Self {
        let mut sum = Self::default();
        sum.add(term);
        sum
    }
}

impl Sum {
    pub fn one() -> Self {
        Term::constant(BigRational::one()).into()
    }

    pub fn is_zero(&self) -> bool {
        self.0.is_empty()
    }

    pub fn terms(&self) -> impl ExactSizeIterator<Item = Term> {
        self.0.iter().map(|(factors, coefficient)| Term {
            coefficient: coefficient.clone(),
            factors: factors.clone(),
        })
    }

    pub fn only_term(&self) -> Option<Term> {
        self.terms().next().filter(|_| self.0.len() == 1)
    }

    pub fn add(&mut self, Term { coefficient, factors }: Term) {
        let total = match self.0.remove(&factors) {
            Some(earlier) => total(&earlier, &coefficient),
            None => coefficient,
        };
        if !total.is_zero() {
            self.0.insert(factors, total);
        }
    }

    pub fn negated(&self) -> Self {
        Self(self.0.iter().map(|(factors, coefficient)| (factors.clone(), -coefficient)).collect())
    }

    pub fn plus(mut self, other: &Self) -> Self {
        other.terms().for_each(|term| self.add(term));
        self
    }

    pub fn times(&self, other: &Self) -> Exact<Self> {
        if *other == Self::one() {
            return Ok(self.clone());
        }
        let weight = |sum: &Self| {
            sum.0.values().map(|c| 64 + c.numer().bits() + c.denom().bits()).sum::<u64>()
        };
        let ours = self.0.len();
        let theirs = other.0.len();
        if ours * theirs > 4 * MAX_TERMS
            || weight(self) * theirs as u64 + weight(other) * ours as u64 > 8 * MAX_BITS
        {
            return Err(TOO_LARGE);
        }
        let mut product = Self::default();
        for ours in self.terms() {
            for theirs in other.terms() {
                product.add(ours.combined(&theirs, 1)?);
            }
        }
        Ok(product)
    }

    /// The greatest term in an order that multiplying by atoms preserves.
    pub fn leading_term(&self) -> Option<Term> {
        self.terms().max_by(|a, b| {
            let a = &a.factors.atoms;
            let b = &b.factors.atoms;
            let first_difference =
                a.keys().chain(b.keys()).filter(|atom| a.get(atom) != b.get(atom)).min();
            first_difference.map_or(Ordering::Equal, |atom| {
                a.get(atom).unwrap_or(&0).cmp(b.get(atom).unwrap_or(&0))
            })
        })
    }

    /// The quotient, if long division soon leaves nothing over.
    pub fn divided_exactly(&self, divisor: &Self) -> Option<Self> {
        let lead = divisor.leading_term()?;
        let mut rest = self.clone();
        let mut quotient = Self::default();
        for _ in 0..=self.0.len().min(MAX_TERMS) {
            let Some(top) = rest.leading_term() else { return Some(quotient) };
            let step = top.combined(&lead, -1).ok()?;
            rest = rest.plus(&divisor.times(&step.clone().into()).ok()?.negated());
            quotient.add(step);
        }
        None
    }
}
