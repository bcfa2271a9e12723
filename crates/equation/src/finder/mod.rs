//! Finds the cheapest equation for a string of coins.
//!
//! Each run of coins has a list of the values it can make, cheapest first, which is extended only
//! as far as a question needs. An equation is a value that a string's two halves share.

pub(crate) mod cost;
mod side;

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::RwLock;

use rustc_hash::FxHashMap;

use crate::rules::cuts;
use crate::{Equation, Expression, RuleSet};
pub use cost::Cost;
use side::{Allowed, Recipe, Side};

/// Remembers its work, so later strings are quicker.
#[derive(Default)]
pub struct Finder {
    allowed: Allowed,
    sides: Vec<Side>,
    by_coins: FxHashMap<Vec<u8>, usize>,
}

impl Finder {
    pub fn new(rules: RuleSet) -> Self {
        Self { allowed: Allowed { rules, whole_numbers: false }, ..Self::default() }
    }

    /// Finds only equations in which no value is a fraction, a root or negative.
    pub fn in_whole_numbers(rules: RuleSet) -> Self {
        Self { allowed: Allowed { rules, whole_numbers: true }, ..Self::default() }
    }

    pub fn rules(&self) -> RuleSet {
        self.allowed.rules
    }

    /// The simplest equation for the coins in either direction, forward if that is no harder.
    pub fn simplest(&mut self, coins: &[u8]) -> Option<(Equation, Cost)> {
        let backward: Vec<u8> = coins.iter().rev().copied().collect();
        let directions = [coins, &backward].map(|coins| self.splits(coins, 1..coins.len()));
        for cost in 0.. {
            for splits in &directions {
                let equations =
                    splits.iter().flat_map(|&(left, right)| self.equations(left, right, cost));
                if let Some(equation) =
                    equations.min_by_key(|equation| equation.to_string().chars().count())
                {
                    return Some((equation, cost));
                }
            }
            let dearest = |&(left, right): &(usize, usize)| {
                Some(self.sides[left].dearest()? + self.sides[right].dearest()?)
            };
            let is_spent = |split| dearest(split).is_some_and(|dearest| dearest <= cost);
            if directions.iter().flatten().all(is_spent) {
                break;
            }
        }
        None
    }

    /// The two parts at each cut, longest left part first, as that needs fewest brackets.
    fn splits(&mut self, coins: &[u8], cuts: Range<usize>) -> Vec<(usize, usize)> {
        cuts.rev().map(|cut| (self.side(&coins[..cut]), self.side(&coins[cut..]))).collect()
    }

    fn side(&mut self, coins: &[u8]) -> usize {
        if let Some(&index) = self.by_coins.get(coins) {
            return index;
        }
        let splits = self.splits(coins, cuts(coins.len(), self.allowed.rules));
        self.sides.push(Side::new(coins, splits, self.allowed));
        self.by_coins.insert(coins.to_vec(), self.sides.len() - 1);
        self.sides.len() - 1
    }

    /// Makes sure that a side has all its values up to `cost`.
    fn extend(&mut self, index: usize, cost: Cost) {
        while self.sides[index].next_cost() <= cost {
            let next = self.sides[index].next_cost();
            for (first, second) in self.sides[index].splits.clone() {
                self.extend(first, next);
                self.extend(second, next);
            }
            // A side is made after its parts, so they lie before it.
            let (parts, rest) = self.sides.split_at_mut(index);
            rest[0].grow(parts);
        }
    }

    /// The equations between two sides that cost exactly `cost`, given that none costs less.
    fn equations(&mut self, left: usize, right: usize, cost: Cost) -> Vec<Equation> {
        self.extend(left, cost);
        self.extend(right, cost);
        let swap = self.sides[left].up_to(cost).len() > self.sides[right].up_to(cost).len();
        let (few, many) = if swap { (right, left) } else { (left, right) };
        let matches = self.sides[few].up_to(cost).iter().filter_map(|ours| {
            let theirs = self.sides[many].cheapest(ours.value)?;
            (ours.cost + theirs.cost == cost).then(|| {
                let (first, second) = if swap { (theirs, ours) } else { (ours, theirs) };
                let left = self.expression(left, first.recipe);
                Equation { left, right: self.expression(right, second.recipe) }
            })
        });
        matches.collect()
    }

    fn expression(&self, side: usize, recipe: Recipe) -> Expression {
        let operand =
            |side: usize, entry: u32| self.expression(side, self.sides[side].entry(entry).recipe);
        match recipe {
            Recipe::Coin(coin) => Expression::Coin(coin),
            Recipe::Unary(unary, entry) => unary.of(operand(side, entry)),
            Recipe::Binary { binary, split, entries } => {
                let (first, second) = self.sides[side].splits[usize::from(split)];
                binary.of(operand(first, entries.0), operand(second, entries.1))
            }
        }
    }
}

type Known = BTreeMap<(RuleSet, Vec<u8>), Option<String>>;

/// The equations that this process has written, as lines of play use the same few hundred strings
/// over and over. Keeping a [`Finder`] instead would take far more memory.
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
