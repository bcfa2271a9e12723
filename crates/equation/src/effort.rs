//! How hard a person must look to find any equation for a string.
//!
//! The person tries expressions at random, and shies away from some. An expression whose steps add
//! up to a reluctance of r turns up with a chance of e^−r. The *effort* of a string is minus the
//! logarithm of the summed chances of its equations, so many ways are easier than one.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::finder::cost::{binaries, unaries};
use crate::rules::cuts;
use crate::surd::Surd;
use crate::{Binary, RuleSet};

/// What is fitted to people's results at the Game of 24, by the example `twenty_four`.
#[derive(Clone, Copy, Debug)]
pub struct Reluctance {
    pub division: f64,
    pub fraction: f64,
    pub negative: f64,
    /// Each doubling of a value's numerator or denominator costs this much.
    pub size: f64,
}

pub const PEOPLE: Reluctance =
    Reluctance { division: 0.55, fraction: 1.3, negative: 1.85, size: 0.4 };

/// Each operation between two values costs this much. It is a judgement, as every puzzle in the
/// Game of 24 takes three.
const STEP: f64 = 2.5;
/// The Game of 24 has no other operation, so the rest go by the finder's prices.
const PER_PRICE: f64 = 0.4;
/// Values that are less likely than this, for each step and in all, are not followed up.
const HORIZON: (f64, f64) = (4.0, 5.0);

/// Each value that some numbers can make, with its chance, likeliest first.
type Chances = Rc<Vec<(Surd, f64)>>;

/// The same while they are being summed.
type Found = FxHashMap<Surd, f64>;

/// Remembers its work, so later strings are quicker.
pub struct Model {
    reluctance: Reluctance,
    rules: RuleSet,
    with_unary: bool,
    sides: FxHashMap<Vec<u8>, Chances>,
}

impl Model {
    pub fn new(reluctance: Reluctance, rules: RuleSet) -> Self {
        Self { reluctance, rules, with_unary: true, sides: FxHashMap::default() }
    }

    /// Models a player who has `+ − × ÷` and nothing else.
    pub fn for_four_operations(reluctance: Reluctance) -> Self {
        Self { with_unary: false, ..Self::new(reluctance, RuleSet::Arithmetic) }
    }

    /// Reading either way. It is infinite if no equation lies within the horizon.
    pub fn effort(&mut self, coins: &[u8]) -> f64 {
        let backward: Vec<u8> = coins.iter().rev().copied().collect();
        let mut one_way = |coins: &[u8]| -> f64 {
            (1..coins.len()).map(|cut| self.chance_of_equality(&coins[..cut], &coins[cut..])).sum()
        };
        -libm::log((one_way(coins) + one_way(&backward)) / 2.0)
    }

    /// The chance that two runs of numbers, each in its order, come out equal.
    pub fn chance_of_equality(&mut self, left: &[u8], right: &[u8]) -> f64 {
        let left = self.side(left);
        let right = self.side(right);
        let (few, many) = if left.len() < right.len() { (left, right) } else { (right, left) };
        let few: Found = few.iter().copied().collect();
        many.iter().filter_map(|(value, chance)| Some(few.get(value)? * chance)).sum()
    }

    fn side(&mut self, numbers: &[u8]) -> Chances {
        if let Some(known) = self.sides.get(numbers) {
            return Rc::clone(known);
        }
        let least = libm::exp(-HORIZON.0 * (numbers.len() - 1) as f64 - HORIZON.1);
        let mut found = FxHashMap::default();
        if let [number] = *numbers {
            found.insert(Surd::whole(number.into()), 1.0);
        }
        for cut in cuts(numbers.len(), self.rules) {
            let first = self.side(&numbers[..cut]);
            let second = self.side(&numbers[cut..]);
            self.join(&first, &second, least, &mut found);
        }
        if self.with_unary {
            self.apply_unaries(least, &mut found);
        }
        let chances = Rc::new(likeliest_first(&found, least));
        self.sides.insert(numbers.to_vec(), Rc::clone(&chances));
        chances
    }

    fn join(&self, first: &Chances, second: &Chances, least: f64, found: &mut Found) {
        for (binary, price) in binaries(self.rules) {
            let step = libm::exp(-match binary {
                Binary::Add | Binary::Subtract | Binary::Multiply => STEP,
                Binary::Divide => STEP + self.reluctance.division,
                _ => STEP + PER_PRICE * f64::from(price) / 2.0,
            });
            for &(left, ours) in first.iter() {
                for &(right, theirs) in
                    second.iter().take_while(|(_, theirs)| ours * theirs * step >= least)
                {
                    self.add(left.binary(binary, right), ours * theirs * step, found);
                }
            }
        }
    }

    /// One at a time, which is all that most people try.
    fn apply_unaries(&self, least: f64, found: &mut Found) {
        let plain = likeliest_first(found, least);
        for (unary, price) in unaries(self.rules) {
            let step = libm::exp(-PER_PRICE * f64::from(price));
            for &(value, chance) in plain.iter().take_while(|(_, chance)| chance * step >= least) {
                let changed = value.unary(unary).filter(|&result| result != value);
                self.add(changed, chance * step, found);
            }
        }
    }

    fn add(&self, value: Option<Surd>, chance: f64, found: &mut Found) {
        let Some(value) = value else { return };
        let Reluctance { fraction, negative, size, .. } = self.reluctance;
        // A root is taken to be twice as unwelcome as a fraction.
        let awkwardness = u8::from(!value.is_whole()) + u8::from(value.is_root);
        let reluctance = fraction * f64::from(awkwardness)
            + negative * f64::from(u8::from(value.is_negative()))
            + size * libm::log2(value.height() as f64);
        *found.entry(value).or_default() += chance * libm::exp(-reluctance);
    }
}

fn likeliest_first(found: &Found, least: f64) -> Vec<(Surd, f64)> {
    let mut chances: Vec<_> = found.iter().map(|(&value, &chance)| (value, chance)).collect();
    chances.retain(|&(_, chance)| chance >= least);
    chances.sort_by(|a, b| b.1.total_cmp(&a.1).then(a.0.cmp(&b.0)));
    chances
}
