//! The cost of the simplest equation for every string, as the finder gives it.
//!
//! `costs.bin` holds a byte per string: for each rule set, the strings of 2 to 6 coins, shortest
//! first and then in numerical order. A test proves that it is current; to rewrite it, run
//! `cargo run --release -p hiptrix-equation --example write_table`.

use crate::rules::RULE_SETS;
use crate::{Cost, Finder, HIGHEST_COIN, MAX_COINS, RuleSet};

const BASE: usize = HIGHEST_COIN as usize + 1;
const STRINGS: usize = strings_shorter_than(MAX_COINS + 1);
const NO_EQUATION: u8 = u8::MAX;

pub static COSTS: &[u8; RULE_SETS.len() * STRINGS] = include_bytes!("costs.bin");

const fn strings_shorter_than(length: usize) -> usize {
    (BASE.pow(length as u32) - BASE * BASE) / (BASE - 1)
}

/// `None` unless the coins, read in one direction or the other, make an equation.
pub fn cost(coins: &[u8], rules: RuleSet) -> Option<Cost> {
    if !(2..=MAX_COINS).contains(&coins.len()) || coins.iter().any(|&coin| coin > HIGHEST_COIN) {
        return None;
    }
    let number = coins.iter().fold(0, |number, &coin| number * BASE + usize::from(coin));
    let cost = COSTS[rules as usize * STRINGS + strings_shorter_than(coins.len()) + number];
    (cost != NO_EQUATION).then_some(cost.into())
}

/// Every string, in the table's order.
pub fn strings() -> impl Iterator<Item = Vec<u8>> {
    (2..=MAX_COINS as u32).flat_map(|length| {
        let digits = move |number| {
            (0..length).rev().map(|place| (number / BASE.pow(place) % BASE) as u8).collect()
        };
        (0..BASE.pow(length)).map(digits)
    })
}

/// What [`COSTS`] should be.
pub fn derive() -> Vec<u8> {
    let costs = |rules| {
        let mut finder = Finder::new(rules);
        let byte = |(_, cost)| u8::try_from(cost).expect("no simplest equation is that hard");
        strings()
            .map(|coins| finder.simplest(&coins).map_or(NO_EQUATION, byte))
            .collect::<Vec<u8>>()
    };
    std::thread::scope(|scope| {
        let parts = RULE_SETS.map(|(rules, _)| scope.spawn(move || costs(rules)));
        parts.into_iter().flat_map(|part| part.join().expect("the finder does not panic")).collect()
    })
}
