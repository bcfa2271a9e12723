//! Powers, roots and logarithms, all by way of x^y = exp(y ln x).

use num_bigint::BigInt;
use num_integer::Integer;
use num_rational::BigRational;
use num_traits::{One, Signed, ToPrimitive};

use super::atoms::Atom;
use super::numbers::{factors, product};
use super::sum::{Sum, Term};
use super::{Evaluator, Exact, MAX_BITS, Trouble, Value};
use crate::Undefined;

impl Evaluator {
    pub(super) fn sqrt(&mut self, x: &Value) -> Exact {
        self.power(x, &Value::fraction(1, 2))
    }

    pub(super) fn power(&mut self, x: &Value, y: &Value) -> Exact {
        if x.is(0) {
            let power = self.sign(y)?.is_gt().then(|| x.clone());
            return power.ok_or(Trouble::Undefined(Undefined::PowerOfZero));
        }
        if y.is(1) {
            return Ok(x.clone());
        }
        let exponent = y.rational();
        if self.sign(x)?.is_lt() {
            let Some(exponent) = exponent.as_ref().filter(|exponent| exponent.denom().is_odd())
            else {
                return Err(match (exponent, y.as_term()) {
                    (Some(_), _) => Trouble::Undefined(Undefined::EvenRoot),
                    (_, Some(term)) if term.factors.atoms.is_empty() => {
                        Trouble::Undefined(Undefined::IrrationalPower)
                    }
                    _ => Trouble::Undecided(
                        "the base is negative, and the exponent is not known exactly",
                    ),
                });
            };
            let size = self.power(&x.negated(), y)?;
            return Ok(if exponent.numer().is_odd() { size.negated() } else { size });
        }
        if exponent.is_some_and(|exponent| exponent.denom().is_even())
            && let Some(root) = self.denested_root(x)
        {
            return self.power(&root, &y.plus(y)?);
        }
        let logarithm = self.ln(x)?.times(y)?;
        self.exp(&logarithm)
    }

    /// √(a ± √b) = √((a+d)/2) ± √((a−d)/2), which is simpler if d = √(a² − b) is rational.
    fn denested_root(&mut self, x: &Value) -> Option<Value> {
        let terms: Vec<Value> = x.as_sum()?.terms().map(Value::from).collect();
        let [a, root_b] = &terms[..] else { return None };
        let b = root_b.times(root_b).ok()?;
        a.rational().filter(Signed::is_positive).and(b.rational())?;
        let d =
            self.sqrt(&a.times(a).ok()?.minus(&b).ok()?).ok().filter(|d| d.rational().is_some())?;
        let mut half_root =
            |d: &Value| self.sqrt(&a.plus(d).ok()?.times(&Value::fraction(1, 2)).ok()?).ok();
        let larger = half_root(&d)?;
        let smaller = half_root(&d.negated())?;
        if self.sign(root_b).ok()?.is_lt() { larger.minus(&smaller) } else { larger.plus(&smaller) }
            .ok()
    }

    pub(super) fn ln(&mut self, x: &Value) -> Exact {
        if self.sign(x)?.is_le() {
            return Err(Trouble::Undefined(Undefined::Logarithm));
        }
        self.ln_of_size(&x.over)?.minus(&self.ln_of_size(&x.under)?)
    }

    /// ln |sum|, split into the logarithms of its factors.
    fn ln_of_size(&mut self, sum: &Sum) -> Exact {
        let Some(Term { coefficient, factors: parts }) = sum.only_term() else {
            let size = self.abs(&sum.clone().into())?;
            return Ok(self.symbol(Atom::Ln(size)));
        };
        let signed = |number: &BigInt, sign: i64| {
            factors(number).into_iter().map(move |(prime, n)| (prime, BigInt::from(sign) * n))
        };
        let primes = signed(&coefficient.numer().abs(), 1).chain(signed(coefficient.denom(), -1));
        let mut logarithm = Sum::default();
        for (prime, exponent) in primes.map(|(prime, n)| (prime, n.into())).chain(parts.roots) {
            let mut term = Term::constant(exponent);
            term.factors.atoms.insert(self.intern(Atom::LnPrime(prime)), 1);
            logarithm.add(term);
        }
        parts.atoms.into_iter().try_fold(logarithm.into(), |total: Value, (id, exponent)| {
            let logarithm = match &self.atom(id).0 {
                Atom::Exp(argument) => argument.clone(),
                _ => self.symbol(Atom::Ln(self.abs(&id.to_the(1))?)),
            };
            total.plus(&logarithm.times(&Value::whole(exponent))?)
        })
    }

    /// The product of the exponentials of the terms, unless that is too large to hold.
    pub(super) fn exp(&mut self, x: &Value) -> Exact {
        let by_terms = x.as_sum().and_then(|sum| {
            sum.terms().try_fold(Value::whole(1), |product, term| {
                product.times(&self.exp_of_term(term)).ok()
            })
        });
        Ok(by_terms.unwrap_or_else(|| self.symbol(Atom::Exp(x.clone()))))
    }

    fn exp_of_term(&mut self, mut term: Term) -> Value {
        let whole = term.coefficient.to_i32().filter(|_| term.coefficient.is_integer());
        let undone = match (self.only_factor(&term), whole) {
            (Some(Atom::LnPrime(prime)), _) => {
                let mut power = Term::constant(BigRational::one());
                power.multiply_by_power(prime, &term.coefficient).map(|()| power.into()).ok()
            }
            (Some(Atom::Ln(x)), Some(exponent)) => multiplied_out(x, exponent).ok(),
            _ => None,
        };
        undone.unwrap_or_else(|| {
            // exp(3x) is kept as exp(x)^3, so that it can meet exp(x) × exp(2x).
            let exponent = term.coefficient.numer().to_i16().unwrap_or(1);
            term.coefficient =
                product(&term.coefficient, &BigRational::new(1.into(), exponent.into()));
            self.intern(Atom::Exp(term.into())).to_the(exponent.into())
        })
    }
}

/// x^exponent by repeated squaring, for an x other than zero.
fn multiplied_out(x: &Value, exponent: i32) -> Exact {
    match exponent {
        _ if u64::from(exponent.unsigned_abs()) > MAX_BITS => {
            Err(Trouble::Undecided("the power is too large"))
        }
        ..0 => multiplied_out(x, -exponent)?.inverted(),
        0 => Ok(Value::whole(1)),
        1 => Ok(x.clone()),
        _ => {
            let half = multiplied_out(x, exponent / 2)?;
            half.times(&half)?.times(&multiplied_out(x, exponent % 2)?)
        }
    }
}
