//! House rules: strings that are allowed or forbidden, whatever a rule set says of them.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use hiptrix_notation::each_line;

use crate::table::{self, Difficulty, MOST_EFFORT};
use crate::{HIGHEST_COIN, MAX_COINS, RuleSet, digits, read_coins, spell};

/// Changes to the strings that a rule set takes for equations. Each holds in both directions.
///
/// It is parsed from lines such as `+ 2 5 2`, which allows a string, and `- 0 1`, which forbids one.
/// It is written on one line, as `-01,+252`, which parses too.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct HouseRules(BTreeMap<Vec<u8>, bool>);

/// A line of house rules that cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line} of the house rules: {fault}")]
pub struct BadHouseRule {
    /// The first line is number 1.
    pub line: usize,
    fault: Fault,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
enum Fault {
    #[error("begin it with + to allow a string, or with - to forbid one")]
    NoSign,
    #[error("a sign takes 2 to {MAX_COINS} coins from 0 to {HIGHEST_COIN}, as in `+ 2 5 2`")]
    NotAString,
    #[error("it could be one string or several; give each string a sign of its own")]
    Ambiguous,
    #[error("{} is both allowed and forbidden, as a rule holds in both directions", spell(.0))]
    Contradiction(Vec<u8>),
}

/// Gives the one of a string's two directions under which its rule is kept.
fn one_way(coins: &[u8]) -> Vec<u8> {
    coins.iter().rev().copied().collect::<Vec<_>>().min(coins.to_vec())
}

impl HouseRules {
    /// Says whether they change nothing.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Does what `table::difficulty` does. A string that only the house allows is of the hardest kind.
    #[doc(hidden)]
    pub fn difficulty(&self, coins: &[u8], rules: RuleSet) -> Option<Difficulty> {
        let usual = table::difficulty(coins, rules);
        match self.0.get(&one_way(coins)) {
            None => usual,
            Some(true) => usual.or(Some(Difficulty::Discovery(MOST_EFFORT))),
            Some(false) => None,
        }
    }

    fn read_line(&mut self, line: &str) -> Result<(), Fault> {
        let line = line.split('#').next().unwrap_or_default().replace('—', "-");
        // A spreadsheet may have put a rule in quotes.
        let line = line.replace('"', " ");
        let mut strings = line.split(['+', '-']);
        if strings.next().and_then(read_coins) != Some(Vec::new()) {
            return Err(Fault::NoSign);
        }
        for (sign, string) in line.matches(['+', '-']).zip(strings) {
            let groups = string.split([' ', '\t', ',', ';']).filter_map(read_coins);
            let lengths =
                Vec::from_iter(groups.map(|group| group.len()).filter(|&coins| coins > 0));
            if lengths.len() > 1 && lengths.iter().any(|&coins| coins > 1) {
                return Err(Fault::Ambiguous);
            }
            let coins = read_coins(string).filter(|coins| table::is_string(coins));
            let coins = coins.ok_or(Fault::NotAString)?;
            let is_allowed = sign == "+";
            if self.0.insert(one_way(&coins), is_allowed) == Some(!is_allowed) {
                return Err(Fault::Contradiction(coins));
            }
        }
        Ok(())
    }
}

impl FromStr for HouseRules {
    type Err = BadHouseRule;

    fn from_str(text: &str) -> Result<Self, BadHouseRule> {
        let mut rules = Self::default();
        for line in each_line(text) {
            rules
                .read_line(&line.text)
                .map_err(|fault| BadHouseRule { line: line.number, fault })?;
        }
        Ok(rules)
    }
}

impl fmt::Display for HouseRules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rule = |(coins, &is_allowed): (&Vec<u8>, &bool)| {
            format!("{}{}", if is_allowed { '+' } else { '-' }, digits(coins))
        };
        f.write_str(&Vec::from_iter(self.0.iter().map(rule)).join(","))
    }
}

hiptrix_notation::serde_as_text!(HouseRules);
