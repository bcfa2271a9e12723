//! Where a stage lies in its job.

use std::ops::Range;

/// The estimated work before, in and after a stage. Only the proportions matter.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Outlook {
    pub behind: f64,
    pub current: f64,
    pub ahead: f64,
}

impl Outlook {
    /// For a job whose stages have these weights, at the one with this index.
    pub fn among(weights: impl IntoIterator<Item = f64>, current: usize) -> Self {
        let mut outlook = Self::default();
        for (index, weight) in weights.into_iter().enumerate() {
            match index.cmp(&current) {
                std::cmp::Ordering::Less => outlook.behind += weight,
                std::cmp::Ordering::Equal => outlook.current = weight,
                std::cmp::Ordering::Greater => outlook.ahead += weight,
            }
        }
        outlook
    }

    /// For a stage that does these of `length` like units.
    pub fn of_units(stage: Range<u64>, length: u64) -> Self {
        Self {
            behind: stage.start as f64,
            current: (stage.end - stage.start) as f64,
            ahead: length.saturating_sub(stage.end) as f64,
        }
    }

    /// Goes into the current work, which is a smaller job with an outlook of its own.
    pub fn narrowed(self, inner: Self) -> Self {
        let Range { start, end } = inner.shares();
        Self {
            behind: self.behind + self.current * start,
            current: self.current * (end - start),
            ahead: self.ahead + self.current * (1.0 - end),
        }
    }

    /// The shares of the job that are done as the stage begins and as it ends.
    pub fn shares(self) -> Range<f64> {
        let whole = self.behind + self.current + self.ahead;
        if whole.is_normal() {
            self.behind / whole..(self.behind + self.current) / whole
        } else {
            0.0..0.0
        }
    }
}
