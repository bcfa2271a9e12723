use std::collections::BTreeSet;

use hiptrix_equation::RuleSet::{Arithmetic, Classic, Open, Powers, Sums};
use hiptrix_equation::{Equation, Finder, RuleSet, table};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

#[test]
fn the_table_is_what_the_finder_gives() {
    let derived = std::thread::scope(|scope| {
        let start = |&rules| scope.spawn(move || table::derive_costs(rules));
        let parts = Vec::from_iter(RuleSet::ALL.iter().map(start));
        Vec::from_iter(parts.into_iter().flat_map(|part| part.join().unwrap()))
    });
    assert!(derived == table::COSTS, "the table is stale: see src/table.rs");
}

#[test]
fn the_strings_without_equations_match_an_independent_list() {
    for rules in [Arithmetic, Powers, Classic, Open] {
        let lines = include_str!("data/non-equations.txt").lines();
        let listed = lines.filter_map(|line| line.strip_prefix(&format!("{rules} ")));
        let expected: BTreeSet<String> =
            listed.flat_map(str::split_whitespace).map(str::to_owned).collect();
        let without = table::strings().filter(|coins| table::cost(coins, rules).is_none());
        let found: BTreeSet<String> =
            without.map(|coins| coins.iter().map(u8::to_string).collect()).collect();
        assert_eq!(found, expected, "{rules}");
    }
}

/// Whether some choice of signs, and of a place for `=`, makes the coins balance from left to right.
fn balances(coins: &[u8]) -> bool {
    let total = |side: &[u8], minuses: usize| -> i32 {
        let sign = |place: usize| if place > 0 && minuses >> place & 1 == 1 { -1 } else { 1 };
        side.iter().enumerate().map(|(place, &coin)| sign(place) * i32::from(coin)).sum()
    };
    (1..coins.len()).any(|cut| {
        (0..1 << coins.len())
            .any(|minuses| total(&coins[..cut], minuses) == total(&coins[cut..], minuses >> cut))
    })
}

#[test]
fn under_sums_a_string_is_an_equation_if_signs_can_balance_it() {
    for coins in table::strings() {
        let backward: Vec<u8> = coins.iter().rev().copied().collect();
        let expected = balances(&coins) || balances(&backward);
        assert_eq!(table::cost(&coins, Sums).is_some(), expected, "{coins:?}");
    }
}

#[test]
fn the_simplest_equation_is_the_one_a_person_would_write() {
    for (coins, rules, expected) in [
        (&[4, 4][..], Classic, "4=4"),
        (&[5, 4, 1], Classic, "5-4=1"),
        (&[3, 0, 1, 4], Classic, "3+0+1=4"),
        (&[0, 1], Classic, "0!=1"),
        (&[4, 2], Classic, "√4=2"),
        (&[1, 0, 3], Classic, "3^0=1"),
        (&[2, 5, 3], Arithmetic, "2=5-3"),
    ] {
        assert_eq!(Finder::new(rules).simplest(coins).unwrap().0.to_string(), expected);
    }
}

fn assert_checker_accepts(finder: &mut Finder, coins: &[u8], rules: RuleSet) {
    let found = finder.simplest(coins);
    assert_eq!(found.as_ref().map(|(_, cost)| *cost), table::cost(coins, rules), "{coins:?}");
    if let Some((equation, _)) = found {
        let read: Equation = equation.to_string().parse().unwrap();
        assert_eq!(read.judge(rules), Ok(()), "{equation} under {rules}");
        assert!(read.coins() == coins || read.coins().iter().rev().eq(coins), "{equation}");
    }
}

/// The short strings need the oddest equations, so none is left to chance.
#[test]
fn the_checker_accepts_the_equation_of_every_short_string() {
    for &rules in RuleSet::ALL {
        let mut finder = Finder::new(rules);
        for coins in table::strings().take_while(|coins| coins.len() <= 4) {
            assert_checker_accepts(&mut finder, &coins, rules);
        }
    }
}

proptest! {
    #![proptest_config(Config { cases: 1500, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn the_checker_accepts_the_equations_of_long_strings(coins in proptest::collection::vec(0..=5u8, 5..=6), rules in prop::sample::select(RuleSet::ALL)) {
        assert_checker_accepts(&mut Finder::new(rules), &coins, rules);
    }
}
