use std::fmt::Debug;
use std::path::{Path, PathBuf};

use hiptrix::{GameKind, GameOptions, Puzzle};

/// A Hip start with 128 solutions.
pub const SMALL_HIP: &str = "x.x./xxx./x..x/...x";
/// A Hip start with no move.
pub const FULL_HIP: &str = "xxxx/xxxx/xxxx/xxxx";
/// A Mathrix deal with 48 solutions.
pub const SMALL_DEAL: &str = "2414/1532/0530";

pub fn puzzle(kind: GameKind, position: &str) -> Puzzle {
    Puzzle::new(kind, Some(position), &GameOptions::default()).unwrap()
}

/// Unlike `assert_eq!`, this stops compiling if the type of `actual` changes.
#[track_caller]
pub fn assert_is<T: Debug + PartialEq>(actual: T, expected: T) {
    assert_eq!(actual, expected);
}

pub fn data(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data").join(name)
}
