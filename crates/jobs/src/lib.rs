//! Counting, solving, checking, censuses and generation: the one place where the games meet the search.
//!
//! Internal to Hiptrix, with no promise of stability: use the `hiptrix` crate, which offers the
//! supported part of this one.

mod analysis;
mod catalog;
mod census;
mod check;
mod count;
mod count_request;
pub mod document;
mod engine;
mod equation;
mod error;
mod games;
mod generate;
mod interval;
mod parameters;
mod puzzle;
mod solitaire;
mod solve;
mod sweep;
mod variant;

pub use analysis::{Analysis, analysis};
pub use catalog::{Jobs, Request};
pub use census::{CensusRequest, unpack_table};
pub use check::{Effect, Fault, Verdict};
pub use count::{Count, CountOptions, Ending, FirstMove, Layer};
pub use count_request::CountRequest;
pub use engine::Engine;
pub use equation::{Refusal, check_equation, check_equation_of, find_equation};
pub use error::{Error, ErrorKind};
pub use generate::{GenerateRequest, MOST_PUZZLES, solvable_deal};
pub use hiptrix_equation::{RuleSet, UnknownRuleSet};
pub use hiptrix_puzzles::{Grade, Grading, Start, UnknownGrade};
pub use interval::wilson_interval;
pub use puzzle::{GameKind, GameOptions, Puzzle, kind_of};
pub use solitaire::{Solitaire, count};
pub use solve::{Solution, SolveOptions, Turn};

/// The default cap on memory, in bytes.
const DEFAULT_MEMORY: u64 = 1 << 30;

fn all_cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}
