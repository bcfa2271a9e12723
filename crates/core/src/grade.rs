//! The scale of grades, which all games share.

use std::ops::RangeInclusive;

use strum::{Display, VariantArray};

/// An estimate of how hard people find a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Display, VariantArray)]
#[strum(serialize_all = "lowercase")]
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

/// The scores of each grade.
const SCORES: [RangeInclusive<u32>; 4] = [0..=24, 25..=44, 45..=64, 65..=u32::MAX];

impl Grade {
    /// Easiest first.
    pub const ALL: &[Self] = Self::VARIANTS;
}

/// How hard a puzzle is, and why.
#[derive(Clone, Debug, PartialEq, Eq)]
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
    let grade = Grade::ALL[SCORES.partition_point(|scores| *scores.end() < score)];
    Grading { grade, score, reasons }
}

pub fn scores_of(grade: Grade) -> RangeInclusive<u32> {
    SCORES[grade as usize].clone()
}

hiptrix_notation::read_by_name!(Grade, "grades");
