//! Mathrix equations on their own, away from any board.

use hiptrix_equation::{Equation, Finder, HIGHEST_COIN, MAX_COINS, Refusal, RuleSet, table};
use serde::Deserialize;

use crate::Error;

/// Accepts a Mathrix equation, however it is typed, if `rules` allows it and it is exactly true.
pub fn check_equation(text: &str, rules: RuleSet) -> Result<(), Refusal> {
    text.parse::<Equation>()?.judge_as_written(text, rules)
}

/// A player's equation, as the browser and the HTTP API receive it.
#[derive(Deserialize)]
pub struct EquationRequest {
    pub equation: String,
    /// The string that the equation must use, in either direction.
    pub coins: Vec<u8>,
    pub rules: Option<RuleSet>,
}

impl EquationRequest {
    /// Accepts an equation that is true, allowed, and made of exactly the string.
    pub fn judge(&self) -> Result<(), Refusal> {
        let equation: Equation = self.equation.parse()?;
        let used = equation.coins();
        if used != self.coins && !used.iter().rev().eq(&self.coins) {
            return Err(Refusal::OtherCoins { used, wanted: self.coins.clone() });
        }
        equation.judge_as_written(&self.equation, self.rules.unwrap_or_default())
    }
}

/// The simplest equation for two to six coins, read in either direction, if there is one.
pub fn find_equation(coins: &[u8], rules: RuleSet) -> Result<Option<String>, Error> {
    if let Some(&coin) = coins.iter().find(|&&coin| coin > HIGHEST_COIN) {
        return Err(Error::NotACoin(coin));
    }
    if !(2..=MAX_COINS).contains(&coins.len()) {
        return Err(Error::NotAString(coins.len()));
    }
    let found = table::cost(coins, rules).and_then(|_| Finder::new(rules).simplest(coins));
    Ok(found.map(|(equation, _)| equation.to_string()))
}

/// Lists every string of two to six coins that makes no equation, the shortest first.
pub fn non_equations(rules: RuleSet) -> Vec<Vec<u8>> {
    table::strings().filter(|coins| table::cost(coins, rules).is_none()).collect()
}
