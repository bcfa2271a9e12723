//! The size of a page.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

pub const POINTS_PER_INCH: f32 = 72.0;
/// A smaller page has no room for the rules, and Amazon's KDP binds no larger one.
const WIDTHS: RangeInclusive<f32> = 5.0..=8.5;
const HEIGHTS: RangeInclusive<f32> = 8.0..=11.69;
const NAMED: [(&str, Paper); 3] =
    [("a4", Paper::A4), ("a5", Paper { width: 419.53, height: 595.28 }), ("letter", Paper::LETTER)];

/// Its lengths are in points.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Paper {
    pub(crate) width: f32,
    pub(crate) height: f32,
}

#[derive(Debug, thiserror::Error)]
#[error("write a4, a5, letter, or WIDTHxHEIGHT in inches, from {}x{} to {}x{}, such as 6x9",
    WIDTHS.start(), HEIGHTS.start(), WIDTHS.end(), HEIGHTS.end())]
pub struct UnknownPaper;

impl Paper {
    pub const A4: Self = Self { width: 595.28, height: 841.89 };
    pub const LETTER: Self = Self::of_inches(8.5, 11.0);
    /// The commonest size of a paperback.
    pub const TRADE: Self = Self::of_inches(6.0, 9.0);

    const fn of_inches(width: f32, height: f32) -> Self {
        Self { width: width * POINTS_PER_INCH, height: height * POINTS_PER_INCH }
    }
}

impl Default for Paper {
    fn default() -> Self {
        Self::A4
    }
}

impl FromStr for Paper {
    type Err = UnknownPaper;

    fn from_str(text: &str) -> Result<Self, UnknownPaper> {
        let text = text.trim().to_lowercase();
        let in_inches = || {
            let (width, height) = text.split_once(['x', '×'])?;
            let (width, height) = (width.trim().parse().ok()?, height.trim().parse().ok()?);
            let fits = WIDTHS.contains(&width) && HEIGHTS.contains(&height);
            fits.then(|| Self::of_inches(width, height))
        };
        let named = NAMED.iter().find(|&&(name, _)| name == text).map(|&(_, paper)| paper);
        named.or_else(in_inches).ok_or(UnknownPaper)
    }
}

/// Gives the size in inches, as a printer of books asks for it.
impl fmt::Display for Paper {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let inches = |points: f32| (100.0 * points / POINTS_PER_INCH).round() / 100.0;
        write!(f, "{}x{}", inches(self.width), inches(self.height))
    }
}
