//! Which operations each rule set allows.

use std::ops::Range;

use strum::{Display, VariantArray};

use crate::{Binary, Expression, Unary};

/// The operations that a Mathrix equation may use. A greater set contains the lesser ones.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Display, VariantArray,
)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum RuleSet {
    /// `+` and `−` between coins, and nothing else.
    Sums,
    /// Adds `× ÷`, brackets, a minus sign in front, and absolute value.
    Arithmetic,
    /// Adds powers, square roots and factorials.
    Powers,
    /// Adds logarithms, roots, `C`, `P`, and the other usual functions at their rational points.
    #[default]
    Classic,
    /// Adds `floor`, `ceil` and `sgn`, every function on any value, and functions of functions.
    Open,
}

impl RuleSet {
    /// Narrowest first.
    pub const ALL: &[Self] = Self::VARIANTS;
}

/// The first rule set in which a function may be applied directly to the result of another.
pub(crate) const NESTING: RuleSet = RuleSet::Open;
/// The first rule set in which a side need not be worked out from left to right.
pub(crate) const BRACKETS: RuleSet = RuleSet::Arithmetic;

/// The places where a side of so many coins can have its last operation.
pub(crate) fn cuts(coins: usize, rules: RuleSet) -> Range<usize> {
    if rules < BRACKETS { (coins - 1).max(1)..coins } else { 1..coins }
}

impl Unary {
    /// The first rule set that allows it.
    pub(crate) fn needs(self) -> RuleSet {
        match self {
            Self::Negate | Self::Abs => RuleSet::Arithmetic,
            Self::Sqrt | Self::Factorial => RuleSet::Powers,
            Self::Log | Self::Alog | Self::Ln | Self::Exp | Self::Trig(_) => RuleSet::Classic,
            Self::Floor | Self::Ceil | Self::Sign => RuleSet::Open,
        }
    }

    /// Minus and absolute value neither count as functions nor separate two.
    pub(crate) fn is_function(self) -> bool {
        !matches!(self, Self::Negate | Self::Abs)
    }

    /// Whether `rules` allows it only where its argument and value are both rational.
    pub(crate) fn only_at_rational_points(self, rules: RuleSet) -> bool {
        rules < RuleSet::Open && matches!(self, Self::Ln | Self::Exp | Self::Trig(_))
    }
}

impl Binary {
    /// The first rule set that allows it.
    pub(crate) fn needs(self) -> RuleSet {
        match self {
            Self::Add | Self::Subtract => RuleSet::Sums,
            Self::Multiply | Self::Divide => RuleSet::Arithmetic,
            Self::Power => RuleSet::Powers,
            Self::Choose | Self::Permute | Self::LogBase | Self::Root => RuleSet::Classic,
        }
    }
}

impl Expression {
    pub(crate) fn is_function_result(&self) -> bool {
        matches!(self, Self::Unary(unary, operand) if unary.is_function() || operand.is_function_result())
    }
}

hiptrix_notation::read_by_name!(RuleSet, "rule sets");
