//! The Mathrix's equations: reading them, judging them exactly, and finding the simplest.
//! This crate knows no board.
//!
//! - An [`Equation`] is parsed from text, and is two [`Expression`]s over coins. [`Equation::judge`]
//!   accepts it under a [`RuleSet`], or gives a [`Refusal`].
//! - A [`Finder`] searches for the simplest equation of a string of coins.
//! - The games ask [`table`], which holds for every string what the finder and the models of a person
//!   ([`effort`] and [`routine`]) have worked out beforehand. [`HouseRules`] overrule it.
//!
//! Internal to Hiptrix, with no promise of stability: use the `hiptrix` crate.

pub mod effort;
mod exact;
mod expression;
mod finder;
mod house;
mod judge;
mod refusal;
pub mod routine;
mod rules;
mod surd;
mod syntax;
pub mod table;

pub use expression::{Binary, Equation, Expression, Ratio, Trig, Unary};
pub use finder::{Cost, Finder, simplest_written};
pub use house::{BadHouseRule, HouseRules};
pub use refusal::{Amount, Forbidden, Refusal, Slip, Undefined};
pub use rules::RuleSet;
pub use syntax::{MAX_CHARACTERS, MAX_DEPTH};

/// Coins run from 0 to this.
pub const HIGHEST_COIN: u8 = 5;
/// The longest string, as no board has a longer side.
pub const MAX_COINS: usize = 6;

/// Such as "5 4 1".
pub fn spell(coins: &[u8]) -> String {
    coins.iter().map(u8::to_string).collect::<Vec<_>>().join(" ")
}

/// Such as "541".
pub fn digits(coins: &[u8]) -> String {
    coins.iter().map(u8::to_string).collect()
}

/// Gives the coins of a text that holds nothing else. Any digit is taken for one.
pub fn read_coins(text: &str) -> Option<Vec<u8>> {
    let text = text.to_lowercase().replace("null", "n").replace("ace", "a");
    let marks = text.chars().filter(|&mark| !(mark.is_whitespace() || mark == ',' || mark == ';'));
    let value = |mark| "na".find(mark).or(char::to_digit(mark, 10).map(|digit| digit as usize));
    marks.map(|mark| value(mark).map(|coin| coin as u8)).collect()
}
