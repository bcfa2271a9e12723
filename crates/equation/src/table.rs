//! For every string, the cost of its simplest equation and the effort of finding any.
//!
//! `costs.bin` and `efforts.bin` hold a byte per string: for each rule set, the strings of 2 to 6
//! coins, shortest first and then in numerical order. Tests check that they are current; to rewrite
//! them, run `cargo run --release -p hiptrix-equation --example write_table`.

use crate::effort::{Model, PEOPLE};
use crate::rules::RULE_SETS;
use crate::{Cost, Finder, HIGHEST_COIN, MAX_COINS, RuleSet};

const BASE: usize = HIGHEST_COIN as usize + 1;
const STRINGS: usize = strings_shorter_than(MAX_COINS + 1);
const NO_EQUATION: u8 = u8::MAX;

pub static COSTS: &[u8; RULE_SETS.len() * STRINGS] = include_bytes!("costs.bin");

static EFFORTS: &[u8; RULE_SETS.len() * STRINGS] = include_bytes!("efforts.bin");

/// Effort is counted in tenths, so that ten more is e times as long a search.
pub type Effort = u16;
/// Any equation that people would practically never find has this effort.
pub const MOST_EFFORT: Effort = 120;

const fn strings_shorter_than(length: usize) -> usize {
    (BASE.pow(length as u32) - BASE * BASE) / (BASE - 1)
}

/// `None` unless the coins, read in one direction or the other, make an equation.
pub fn cost(coins: &[u8], rules: RuleSet) -> Option<Cost> {
    let cost = COSTS[place(coins, rules)?];
    (cost != NO_EQUATION).then_some(cost.into())
}

/// `None` exactly when [`cost`] is.
pub fn effort(coins: &[u8], rules: RuleSet) -> Option<Effort> {
    cost(coins, rules).and_then(|_| Some(EFFORTS[place(coins, rules)?].into()))
}

fn place(coins: &[u8], rules: RuleSet) -> Option<usize> {
    if !(2..=MAX_COINS).contains(&coins.len()) || coins.iter().any(|&coin| coin > HIGHEST_COIN) {
        return None;
    }
    let number = coins.iter().fold(0, |number, &coin| number * BASE + usize::from(coin));
    Some(rules as usize * STRINGS + strings_shorter_than(coins.len()) + number)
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
    for_each_rule_set(|rules| {
        let mut finder = Finder::new(rules);
        let byte = |(_, cost)| u8::try_from(cost).expect("no simplest equation is that hard");
        strings().map(|coins| finder.simplest(&coins).map_or(NO_EQUATION, byte)).collect()
    })
}

/// What `efforts.bin` should be.
pub fn derive_efforts() -> Vec<u8> {
    for_each_rule_set(|rules| {
        let mut model = Model::new(PEOPLE, rules);
        strings().map(|coins| in_tenths(model.effort(&coins)) as u8).collect()
    })
}

pub fn in_tenths(effort: f64) -> Effort {
    (10.0 * effort).round().clamp(0.0, MOST_EFFORT.into()) as Effort
}

fn for_each_rule_set(bytes: fn(RuleSet) -> Vec<u8>) -> Vec<u8> {
    std::thread::scope(|scope| {
        let parts = RULE_SETS.map(|(rules, _)| scope.spawn(move || bytes(rules)));
        parts.into_iter().flat_map(|part| part.join().expect("no search panics")).collect()
    })
}
