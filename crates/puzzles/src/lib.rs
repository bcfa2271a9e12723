//! Grading, breeding and naming puzzles. Knows no dates, storage or threads.
//!
//! Internal to Hiptrix, with no promise of stability: use the `hiptrix` crate.

mod breed;
mod grade;
pub mod hip;
mod id;
pub mod mathrix;
mod start;
mod units;

pub use breed::{Breed, breed};
pub use grade::{Grade, Grading, UnknownGrade};
pub use start::Start;
