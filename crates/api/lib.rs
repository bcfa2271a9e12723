//! Exact answers about Hip Solitaire, The Mathrix and peg solitaire.
//!
//! A [`Puzzle`] is a game with a start and a goal. It counts, solves, checks and grades. Each question
//! has a type of options, whose fields are named as the command's options are. Those types may gain
//! fields, so start them from `default()`.
//!
//! ```
//! use hiptrix::{CountOptions, GameKind, GameOptions, Puzzle};
//!
//! let puzzle = Puzzle::new(GameKind::Hip, Some("x.x./xxx./x..x/...x"), &GameOptions::default())?;
//! assert_eq!(puzzle.count(&CountOptions::default())?.solutions, 128);
//! # Ok::<(), hiptrix::Error>(())
//! ```
//!
//! [`census_hip`], [`census_mathrix`], [`find_hip`] and [`generate()`] ask about many positions at
//! once. [`RunOptions`] holds what long work runs with: threads, memory, a store, and a [`Monitor`]
//! that hears of progress and can cancel. The guide in `docs/library.md` shows both.
//!
//! The default feature, `cli`, builds the `hiptrix` command. A program that wants only the library
//! builds sooner with `default-features = false`, and adds the feature `store` if it keeps progress, and
//! `draw` if it draws.
//!
//! To count a game of your own, implement [`Solitaire`] and call [`count`]:
//!
//! ```
#![doc = include_str!("../../examples/new_game.rs")]
//! ```

#![warn(missing_docs)]

mod puzzle;
mod questions;

pub use hiptrix_core::Kernel;
pub use hiptrix_jobs::census::{
    BestResult, CensusOptions, FinishingCells, GoodPair, HipCensus, HipLayer, MathrixCensus,
    TableError, TableFile,
};
pub use hiptrix_jobs::count::{
    Count, CountOptions, Ending, FirstMove, Layer, Length, Solitaire, count_own_game as count_with,
};
pub use hiptrix_jobs::find::{FindOptions, Found, FoundPosition, SolutionRange};
pub use hiptrix_jobs::solve::SolveOptions;
pub use hiptrix_jobs::{Error, ErrorKind, Monitor, Progress, RunOptions};
pub use hiptrix_play::{
    BadHouseRule, Cell, Error as InputError, Facts, Fault, GameKind, GameOptions, GenerateOptions,
    GeneratedPuzzle, Grade, Grading, Hint, HintLevel, HouseRules, IllegalMove, Marks, OptionError,
    Played, Refusal, RuleSet, Size, Solution, Start, Turn, UnknownName, Verdict, check_equation,
    find_equation, non_equations,
};
#[cfg(feature = "draw")]
pub use hiptrix_print::{deals_svg, layers_svg};
pub use puzzle::Puzzle;
#[cfg(feature = "store")]
pub use questions::open_store;
pub use questions::{census_hip, census_mathrix, count, find_hip, generate, list_hip};

#[cfg(doctest)]
#[doc = include_str!("../../docs/library.md")]
struct Guide;
