//! The values that one run of coins can make, found in order of cost.

use std::collections::BTreeMap;
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::cost::{BINARY, Cost, DEAREST, UNARY, surcharge};
use crate::rules::NESTING;
use crate::surd::Surd;
use crate::{Binary, RuleSet, Unary};

#[derive(Clone, Copy)]
pub(super) struct Allowed {
    pub rules: RuleSet,
    pub whole_numbers: bool,
}

impl Allowed {
    fn admits(self, value: &Surd) -> bool {
        !self.whole_numbers || value.is_whole() && !value.is_negative()
    }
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
    pub fn coin(coin: u8) -> Self {
        let entry = Entry {
            value: Surd::whole(coin.into()),
            cost: 0,
            recipe: Recipe::Coin(coin),
            sealed: false,
        };
        Self { pending: [(0, vec![entry])].into(), ..Self::default() }
    }

    pub fn joining(splits: Vec<(usize, usize)>) -> Self {
        Self { splits, ..Self::default() }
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
    pub fn grow(&mut self, parts: &[Side], allowed: Allowed) {
        let cost = self.next_cost();
        self.apply_binaries(parts, allowed, cost);
        self.apply_unaries(allowed, cost);
        for entry in self.pending.remove(&cost).unwrap_or_default() {
            if self.is_new(&entry) {
                self.known.entry(entry.value).or_insert((self.entries.len() as u32, false)).1 =
                    !entry.sealed;
                self.entries.push(entry);
            }
        }
        self.ends.push(self.entries.len() as u32);
        let spent = |&(first, second): &(usize, usize)| {
            parts[first]
                .dearest()
                .zip(parts[second].dearest())
                .is_some_and(|(a, b)| a + b + DEAREST <= cost)
        };
        self.exhausted = self.pending.is_empty()
            && self.dearest_so_far() + DEAREST <= cost
            && self.splits.iter().all(spent);
    }

    fn apply_binaries(&mut self, parts: &[Side], allowed: Allowed, cost: Cost) {
        for split in 0..self.splits.len() {
            let first = &parts[self.splits[split].0];
            let second = &parts[self.splits[split].1];
            for (binary, price) in BINARY
                .into_iter()
                .filter(|(binary, price)| binary.needs() <= allowed.rules && *price <= cost)
            {
                for (a, left) in (0..).zip(first.up_to(cost - price)) {
                    for b in second.costing(cost - price - left.cost) {
                        let recipe = Recipe::Binary { binary, split: split as u8, entries: (a, b) };
                        self.offer(
                            left.value
                                .binary(binary, second.entry(b).value)
                                .filter(|value| allowed.admits(value)),
                            cost,
                            recipe,
                            false,
                        );
                    }
                }
            }
        }
    }

    fn apply_unaries(&mut self, allowed: Allowed, cost: Cost) {
        let rules = allowed.rules;
        for (unary, price) in
            UNARY.into_iter().filter(|(unary, price)| unary.needs() <= rules && *price <= cost)
        {
            for index in self.costing(cost - price) {
                let Entry { value, sealed, .. } = *self.entry(index);
                if !(sealed && unary.is_function()) {
                    let sealed = sealed || unary.is_function() && rules < NESTING;
                    let value = value.unary(unary).filter(|value| allowed.admits(value));
                    self.offer(value, cost, Recipe::Unary(unary, index), sealed);
                }
            }
        }
    }

    fn offer(&mut self, value: Option<Surd>, cost: Cost, recipe: Recipe, sealed: bool) {
        let entry =
            value.map(|value| Entry { value, cost: cost + surcharge(value), recipe, sealed });
        if let Some(entry) = entry.filter(|entry| self.is_new(entry)) {
            self.pending.entry(entry.cost).or_default().push(entry);
        }
    }

    fn is_new(&self, entry: &Entry) -> bool {
        self.known.get(&entry.value).is_none_or(|&(_, has_unsealed)| !has_unsealed && !entry.sealed)
    }
}
