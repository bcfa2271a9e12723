//! The scale of grades, which all games share.
//!
//! The types are part of the `hiptrix` library, so what only a grader needs is kept out of them.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

/// An estimate of how hard people find a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Grade {
    /// The score is below 25.
    Easy,
    /// The score is at least 25.
    Medium,
    /// The score is at least 45.
    Hard,
    /// The score is at least 65.
    Expert,
}

/// Each grade, its name, and its scores.
const GRADES: [(Grade, &str, RangeInclusive<u32>); 4] = [
    (Grade::Easy, "easy", 0..=24),
    (Grade::Medium, "medium", 25..=44),
    (Grade::Hard, "hard", 45..=64),
    (Grade::Expert, "expert", 65..=u32::MAX),
];

impl Grade {
    /// Easiest first.
    pub const ALL: &[Self] = &[Self::Easy, Self::Medium, Self::Hard, Self::Expert];
}

impl fmt::Display for Grade {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(GRADES[*self as usize].1)
    }
}

/// The text names no [`Grade`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the grades are {}", GRADES.map(|row| row.1).join(", "))]
#[non_exhaustive]
pub struct UnknownGrade;

impl FromStr for Grade {
    type Err = UnknownGrade;

    fn from_str(text: &str) -> Result<Self, UnknownGrade> {
        let known = GRADES.iter().find(|row| row.1.eq_ignore_ascii_case(text.trim()));
        known.map(|row| row.0).ok_or(UnknownGrade)
    }
}

/// How hard a puzzle is, and why.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Grading {
    /// The band that the score falls in.
    pub grade: Grade,
    /// Ten more is about twice the work. It is the same for a puzzle's rotations and reflections.
    pub score: u32,
    /// Sentences for an editor.
    pub reasons: Vec<String>,
}

/// Gives a score the grade that it earns.
pub fn grading(score: u32, reasons: Vec<String>) -> Grading {
    let band = GRADES.iter().find(|(_, _, scores)| scores.contains(&score));
    Grading { grade: band.expect("every score has a grade").0, score, reasons }
}

pub fn scores_of(grade: Grade) -> RangeInclusive<u32> {
    GRADES[grade as usize].2.clone()
}

hiptrix_notation::serde_as_text!(Grade);
