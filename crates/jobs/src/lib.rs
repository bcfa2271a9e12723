//! Counting, solving and checking: the one place where the games meet the search.
//!
//! Internal to Hiptrix, with no promise of stability: use the `hiptrix` crate, which offers the
//! supported part of this one.

mod catalog;
mod check;
mod count;
pub mod document;
mod engine;
mod equation;
mod error;
mod games;
mod puzzle;
mod solve;
mod variant;

pub use catalog::{CountRequest, Jobs};
pub use check::{Fault, Verdict};
pub use count::{Count, CountOptions, Ending, FirstMove, Layer};
pub use equation::{Refusal, check_equation, find_equation};
pub use error::{Error, ErrorKind};
pub use hiptrix_equation::RuleSet;
pub use puzzle::{GameKind, GameOptions, Puzzle};
pub use solve::{Solution, SolveOptions, Turn};
pub use variant::{Analysis, analysis};

/// The default cap on memory, in bytes.
const DEFAULT_MEMORY: u64 = 1 << 30;

fn all_cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}
