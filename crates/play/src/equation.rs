//! Mathrix equations on their own, away from any board.

use hiptrix_equation::{Equation, Finder, HIGHEST_COIN, MAX_COINS, RuleSet, table};

use crate::{Error, bad_input};

/// Why a Mathrix equation is not accepted. Its text is meant for the player.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Refusal(hiptrix_equation::Refusal);

impl Refusal {
    /// Whether the equation might be true, though it could not be proved.
    pub fn is_undecided(&self) -> bool {
        matches!(self.0, hiptrix_equation::Refusal::Undecided(_))
    }
}

/// Accepts a Mathrix equation, however it is typed, if `rules` allows it and it is exactly true.
pub fn check_equation(text: &str, rules: RuleSet) -> Result<(), Refusal> {
    text.parse::<Equation>()
        .and_then(|equation| equation.judge_as_written(text, rules))
        .map_err(Refusal)
}

/// Accepts an equation that is true, allowed, and made of exactly this string.
pub fn check_equation_of(
    coins: &[u8],
    text: &str,
    rules: RuleSet,
) -> Result<(), hiptrix_equation::Refusal> {
    let equation: Equation = text.parse()?;
    let used = equation.coins();
    if used != coins && !used.iter().rev().eq(coins) {
        return Err(hiptrix_equation::Refusal::OtherCoins { used, wanted: coins.to_vec() });
    }
    equation.judge_as_written(text, rules)
}

/// The simplest equation for two to six coins, read in either direction, if there is one.
pub fn find_equation(coins: &[u8], rules: RuleSet) -> Result<Option<String>, Error> {
    if let Some(coin) = coins.iter().find(|&&coin| coin > HIGHEST_COIN) {
        return Err(bad_input(format!("{coin} is not a coin: they run from 0 to {HIGHEST_COIN}")));
    }
    if !(2..=MAX_COINS).contains(&coins.len()) {
        return Err(bad_input(format!("a string has 2 to {MAX_COINS} coins, not {}", coins.len())));
    }
    let found = table::cost(coins, rules).and_then(|_| Finder::new(rules).simplest(coins));
    Ok(found.map(|(equation, _)| equation.to_string()))
}
