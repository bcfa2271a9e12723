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
