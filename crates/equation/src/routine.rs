//! The equations that a practised player makes without searching. Any other is a *discovery*.
//!
//! They are sums and differences, `a × b = c`, and the stock tricks: 0 × anything, 1 to any power,
//! anything to the power 0, `0!` and `√4`. Tricks may be mixed freely, so whatever is left over is a
//! discovery by anyone's reckoning.

use std::collections::BTreeSet;

use crate::{Binary, RuleSet, Unary};

/// Where only sums are allowed, it is the longer ones that have to be discovered.
const LONGEST_PLAIN_SUM: usize = 3;

type Values = BTreeSet<i32>;

/// Whether the coins, read in one direction or the other, make a routine equation.
pub fn is_routine(coins: &[u8], rules: RuleSet) -> bool {
    let backward: Vec<u8> = coins.iter().rev().copied().collect();
    let is_short_enough = rules > RuleSet::Sums || coins.len() <= LONGEST_PLAIN_SUM;
    let is_routine_forward = |coins| is_sum(coins, rules) || is_product(coins, rules);
    is_short_enough && (is_routine_forward(coins) || is_routine_forward(&backward))
}

fn is_sum(coins: &[u8], rules: RuleSet) -> bool {
    (1..coins.len()).any(|cut| !sums(&coins[..cut], rules).is_disjoint(&sums(&coins[cut..], rules)))
}

fn is_product(coins: &[u8], rules: RuleSet) -> bool {
    let &[first, second, product] = coins else { return false };
    let [first, second, product] = [first, second, product].map(|coin| readings(coin, rules));
    Binary::Multiply.needs() <= rules
        && first.iter().any(|a| second.iter().any(|b| product.contains(&(a * b))))
}

/// What a run of coins can come to, as terms that are added and taken away.
fn sums(coins: &[u8], rules: RuleSet) -> Values {
    let mut values = terms(coins, rules);
    for cut in 1..coins.len() {
        let last = terms(&coins[cut..], rules);
        for sum in sums(&coins[..cut], rules) {
            values.extend(last.iter().flat_map(|term| [sum + term, sum - term]));
        }
    }
    values
}

/// What a run of coins can come to as one term: a single coin, or a trick that swallows the rest.
fn terms(coins: &[u8], rules: RuleSet) -> Values {
    if let [coin] = *coins {
        return readings(coin, rules);
    }
    let is_zero = Binary::Multiply.needs() <= rules && coins.contains(&0);
    let is_one = Binary::Power.needs() <= rules
        && (readings(coins[0], rules).contains(&1) || coins.ends_with(&[0]));
    [is_zero.then_some(0), is_one.then_some(1)].into_iter().flatten().collect()
}

fn readings(coin: u8, rules: RuleSet) -> Values {
    let trick = match coin {
        0 if Unary::Factorial.needs() <= rules => Some(1),
        4 if Unary::Sqrt.needs() <= rules => Some(2),
        _ => None,
    };
    trick.into_iter().chain([coin.into()]).collect()
}
