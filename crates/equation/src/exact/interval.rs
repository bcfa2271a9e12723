//! Bounds that certainly contain a value. They can prove two values different, never equal.

use std::cmp::Ordering;

use num_rational::BigRational;
use num_traits::ToPrimitive;

/// Units in the last place by which every result is widened: several times `libm`'s errors.
const SLACK: usize = 8;

#[derive(Clone, Copy, Debug)]
pub(super) struct Interval {
    pub low: f64,
    pub high: f64,
}

impl Interval {
    const EVERYTHING: Self = Self { low: f64::NEG_INFINITY, high: f64::INFINITY };

    fn around(low: f64, high: f64) -> Self {
        if low.is_nan() || high.is_nan() {
            return Self::EVERYTHING;
        }
        (0..SLACK).fold(Self { low, high }, |so_far, _| Self {
            low: so_far.low.next_down(),
            high: so_far.high.next_up(),
        })
    }

    /// Infinity stands for a number too large for a float.
    pub fn near(x: f64) -> Self {
        Self::around(x, x)
    }

    pub fn of(x: &BigRational) -> Self {
        x.to_f64().map_or(Self::EVERYTHING, Self::near)
    }

    pub fn sign(self) -> Option<Ordering> {
        (self.low > 0.0)
            .then_some(Ordering::Greater)
            .or((self.high < 0.0).then_some(Ordering::Less))
    }

    pub fn floor(self) -> Option<f64> {
        Some(self.low.floor()).filter(|&floor| floor == self.high.floor())
    }

    pub fn may_be_counting_number(self) -> bool {
        self.high.floor() >= self.low.max(0.0)
    }

    pub fn at_least(self, least: f64) -> Self {
        Self { low: self.low.max(least), ..self }
    }

    pub fn plus(self, other: Self) -> Self {
        Self::around(self.low + other.low, self.high + other.high)
    }

    pub fn times(self, other: Self) -> Self {
        // The values themselves are finite, so zero times an infinite bound is zero.
        let product = |a: f64, b: f64| if (a * b).is_nan() { 0.0 } else { a * b };
        let [a, b] = [other.low, other.high].map(|bound| product(self.low, bound));
        let [c, d] = [other.low, other.high].map(|bound| product(self.high, bound));
        Self::around(a.min(b).min(c).min(d), a.max(b).max(c).max(d))
    }

    pub fn reciprocal(self) -> Self {
        self.sign().map_or(Self::EVERYTHING, |_| Self::around(1.0 / self.high, 1.0 / self.low))
    }

    pub fn to_the(self, exponent: i32) -> Self {
        match exponent {
            ..0 => self.to_the(-exponent).reciprocal(),
            0 => Self::near(1.0),
            1 => self,
            _ => {
                let square = self.times(self).to_the(exponent / 2);
                if exponent % 2 == 0 { square } else { square.times(self) }
            }
        }
    }

    /// The value must be known to be positive.
    pub fn ln(self) -> Self {
        self.at_least(0.0).rising(libm::log)
    }

    /// Applies a function that never falls.
    pub fn rising(self, function: fn(f64) -> f64) -> Self {
        Self::around(function(self.low), function(self.high))
    }

    /// Applies a function whose slope and value are both between −1 and 1.
    pub fn wave(self, function: fn(f64) -> f64) -> Self {
        let width = self.high - self.low;
        if width < 1.0 {
            Self::near(function(self.low)).plus(Self::around(-width, width))
        } else {
            Self::around(-1.0, 1.0)
        }
    }
}
