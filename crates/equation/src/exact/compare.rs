//! Signs, equality, and values in words.

use std::cmp::Ordering;

use num_traits::{Signed, ToPrimitive};

use super::atoms::Atom;
use super::sum::Sum;
use super::{Evaluator, Exact, Trouble, Value};
use crate::Amount;

/// Longer fractions are given roughly.
const MAX_SHOWN_BITS: u64 = 100;

impl Evaluator {
    pub(super) fn sign(&self, x: &Value) -> Exact<Ordering> {
        let unknown = Trouble::Undecided("a value is too large or too close to zero");
        let (over, under) = self.sum_sign(&x.over).zip(self.sum_sign(&x.under)).ok_or(unknown)?;
        Ok(if under.is_lt() { over.reverse() } else { over })
    }

    fn sum_sign(&self, sum: &Sum) -> Option<Ordering> {
        if sum.is_zero() {
            return Some(Ordering::Equal);
        }
        // Going by the factors works even where the bounds overflow or underflow.
        let mut signs = sum.terms().map(|term| {
            let start =
                if term.coefficient.is_negative() { Ordering::Less } else { Ordering::Greater };
            term.factors.atoms.into_iter().try_fold(start, |sign, (id, exponent)| {
                let (atom, bounds) = self.atom(id);
                let negative = !matches!(atom, Atom::Exp(_)) && bounds.sign()?.is_lt();
                Some(if negative && exponent % 2 != 0 { sign.reverse() } else { sign })
            })
        });
        let first = signs.next()?;
        first.filter(|_| signs.all(|sign| sign == first)).or_else(|| self.sum_bounds(sum).sign())
    }

    /// `None` if there is no proof either way.
    pub(crate) fn equal(&mut self, x: &Value, y: &Value) -> Option<bool> {
        // Logarithms tame huge values, and squares undo an outer root. Both keep equality.
        let views: [fn(&mut Self, &Value) -> Exact; 2] =
            [Self::ln, |this, x| this.power(x, &Value::whole(2))];
        self.same(x, y).or_else(|| {
            if self.sign(x).ok()? != self.sign(y).ok()? {
                return Some(false);
            }
            let x = self.abs(x).ok()?;
            let y = self.abs(y).ok()?;
            views.into_iter().find_map(|view| {
                let x = view(self, &x).ok()?;
                let y = view(self, &y).ok()?;
                self.same(&x, &y)
            })
        })
    }

    fn same(&self, x: &Value, y: &Value) -> Option<bool> {
        let by_algebra = x.minus(y).and_then(|difference| self.sign(&difference)).ok();
        by_algebra
            .or_else(|| self.bounds(x).plus(self.bounds(&y.negated())).sign())
            .map(Ordering::is_eq)
    }

    /// Uses more digits if a few would make the two look the same, and says whether that fails too.
    pub(crate) fn describe_pair(&self, x: &Value, y: &Value) -> (Amount, Amount, bool) {
        let a = self.bounds(x).low;
        let b = self.bounds(y).low;
        let gap = (a - b).abs() / a.abs().max(b.abs()).max(1.0);
        let digits = if gap < 1e-3 { 11 } else { 3 };
        (self.describe(x, digits), self.describe(y, digits), gap < 1e-11)
    }

    fn describe(&self, x: &Value, digits: usize) -> Amount {
        let rational = x.rational();
        if let Some(x) =
            rational.as_ref().filter(|x| x.numer().bits().max(x.denom().bits()) <= MAX_SHOWN_BITS)
        {
            return Amount::Exact(x.to_string());
        }
        let bounds = self.bounds(x);
        let rough = rational.and_then(|x| x.to_f64()).unwrap_or(bounds.low.midpoint(bounds.high));
        match rough.abs() {
            _ if bounds.low > 1e300 => Amount::Huge,
            _ if bounds.high < -1e300 => Amount::HugelyNegative,
            _ if bounds.high - bounds.low < 1e-300 => Amount::Tiny,
            size if !size.is_finite() || bounds.high - bounds.low > size / 1e3 => Amount::Unknown,
            0.01..1e9 => Amount::About(format!("{rough:.digits$}")),
            _ => Amount::About(format!("{rough:.digits$e}").replace('e', "×10^")),
        }
    }
}
