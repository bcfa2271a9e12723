//! The values that one run of coins can make, found in order of cost.

use std::collections::BTreeMap;
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::cost::{Cost, DEAREST, binaries, surcharge, unaries};
use crate::rules::NESTING;
use crate::surd::Surd;
use crate::{Binary, RuleSet, Unary};

#[derive(Clone, Copy, Default)]
pub(super) struct Allowed {
    pub rules: RuleSet,
    pub whole_numbers: bool,
}

/// How a value is made. The numbers are indices of entries.
#[derive(Clone, Copy)]
pub(super) enum Recipe {
    Coin(u8),
    Unary(Unary, u32),
    Binary { binary: Binary, split: u8, entries: (u32, u32) },
}

#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub value: Surd,
    pub cost: Cost,
    pub recipe: Recipe,
    /// It is a function's result, so no function may be applied to it.
    sealed: bool,
}

#[derive(Default)]
pub(super) struct Side {
    allowed: Allowed,
    /// The two shorter sides of each way to cut this one.
    pub splits: Vec<(usize, usize)>,
    /// Cheapest first. A value appears again only to be unsealed.
    entries: Vec<Entry>,
    /// The entries of each cost end at this index.
    ends: Vec<u32>,
    /// The first entry of each value, and whether it has an unsealed one.
    known: FxHashMap<Surd, (u32, bool)>,
    /// An entry found early, because of a surcharge, waits here under its cost.
    pending: BTreeMap<Cost, Vec<Entry>>,
    exhausted: bool,
}

impl Side {
    /// A run of one coin has no splits.
    pub fn new(coins: &[u8], splits: Vec<(usize, usize)>, allowed: Allowed) -> Self {
        let mut side = Self { allowed, splits, ..Self::default() };
        if let [coin] = *coins {
            side.offer(Some(Surd::whole(coin.into())), 0, Recipe::Coin(coin), false);
        }
        side
    }

    /// The least cost whose values are not all known yet.
    pub fn next_cost(&self) -> Cost {
        if self.exhausted { Cost::MAX } else { self.ends.len() as Cost }
    }

    /// The cost of its dearest value, once it is known that there are no more.
    pub fn dearest(&self) -> Option<Cost> {
        self.exhausted.then(|| self.dearest_so_far())
    }

    fn dearest_so_far(&self) -> Cost {
        self.entries.last().map_or(0, |entry| entry.cost)
    }

    pub fn entry(&self, index: u32) -> &Entry {
        &self.entries[index as usize]
    }

    pub fn cheapest(&self, value: Surd) -> Option<&Entry> {
        self.known.get(&value).map(|&(index, _)| self.entry(index))
    }

    pub fn up_to(&self, cost: Cost) -> &[Entry] {
        &self.entries[..self.costing(cost).end as usize]
    }

    fn costing(&self, cost: Cost) -> Range<u32> {
        let end = |cost: Cost| {
            self.ends.get(usize::from(cost)).copied().unwrap_or(self.entries.len() as u32)
        };
        cost.checked_sub(1).map_or(0, end)..end(cost)
    }

    /// Finds the values of the next cost. `parts` must have theirs up to that cost.
    pub fn grow(&mut self, parts: &[Side]) {
        let cost = self.next_cost();
        self.apply_binaries(parts, cost);
        self.apply_unaries(cost);
        for entry in self.pending.remove(&cost).unwrap_or_default() {
            if self.is_new(&entry) {
                self.known.entry(entry.value).or_insert((self.entries.len() as u32, false)).1 =
                    !entry.sealed;
                self.entries.push(entry);
            }
        }
        self.ends.push(self.entries.len() as u32);
        let spent = |&(first, second): &(usize, usize)| {
            let dearest = parts[first].dearest().zip(parts[second].dearest());
            dearest.is_some_and(|(a, b)| a + b + DEAREST <= cost)
        };
        self.exhausted = self.pending.is_empty()
            && self.dearest_so_far() + DEAREST <= cost
            && self.splits.iter().all(spent);
    }

    fn apply_binaries(&mut self, parts: &[Side], cost: Cost) {
        let rules = self.allowed.rules;
        for split in 0..self.splits.len() {
            let first = &parts[self.splits[split].0];
            let second = &parts[self.splits[split].1];
            for (binary, price) in binaries(rules).filter(|&(_, price)| price <= cost) {
                for (a, left) in (0..).zip(first.up_to(cost - price)) {
                    for b in second.costing(cost - price - left.cost) {
                        let recipe = Recipe::Binary { binary, split: split as u8, entries: (a, b) };
                        let value = left.value.binary(binary, second.entry(b).value);
                        self.offer(value, cost, recipe, false);
                    }
                }
            }
        }
    }

    fn apply_unaries(&mut self, cost: Cost) {
        let rules = self.allowed.rules;
        for (unary, price) in unaries(rules).filter(|&(_, price)| price <= cost) {
            for index in self.costing(cost - price) {
                let Entry { value, sealed, .. } = *self.entry(index);
                if !(sealed && unary.is_function()) {
                    let sealed = sealed || unary.is_function() && rules < NESTING;
                    self.offer(value.unary(unary), cost, Recipe::Unary(unary, index), sealed);
                }
            }
        }
    }

    fn offer(&mut self, value: Option<Surd>, cost: Cost, recipe: Recipe, sealed: bool) {
        let Some(value) = value else { return };
        let is_allowed = !self.allowed.whole_numbers || value.is_whole() && !value.is_negative();
        let entry = Entry { value, cost: cost + surcharge(value), recipe, sealed };
        if is_allowed && self.is_new(&entry) {
            self.pending.entry(entry.cost).or_default().push(entry);
        }
    }

    fn is_new(&self, entry: &Entry) -> bool {
        self.known.get(&entry.value).is_none_or(|&(_, has_unsealed)| !has_unsealed && !entry.sealed)
    }
}
