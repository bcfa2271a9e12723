//! Exact answers about Hip Solitaire, The Mathrix and peg solitaire.
//!
//! This crate is Hiptrix's supported Rust API: what compiles against one release compiles against
//! every later one. Types that may gain fields are `#[non_exhaustive]`, so start options from
//! `default()` and assign to them.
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
//! once. Any long work reports its progress to a [`Monitor`], which can also cancel it. The guide in
//! `docs/library.md` shows both.
//!
//! The default feature, `cli`, builds the `hiptrix` command. A program that wants only the library
//! builds sooner with `default-features = false`.
//!
//! To count a game of your own, implement [`Solitaire`] and call [`count`]:
//!
//! ```
#![doc = include_str!("../../examples/new_game.rs")]
//! ```

#![warn(missing_docs)]

mod census;
mod count_options;
mod find;
mod generate;
mod puzzle;
mod run_options;
mod solitaire;

pub use census::{HipCensusOptions, MathrixCensusOptions, census_hip, census_mathrix};
pub use count_options::CountOptions;
pub use find::{FindOptions, find_hip};
pub use generate::{GenerateOptions, Generated, generate};
pub use hiptrix_jobs::census::{
    BestResult, FinishingCells, GoodPair, HipCensus, HipLayer, MathrixCensus, TableFile,
};
pub use hiptrix_jobs::count::{Count, Ending, FirstMove, Layer, Length};
pub use hiptrix_jobs::find::{Found, FoundPosition};
pub use hiptrix_jobs::solve::{Extreme, SolveOptions};
pub use hiptrix_jobs::{Monitor, Progress};
pub use hiptrix_notation::Size;
pub use hiptrix_play::{
    Error, ErrorKind, Facts, Fault, GameKind, GameOptions, Grade, Grading, Refusal, RuleSet,
    Solution, Turn, UnknownGrade, UnknownRuleSet, Verdict, check_equation, find_equation,
};
pub use puzzle::Puzzle;
pub use run_options::RunOptions;
pub use solitaire::{Solitaire, count};

#[cfg(doctest)]
#[doc = include_str!("../../docs/library.md")]
struct Guide;
