//! A program that uses every item of the `hiptrix` library, as its first release offered it.
//!
//! It stands for users' code, so a change that needs an edit here is a breaking change. It uses
//! only `hiptrix` and `std`. Every struct with public fields and every enum is `#[non_exhaustive]`,
//! which is why no literal or exhaustive match appears.

mod checking;
mod counting;
mod enums;
mod equations;
mod errors;
mod grading;
mod own_game;
mod puzzles;
mod solving;
mod support;
mod traits;
