//! One [`Puzzle`] of any game, with its moves, hints, solution and grade. This crate does no I/O and
//! starts no thread, so it also builds for a browser.
//!
//! Internal to Hiptrix, with no promise of stability: use the `hiptrix` crate.

mod as_text;
mod backward;
mod check;
mod equation;
mod error;
mod facts;
mod frames;
mod generate;
mod header;
mod hint;
mod id;
mod kind;
mod moves;
mod options;
mod puzzle;
mod solution;
mod start;

pub use as_text::{AsOptionalText, AsText};
pub use backward::Backward;
pub use check::{Fault, Verdict};
pub use equation::{Refusal, check_equation, check_equation_of, find_equation};
pub use error::{Error, ErrorKind, bad_input, failure};
pub use facts::Facts;
pub use frames::{Frame, Symbol};
pub use generate::{
    Candidate, GENERATOR_METHOD, GenerateRequest, GeneratedPuzzle, PuzzleSet, SMALL_BOARD,
    check_mathrix_board, solvable_deal,
};
pub use header::Header;
pub use hint::{Hint, HintLevel};
pub use hiptrix_core::grade::{Grade, Grading, UnknownGrade};
pub use hiptrix_core::solver::{OneThread, Solver, Threads};
pub use hiptrix_equation::{RuleSet, UnknownRuleSet};
pub use hiptrix_mathrix::FULL_BOARD;
pub use hiptrix_notation::Size;
pub use kind::{DailyGame, GAMES, GameKind};
pub use moves::Played;
pub use options::{GameOptions, given_options};
pub use puzzle::Puzzle;
pub use solution::{Solution, Turn, notation_of, solution_of};
pub use start::Start;
