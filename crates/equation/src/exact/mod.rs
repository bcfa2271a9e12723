//! Exact real arithmetic, strong enough for what players write.
//!
//! A value is a quotient of sums of terms, and a term is a fraction times roots of primes times
//! *atoms*: numbers such as ln 2 that are kept as symbols. Two values are proved equal only by
//! algebra, and unequal only by exact fractions or disjoint intervals. Otherwise it is undecided.

mod atoms;
mod budget;
mod compare;
mod interval;
mod numbers;
mod powers;
mod sum;
mod trig;
mod value;

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{Signed, ToPrimitive};

use crate::{Binary, Expression, RuleSet, Trig, Unary, Undefined};
use atoms::Atom;
use value::Value;

/// Whole numbers beyond this many bits are kept as symbols. 5^5^5 is just within it.
const MAX_BITS: u64 = 8192;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Trouble {
    Undefined(Undefined),
    Undecided(&'static str),
    /// A function was used away from the rational points that the rule set allows.
    Irrational,
}

type Exact<T = Value> = Result<T, Trouble>;

pub(crate) struct Evaluator {
    rules: RuleSet,
    /// Each atom with its bounds. Equal atoms share a place, so comparing values never descends into them.
    atoms: Vec<(Atom, interval::Interval)>,
    /// Each use of a trigonometric function, with its argument and value, for an inverse to undo.
    applied: Vec<(Trig, Value, Value)>,
}

impl Evaluator {
    pub fn new(rules: RuleSet) -> Self {
        budget::renew();
        Self { rules, atoms: Vec::new(), applied: Vec::new() }
    }

    /// On trouble, also returns the part that caused it.
    pub fn evaluate<'e>(
        &mut self,
        expression: &'e Expression,
    ) -> Result<Value, (&'e Expression, Trouble)> {
        let value = match expression {
            Expression::Coin(coin) => Ok(Value::whole(*coin)),
            Expression::Unary(unary, operand) => {
                let operand = self.evaluate(operand)?;
                self.unary(*unary, &operand).and_then(|value| {
                    let is_rational = operand.rational().and(value.rational()).is_some();
                    let allowed = is_rational || !unary.only_at_rational_points(self.rules);
                    if allowed { Ok(value) } else { Err(self.not_a_rational_point(&operand)) }
                })
            }
            Expression::Binary(binary, first, second) => {
                let first = self.evaluate(first)?;
                let second = self.evaluate(second)?;
                self.binary(*binary, &first, &second)
            }
        };
        budget::check().and(value).map_err(|trouble| (expression, trouble))
    }

    /// The only rational points of the restricted functions are at 0 and 1.
    fn not_a_rational_point(&mut self, argument: &Value) -> Trouble {
        let mut points = [0, 1].into_iter().map(Value::whole);
        match points.any(|point| self.equal(argument, &point) != Some(false))
            && argument.rational().is_none()
        {
            true => Trouble::Undecided("the argument may or may not be rational"),
            false => Trouble::Irrational,
        }
    }

    fn unary(&mut self, unary: Unary, x: &Value) -> Exact {
        match unary {
            Unary::Negate => Ok(x.negated()),
            Unary::Abs => self.abs(x),
            Unary::Sqrt => self.sqrt(x),
            Unary::Factorial => self.selections(x, x, true),
            Unary::Log => self.binary(Binary::LogBase, &Value::whole(10), x),
            Unary::Alog => self.power(&Value::whole(10), x),
            Unary::Ln => self.ln(x),
            Unary::Exp => self.exp(x),
            Unary::Trig(trig) => self.trig(trig, x),
            Unary::Floor => self.floor(x),
            Unary::Ceil => Ok(self.floor(&x.negated())?.negated()),
            Unary::Sign => Ok(Value::whole(self.sign(x)? as i8)),
        }
    }

    fn binary(&mut self, binary: Binary, x: &Value, y: &Value) -> Exact {
        match binary {
            Binary::Add => x.plus(y),
            Binary::Subtract => x.minus(y),
            Binary::Multiply => x.times(y),
            Binary::Divide => self.divide(x, y),
            Binary::Power => self.power(x, y),
            Binary::Choose => self.selections(x, y, false),
            Binary::Permute => self.selections(x, y, true),
            Binary::LogBase if x.is(1) => Err(Trouble::Undefined(Undefined::BaseOne)),
            Binary::LogBase => {
                let (over, under) = (self.ln(y)?, self.ln(x)?);
                self.divide(&over, &under)
            }
            Binary::Root if x.is(0) => Err(Trouble::Undefined(Undefined::DegreeZero)),
            Binary::Root => self.power(y, &self.reciprocal(x)?),
        }
    }

    fn divide(&self, x: &Value, y: &Value) -> Exact {
        x.times(&self.reciprocal(y)?)
    }

    fn reciprocal(&self, x: &Value) -> Exact {
        if self.sign(x)?.is_eq() {
            Err(Trouble::Undefined(Undefined::DivisionByZero))
        } else {
            x.inverted()
        }
    }

    fn abs(&self, x: &Value) -> Exact {
        Ok(if self.sign(x)?.is_lt() { x.negated() } else { x.clone() })
    }

    fn floor(&self, x: &Value) -> Exact {
        let by_bounds = || BigRational::from_float(self.bounds(x).floor()?);
        let floor = x.rational().map(|x| x.floor()).or_else(by_bounds).map(Value::from);
        floor.ok_or(Trouble::Undecided("the value is too large or too close to a whole number"))
    }

    /// The ways to pick `k` of `n` things, in order or not.
    fn selections(&mut self, n: &Value, k: &Value, ordered: bool) -> Exact {
        let n = self.counting_number(n)?;
        let k = self.counting_number(k)?;
        if k > n {
            return Err(Trouble::Undefined(Undefined::PicksTooMany));
        }
        let k = if ordered { k } else { (&n - &k).min(k) };
        let mut ways = BigInt::from(1);
        for picked in 0..k.to_u64().unwrap_or(u64::MAX) {
            ways = ways * (&n - picked) / if ordered { 1 } else { picked + 1 };
            if ways.bits() > MAX_BITS {
                return Ok(self.symbol(Atom::Selections { n, k, ordered }));
            }
        }
        Ok(Value::whole(ways))
    }

    fn counting_number(&self, x: &Value) -> Exact<BigInt> {
        match x.rational() {
            Some(x) if x.is_integer() && !x.is_negative() => Ok(x.to_integer()),
            None if self.bounds(x).may_be_counting_number() => {
                Err(Trouble::Undecided("the argument is too large, or may not be a whole number"))
            }
            _ => Err(Trouble::Undefined(Undefined::NotWhole)),
        }
    }
}
