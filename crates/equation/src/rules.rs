//! Which operations each rule set allows.

use std::fmt;
use std::str::FromStr;

use crate::{Binary, Expression, Unary};

/// The operations that a Mathrix equation may use. Each set contains the one before.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum RuleSet {
    /// `+ − × ÷`, brackets, a minus sign in front, and absolute value.
    Arithmetic,
    /// Adds powers, square roots and factorials.
    Powers,
    /// Adds logarithms, roots, `C`, `P`, and the other usual functions at their rational points.
    #[default]
    Classic,
    /// Adds `floor`, `ceil` and `sgn`, every function on any value, and functions of functions.
    Open,
}

pub(crate) const RULE_SETS: [(RuleSet, &str); 4] = [
    (RuleSet::Arithmetic, "arithmetic"),
    (RuleSet::Powers, "powers"),
    (RuleSet::Classic, "classic"),
    (RuleSet::Open, "open"),
];

impl fmt::Display for RuleSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(RULE_SETS[*self as usize].1)
    }
}

/// The text names no [`RuleSet`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the rule sets are {}", RULE_SETS.map(|(_, name)| name).join(", "))]
#[non_exhaustive]
pub struct UnknownRuleSet;

impl FromStr for RuleSet {
    type Err = UnknownRuleSet;

    fn from_str(text: &str) -> Result<Self, UnknownRuleSet> {
        let known = RULE_SETS.into_iter().find(|(_, name)| name.eq_ignore_ascii_case(text));
        known.map(|(rules, _)| rules).ok_or(UnknownRuleSet)
    }
}

/// The first rule set in which a function may be applied directly to the result of another.
pub(crate) const NESTING: RuleSet = RuleSet::Open;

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
            Self::Add | Self::Subtract | Self::Multiply | Self::Divide => RuleSet::Arithmetic,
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
