//! Puzzles of any game, and all that can be asked about one without threads, files or a network.
//! This crate therefore also builds for a browser.
//!
//! - A [`Puzzle`] is a [`GameKind`] with a start and [`GameOptions`]. It checks moves, which gives a
//!   [`Verdict`], and it solves, hints and grades. It is the only type that lists the games.
//! - A [`Start`] is a daily game's position and rule set, and its text is the puzzle's id.
//! - A [`GenerateRequest`] breeds candidates, one for each number, from which a [`Selection`] makes a [`PuzzleSet`].
//! - A [`Situation`] is a game in progress, as the browser and the HTTP API describe it. A move from it
//!   gives a [`Played`] or an [`IllegalMove`].
//! - An [`Error`] says what is wrong with the input.
//!
//! Internal to Hiptrix, with no promise of stability: use the `hiptrix` crate.

#[cfg(feature = "clap")]
pub mod args;
mod as_text;
mod assortment;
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
mod option_error;
mod options;
mod puzzle;
mod requests;
mod selection;
mod situation;
mod solution;
mod start;

pub use as_text::{AsOptionalText, AsText};
pub use assortment::Assortment;
pub use backward::Backward;
pub use check::{Fault, Verdict};
pub use equation::{EquationRequest, check_equation, find_equation, non_equations};
pub use error::Error;
pub use facts::{Facts, one_game_in};
pub use frames::{Frame, Symbol};
pub use generate::{
    Candidate, GENERATOR_METHOD, GenerateOptions, GenerateRequest, GeneratedPuzzle, PuzzleSet,
    SMALL_BOARD, check_mathrix_board, solvable_deal,
};
pub use header::Header;
pub use hint::{Hint, HintLevel};
pub use hiptrix_core::grade::{Grade, Grading};
pub use hiptrix_core::solver::Solver;
pub use hiptrix_equation::{BadHouseRule, HouseRules, Refusal, RuleSet, digits, read_coins, spell};
pub use hiptrix_mathrix::FULL_BOARD;
pub use hiptrix_mathrix::grading::{SMALLEST_SET, Variety, features_of};
pub use hiptrix_notation::{Cell, Marks, Size, UnknownName};
pub use kind::GameKind;
pub use moves::{IllegalMove, Played};
pub use option_error::OptionError;
pub use options::GameOptions;
pub use puzzle::Puzzle;
pub use requests::{Card, HintRequest, MoveRequest, PracticeRequest};
pub use selection::Selection;
pub use situation::{InPlay, Situation};
pub use solution::{ALL_TRIED, Solution, Turn, notation_of, solution_of};
pub use start::Start;
