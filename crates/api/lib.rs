//! Exact answers about Hip Solitaire, The Mathrix and peg solitaire.
//!
//! This crate is Hiptrix's supported Rust API: what compiles against one release compiles against
//! every later one. Types that may gain fields are `#[non_exhaustive]`, so start options from
//! `default()` and assign to them.
//!
//! ```
//! use hiptrix::{CountOptions, GameKind, GameOptions, Puzzle, SolveOptions};
//!
//! let puzzle = Puzzle::new(GameKind::Hip, Some("x.x./xxx./x..x/...x"), &GameOptions::default())?;
//!
//! let mut options = CountOptions::default();
//! options.winning = true;
//! let count = puzzle.count(&options)?;
//! assert_eq!((count.solutions, count.winning), (128, Some(81)));
//!
//! let solution = puzzle.solve(&SolveOptions::default())?;
//! let moves: Vec<String> = solution.line.into_iter().map(|turn| turn.notation).collect();
//! assert!(puzzle.check(&moves.join("\n"))?.solved);
//! # Ok::<(), hiptrix::Error>(())
//! ```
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

mod count_options;
mod puzzle;
mod solitaire;

pub use count_options::CountOptions;
pub use hiptrix_jobs::count::{Count, Ending, FirstMove, Layer};
pub use hiptrix_jobs::solve::SolveOptions;
pub use hiptrix_play::{
    Error, ErrorKind, Fault, GameKind, GameOptions, Grade, Grading, Refusal, RuleSet, Solution,
    Turn, UnknownGrade, UnknownRuleSet, Verdict, check_equation, find_equation,
};
pub use puzzle::Puzzle;
pub use solitaire::{Solitaire, count};
