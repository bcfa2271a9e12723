//! What the tests of several crates share: a slow, obvious twin of each game's rules, and seeded
//! inputs to compare the two on. It is never published, and no product code depends on it.
//!
//! [`steps::Twin`] plays Hip and peg, and [`mathrix::Twin`] The Mathrix. [`assert_batches_agree`] compares
//! any game's fast move generator with its plain rules.

mod batches;
pub mod mathrix;
pub mod steps;

use proptest::test_runner::{Config, RngSeed};

pub use batches::{assert_batches_agree, keys_of, words};

/// Makes a property test try the same cases on every run.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(2026), failure_persistence: None, ..Config::default() }
}

/// Asserts that a chance has the digits of a twin's, to well past the nine that are promised.
#[track_caller]
pub fn assert_same_chance(found: f64, expected: f64) {
    assert!((found - expected).abs() <= expected * 1e-11, "{found} is not {expected}");
}
