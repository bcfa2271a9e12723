//! The circular and hyperbolic functions and their inverses, in radians.

use num_traits::{One, ToPrimitive};

use super::atoms::Atom;
use super::{Evaluator, Exact, Trouble, Value};
use crate::Undefined;
use crate::{Ratio, Trig};

const OUTSIDE_DOMAIN: Trouble = Trouble::Undefined(Undefined::OutsideDomain);

impl Evaluator {
    pub(super) fn trig(&mut self, trig: Trig, x: &Value) -> Exact {
        if trig.inverse {
            let undone = self.undone(trig, x);
            return undone.map_or_else(|| self.inverse(trig.ratio, trig.hyperbolic, x), Ok);
        }
        let value = self.forward(trig.ratio, trig.hyperbolic, x)?;
        self.applied.push((trig, x.clone(), value.clone()));
        Ok(value)
    }

    /// The argument that gave `value`, if it is safely within the range of the inverse.
    fn undone(&self, inverse: Trig, value: &Value) -> Option<Value> {
        let (low, high) = match (inverse.ratio, inverse.hyperbolic) {
            (Ratio::Cos | Ratio::Sec, false) => (0.0, 3.125),
            (Ratio::Cos | Ratio::Sec, true) => (0.0, f64::INFINITY),
            (_, false) => (-1.5625, 1.5625),
            (_, true) => (f64::NEG_INFINITY, f64::INFINITY),
        };
        let forward = Trig { inverse: false, ..inverse };
        let uses =
            self.applied.iter().filter(|(trig, _, result)| *trig == forward && result == value);
        uses.map(|(_, x, _)| x)
            .find(|x| low <= self.bounds(x).low && self.bounds(x).high <= high)
            .cloned()
    }

    fn forward(&mut self, ratio: Ratio, hyperbolic: bool, x: &Value) -> Exact {
        let (sin, cos) = if hyperbolic { self.sinh_cosh(x) } else { self.sin_cos(x) }?;
        match ratio {
            Ratio::Sin => Ok(sin),
            Ratio::Cos => Ok(cos),
            Ratio::Tan => self.divide(&sin, &cos),
            Ratio::Cot => self.divide(&cos, &sin),
            Ratio::Sec => self.reciprocal(&cos),
            Ratio::Csc => self.reciprocal(&sin),
        }
    }

    fn sinh_cosh(&mut self, x: &Value) -> Exact<(Value, Value)> {
        let half = Value::fraction(1, 2);
        let up = self.exp(x)?.times(&half)?;
        let down = self.exp(&x.negated())?.times(&half)?;
        Ok((up.minus(&down)?, up.plus(&down)?))
    }

    fn sin_cos(&mut self, x: &Value) -> Exact<(Value, Value)> {
        let twelfths = x.times(&self.twelfths_of_pi(1)?.inverted()?)?.rational();
        if let Some(n) = twelfths.filter(|n| n.is_integer()).and_then(|n| n.to_i32())
            && let (Some(sin), Some(cos)) = (self.known_sine(n), self.known_sine(n % 24 + 6))
        {
            return Ok((sin, cos));
        }
        if self.sign(x).is_ok_and(|sign| sign.is_lt()) {
            return self.sin_cos(&x.negated()).map(|(sin, cos)| (sin.negated(), cos));
        }
        if let Some(sin) = self.sine_undone(x) {
            return Ok((sin.clone(), self.other_leg(&sin)?));
        }
        let complement = self.twelfths_of_pi(6)?.minus(x)?;
        if let Some(cos) = self.sine_undone(&complement) {
            return Ok((self.other_leg(&cos)?, cos));
        }
        Ok((self.symbol(Atom::Sin(x.clone())), self.symbol(Atom::Cos(x.clone()))))
    }

    /// The sine of an angle that is itself an arcsine or arctangent.
    fn sine_undone(&mut self, angle: &Value) -> Option<Value> {
        let term = angle.as_term().filter(|term| term.coefficient.pow(2).is_one())?;
        let sine = match self.only_factor(&term)?.clone() {
            Atom::Asin(x) => x,
            Atom::Atan(x) => {
                let hypotenuse = self.sqrt(&x.times(&x).ok()?.plus(&Value::whole(1)).ok()?).ok()?;
                self.divide(&x, &hypotenuse).ok()?
            }
            _ => return None,
        };
        sine.times(&term.coefficient.into()).ok()
    }

    /// √(1 − x²).
    fn other_leg(&mut self, x: &Value) -> Exact {
        self.sqrt(&Value::whole(1).minus(&x.times(x)?)?)
    }

    fn twelfths_of_pi(&mut self, n: i32) -> Exact {
        self.symbol(Atom::Pi).times(&Value::fraction(n, 12))
    }

    /// sin(nπ/12), where that is the square root of a fraction.
    fn known_sine(&mut self, n: i32) -> Option<Value> {
        let n = n.rem_euclid(24);
        let quarters = [Some(0), None, Some(1), Some(2), Some(3), None, Some(4)]
            [(n % 12).min(12 - n % 12) as usize]?;
        let size = self.sqrt(&Value::fraction(quarters, 4)).ok()?;
        Some(if n < 12 { size } else { size.negated() })
    }

    fn inverse(&mut self, ratio: Ratio, hyperbolic: bool, x: &Value) -> Exact {
        let one = Value::whole(1);
        let mut of_reciprocal = |ratio| self.inverse(ratio, hyperbolic, &self.reciprocal(x)?);
        let angle = match (ratio, hyperbolic) {
            (Ratio::Cot, false) if x.is(0) => self.twelfths_of_pi(6),
            (Ratio::Cot, _) => of_reciprocal(Ratio::Tan),
            (Ratio::Sec, _) => of_reciprocal(Ratio::Cos),
            (Ratio::Csc, _) => of_reciprocal(Ratio::Sin),
            (Ratio::Cos, false) => self.twelfths_of_pi(6)?.minus(&self.arc(Ratio::Sin, x)?),
            (_, false) => self.arc(ratio, x),
            (Ratio::Tan, true) => self
                .divide(&one.plus(x)?, &one.minus(x)?)
                .and_then(|odds| self.ln(&odds)?.times(&Value::fraction(1, 2))),
            (_, true) => {
                let shift = if ratio == Ratio::Sin { one } else { one.negated() };
                self.sqrt(&x.times(x)?.plus(&shift)?).and_then(|root| self.ln(&x.plus(&root)?))
            }
        };
        angle.map_err(
            |trouble| if let Trouble::Undefined(_) = trouble { OUTSIDE_DOMAIN } else { trouble },
        )
    }

    /// The arcsine or arctangent.
    fn arc(&mut self, ratio: Ratio, x: &Value) -> Exact {
        if self.sign(x).is_ok_and(|sign| sign.is_lt()) {
            return Ok(self.arc(ratio, &x.negated())?.negated());
        }
        for n in [0, 2, 3, 4, 6] {
            let angle = self.twelfths_of_pi(n)?;
            if self.forward(ratio, false, &angle).is_ok_and(|known| known == *x) {
                return Ok(angle);
            }
        }
        if ratio == Ratio::Tan {
            return Ok(self.symbol(Atom::Atan(x.clone())));
        }
        self.other_leg(x)?;
        Ok(self.symbol(Atom::Asin(x.clone())))
    }
}
