//! The numbers that searches work with: fractions and their square roots, with either sign, in machine words.
//!
//! An operation gives `None` if its result is undefined, of another kind, or too large.

use num_integer::{Integer, Roots};

use crate::{Binary, Unary};

/// Two of these multiply without overflow. No string needs a larger value to be an equation.
const LIMIT: i128 = 1 << 40;
/// The largest denominator that a logarithm is tried with.
const MAX_LOG_DENOMINATOR: i128 = 12;

/// `over / under` in lowest terms; or, if `is_root`, the root of its size, which is then irrational.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Surd {
    over: i64,
    under: i64,
    pub is_root: bool,
}

impl Surd {
    pub const fn whole(number: i64) -> Self {
        Self { over: number, under: 1, is_root: false }
    }

    fn fraction(over: i128, under: i128) -> Option<Self> {
        if under == 0 {
            return None;
        }
        let common = if under == 1 { 1 } else { over.gcd(&under) * under.signum() };
        let (over, under) =
            if common == 1 { (over, under) } else { (over / common, under / common) };
        let fits = over.abs() <= LIMIT && under <= LIMIT;
        fits.then_some(Self { over: over as i64, under: under as i64, is_root: false })
    }

    fn parts(self) -> (i128, i128) {
        (self.over.into(), self.under.into())
    }

    pub fn is_negative(self) -> bool {
        self.over < 0
    }

    pub fn is_whole(self) -> bool {
        self.under == 1 && !self.is_root
    }

    /// The larger of the numerator and denominator, as written.
    pub fn height(self) -> i64 {
        self.over.abs().max(self.under)
    }

    /// x × |x|, which is a fraction.
    fn signed_square(self) -> Option<Self> {
        let (over, under) = self.parts();
        if self.is_root {
            Some(Self { is_root: false, ..self })
        } else {
            Self::fraction(over * over.abs(), under * under)
        }
    }

    /// Undoes `signed_square`.
    fn signed_root(self) -> Self {
        self.exact_root(2).unwrap_or(Self { is_root: true, ..self })
    }

    /// Takes the root of a fraction's size, and keeps its sign.
    fn exact_root(self, degree: u32) -> Option<Self> {
        let root =
            |n: i64| Some(n.nth_root(degree)).filter(|root| root.checked_pow(degree) == Some(n));
        let over = root(self.over.abs())? * self.over.signum();
        Some(Self { over, under: root(self.under)?, is_root: false })
    }

    fn negated(self) -> Self {
        Self { over: -self.over, ..self }
    }

    fn reciprocal(self) -> Option<Self> {
        let over = self.under * self.over.signum();
        (over != 0).then_some(Self { over, under: self.over.abs(), ..self })
    }

    fn plus(self, other: Self) -> Option<Self> {
        let (a, b) = self.parts();
        let (c, d) = other.parts();
        match (self.is_root, other.is_root) {
            (false, false) => Self::fraction(a * d + c * b, b * d),
            (true, true) => {
                let ratio = other.times(self.reciprocal()?).filter(|ratio| !ratio.is_root)?;
                self.times(ratio.plus(Self::whole(1))?)
            }
            _ => (c == 0).then_some(self).or((a == 0).then_some(other)),
        }
    }

    fn times(self, other: Self) -> Option<Self> {
        if self.is_root || other.is_root {
            return Some(self.signed_square()?.times(other.signed_square()?)?.signed_root());
        }
        let (a, b) = self.parts();
        let (c, d) = other.parts();
        Self::fraction(a * c, b * d)
    }

    fn power(self, exponent: Self) -> Option<Self> {
        if self.over == 0 || self == Self::whole(1) {
            return (self.over == 1 || exponent.over > 0).then_some(self);
        }
        if exponent.is_root || self.is_negative() && exponent.under.is_even() {
            return None;
        }
        let size = Self { over: self.over.abs(), ..self };
        let base = match (exponent.under, size.is_root) {
            (1, _) => size,
            (degree, _) => size.signed_square()?.exact_root(degree.try_into().ok()?)?.signed_root(),
        };
        let base = if exponent.is_negative() { base.reciprocal()? } else { base };
        let count = u32::try_from(exponent.over.abs()).ok()?;
        let (over, under) = base.parts();
        let raise = |count| Self::fraction(over.checked_pow(count)?, under.checked_pow(count)?);
        let size = if base.is_root && count.is_odd() {
            raise(count)?.signed_root()
        } else {
            raise(count >> u32::from(base.is_root))?
        };
        Some(if self.is_negative() && count.is_odd() { size.negated() } else { size })
    }

    /// Floating point only proposes exponents; each is verified exactly.
    fn logarithm(self, of: Self) -> Option<Self> {
        if self.over <= 0 || of.over <= 0 || self == Self::whole(1) {
            return None;
        }
        let ln =
            |x: Self| libm::log(x.over as f64 / x.under as f64) / if x.is_root { 2.0 } else { 1.0 };
        let estimate = ln(of) / ln(self);
        let scaled = (1..=MAX_LOG_DENOMINATOR).map(|under| (estimate * under as f64, under));
        let (over, under) =
            scaled.into_iter().find(|(over, _)| (over - over.round()).abs() < 1e-6)?;
        Self::fraction(over.round() as i128, under)
            .filter(|&exponent| self.power(exponent) == Some(of))
    }

    /// The ways to pick `k` of this many things.
    fn selections(self, k: Self, ordered: bool) -> Option<Self> {
        let (n, k) = (self.is_whole() && k.is_whole() && (0..=self.over).contains(&k.over))
            .then_some((self.over, k.over))?;
        (0..if ordered { k } else { k.min(n - k) }).try_fold(Self::whole(1), |ways, picked| {
            let under = if ordered { 1 } else { picked + 1 };
            Self::fraction(i128::from(ways.over) * i128::from(n - picked), under.into())
        })
    }

    fn floor(self) -> Self {
        let inexact_negative = i64::from(self.is_negative() && !self.is_whole());
        let size = self.over.abs() / self.under;
        Self::whole(
            if self.is_root { size.isqrt() } else { size } * self.over.signum() - inexact_negative,
        )
    }

    pub fn unary(self, unary: Unary) -> Option<Self> {
        match unary {
            Unary::Negate => Some(self.negated()),
            Unary::Abs => Some(Self { over: self.over.abs(), ..self }),
            Unary::Sqrt => (!self.is_root && !self.is_negative()).then(|| self.signed_root()),
            Unary::Factorial => self.selections(self, true),
            Unary::Log => Self::whole(10).logarithm(self),
            Unary::Alog => Self::whole(10).power(self),
            Unary::Floor => Some(self.floor()),
            Unary::Ceil => Some(self.negated().floor().negated()),
            Unary::Sign => Some(Self::whole(self.over.signum())),
            // At their rational points these give 0 or 1 from 0 or 1, as 0! and log(1) do.
            Unary::Ln | Unary::Exp | Unary::Trig(_) => None,
        }
    }

    pub fn binary(self, binary: Binary, other: Self) -> Option<Self> {
        match binary {
            Binary::Add => self.plus(other),
            Binary::Subtract => self.plus(other.negated()),
            Binary::Multiply => self.times(other),
            Binary::Divide => self.times(other.reciprocal()?),
            Binary::Power => self.power(other),
            Binary::Choose => self.selections(other, false),
            Binary::Permute => self.selections(other, true),
            Binary::LogBase => self.logarithm(other),
            Binary::Root => other.power(self.reciprocal()?),
        }
    }
}
