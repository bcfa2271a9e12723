//! For every string, the cost of its simplest equation, the effort of finding any, and whether one
//! is routine.
//!
//! The strings of 2 to 6 coins are taken shortest first, and then in numerical order. `costs.bin` has,
//! for each rule set, a byte per string. So has `efforts.bin`, where the top bit marks a routine
//! string. Every browser has to download it, so it is arranged to compress well: it leaves out a string
//! whose reverse came earlier, as the two have one effort, and each byte is stored less that of the
//! rule set before.
//! Tests check that they are current; to rewrite them, run
//! `cargo run --release -p hiptrix-equation --example write_table`.

use std::sync::LazyLock;

use crate::effort::{Model, PEOPLE};
use crate::routine::is_routine;
use crate::{Cost, Finder, HIGHEST_COIN, MAX_COINS, RuleSet};

const BASE: usize = HIGHEST_COIN as usize + 1;
const STRINGS: usize = strings_shorter_than(MAX_COINS + 1);
const NO_EQUATION: u8 = u8::MAX;
const ROUTINE: u8 = 1 << 7;

pub static COSTS: &[u8; RuleSet::ALL.len() * STRINGS] = include_bytes!("costs.bin");

/// For each string, it has a byte for each rule set.
static EFFORTS: LazyLock<Vec<[u8; RuleSet::ALL.len()]>> = LazyLock::new(|| {
    let stored = include_bytes!("efforts.bin");
    let mut efforts = vec![[0; _]; STRINGS];
    for (index, coins) in strings_read_one_way().enumerate() {
        let mut differences = stored[index..].iter().step_by(stored.len() / RuleSet::ALL.len());
        let mut byte = 0u8;
        let bytes = std::array::from_fn(|_| {
            byte = byte.wrapping_add(*differences.next().expect("each rule set has a part"));
            byte
        });
        for place in [place(coins.iter()), place(coins.iter().rev())].into_iter().flatten() {
            efforts[place] = bytes;
        }
    }
    efforts
});

/// Effort is counted in tenths, so that ten more is e times as long a search.
pub type Effort = u16;
/// Any equation that people would practically never find has this effort.
pub(crate) const MOST_EFFORT: Effort = 120;

/// How readily a player uses a string. Any routine one comes before any discovery.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Difficulty {
    /// Among these, the one that is plainest to write comes first.
    Routine(Cost),
    /// Among these, the one that is soonest found comes first.
    Discovery(Effort),
}

const fn strings_shorter_than(length: usize) -> usize {
    (BASE.pow(length as u32) - BASE * BASE) / (BASE - 1)
}

/// `None` unless the coins, read in one direction or the other, make an equation.
pub fn cost(coins: &[u8], rules: RuleSet) -> Option<Cost> {
    let cost = COSTS[rules as usize * STRINGS + place(coins.iter())?];
    (cost != NO_EQUATION).then_some(cost.into())
}

/// `None` exactly when [`cost`] is.
pub fn effort(coins: &[u8], rules: RuleSet) -> Option<Effort> {
    cost(coins, rules).and_then(|_| Some((effort_byte(coins, rules)? & !ROUTINE).into()))
}

/// `None` exactly when [`cost`] is.
pub fn difficulty(coins: &[u8], rules: RuleSet) -> Option<Difficulty> {
    let cost = cost(coins, rules)?;
    Some(match effort_byte(coins, rules)? {
        effort if effort & ROUTINE == 0 => Difficulty::Discovery(effort.into()),
        _ => Difficulty::Routine(cost),
    })
}

fn effort_byte(coins: &[u8], rules: RuleSet) -> Option<u8> {
    Some(EFFORTS[place(coins.iter())?][rules as usize])
}

pub(crate) fn is_string(coins: &[u8]) -> bool {
    place(coins.iter()).is_some()
}

/// Where a string comes in [`strings`].
fn place<'a>(mut coins: impl ExactSizeIterator<Item = &'a u8>) -> Option<usize> {
    let length = Some(coins.len()).filter(|length| (2..=MAX_COINS).contains(length))?;
    let number = coins.try_fold(0, |number, &coin| {
        (coin <= HIGHEST_COIN).then_some(number * BASE + usize::from(coin))
    })?;
    Some(strings_shorter_than(length) + number)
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

fn strings_read_one_way() -> impl Iterator<Item = Vec<u8>> {
    strings().filter(|coins| coins.iter().le(coins.iter().rev()))
}

/// What one rule set's part of [`COSTS`] should be.
pub fn derive_costs(rules: RuleSet) -> Vec<u8> {
    let mut finder = Finder::new(rules);
    let byte = |(_, cost)| u8::try_from(cost).expect("no simplest equation is that hard");
    strings().map(|coins| finder.simplest(&coins).map_or(NO_EQUATION, byte)).collect()
}

/// What `efforts.bin` should be.
pub fn derive_efforts() -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut earlier = vec![0; STRINGS];
    for &rules in RuleSet::ALL {
        let mut model = Model::new(PEOPLE, rules);
        for (coins, earlier) in strings_read_one_way().zip(&mut earlier) {
            let mark = if is_routine(&coins, rules) { ROUTINE } else { 0 };
            let byte = in_tenths(model.effort(&coins)) as u8 | mark;
            bytes.push(byte.wrapping_sub(std::mem::replace(earlier, byte)));
        }
    }
    bytes
}

pub fn in_tenths(effort: f64) -> Effort {
    (10.0 * effort).round().clamp(0.0, MOST_EFFORT.into()) as Effort
}
