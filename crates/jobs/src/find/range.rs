//! The numbers of solutions that a search accepts.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

/// A range of numbers of solutions, with both its ends. It is written as `2..5`, `2..`, `..5` or `2`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SolutionRange {
    /// The fewest that pass.
    pub least: u128,
    /// The most that pass.
    pub most: u128,
}

impl SolutionRange {
    pub(super) fn contains(self, solutions: u128) -> bool {
        (self.least..=self.most).contains(&solutions)
    }

    /// Gives its only number, if it has just one.
    pub fn exact(self) -> Option<u128> {
        (self.least == self.most).then_some(self.least)
    }

    /// `number` reads each of the ends.
    pub(super) fn read(
        text: &str,
        number: impl Fn(&str) -> Result<u128, String>,
    ) -> Result<Self, String> {
        let Some((least, most)) = text.split_once("..") else {
            let exact =
                number(text).map_err(|advice| format!("{advice}, or a range such as 2..5"))?;
            return Ok((exact..=exact).into());
        };
        let end = |text: &str, open| if text.is_empty() { Ok(open) } else { number(text) };
        let most = most.strip_prefix('=').unwrap_or(most);
        let range = end(least.trim(), 0)?..=end(most.trim(), u128::MAX)?;
        if range.is_empty() {
            Err("write the smaller number first".into())
        } else {
            Ok(range.into())
        }
    }
}

impl From<RangeInclusive<u128>> for SolutionRange {
    fn from(range: RangeInclusive<u128>) -> Self {
        Self { least: *range.start(), most: *range.end() }
    }
}

impl FromStr for SolutionRange {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        Self::read(text, |number| number.parse::<u128>().map_err(|cause| cause.to_string()))
    }
}

impl fmt::Display for SolutionRange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self { least, most } if least == most => write!(f, "{least}"),
            Self { least, most: u128::MAX } => write!(f, "{least}.."),
            Self { least, most } => write!(f, "{least}..{most}"),
        }
    }
}

hiptrix_notation::serde_as_text!(SolutionRange);
