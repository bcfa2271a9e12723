//! The simplest equations that this process has found, in words.

use std::collections::BTreeMap;
use std::sync::RwLock;

use super::Finder;
use crate::RuleSet;

type Known = BTreeMap<(RuleSet, Vec<u8>), Option<String>>;

/// Lines of play use the same few hundred strings over and over. A [`Finder`] would keep far more.
static KNOWN: RwLock<Known> = RwLock::new(Known::new());

/// Writes the simplest equation for a string of coins, if there is one.
pub fn simplest_written(coins: &[u8], rules: RuleSet) -> Option<String> {
    let key = (rules, coins.to_vec());
    if let Some(known) = KNOWN.read().expect("not poisoned").get(&key) {
        return known.clone();
    }
    let found = Finder::new(rules).simplest(coins).map(|(equation, _)| equation.to_string());
    KNOWN.write().expect("not poisoned").insert(key, found.clone());
    found
}
