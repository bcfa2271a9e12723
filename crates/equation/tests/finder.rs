use std::collections::BTreeSet;

use hiptrix_equation::RuleSet::{Arithmetic, Classic, Open, Powers};
use hiptrix_equation::{Equation, Finder, RuleSet, table};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

const RULE_SETS: [RuleSet; 4] = [Arithmetic, Powers, Classic, Open];

#[test]
fn the_table_is_what_the_finder_gives() {
    assert!(table::derive() == table::COSTS, "the table is stale: see src/table.rs");
}

#[test]
fn the_strings_without_equations_match_an_independent_list() {
    for rules in RULE_SETS {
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
    for rules in RULE_SETS {
        let mut finder = Finder::new(rules);
        for coins in table::strings().take_while(|coins| coins.len() <= 4) {
            assert_checker_accepts(&mut finder, &coins, rules);
        }
    }
}

proptest! {
    #![proptest_config(Config { cases: 1500, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn the_checker_accepts_the_equations_of_long_strings(coins in proptest::collection::vec(0..=5u8, 5..=6), rules in 0..4usize) {
        assert_checker_accepts(&mut Finder::new(RULE_SETS[rules]), &coins, RULE_SETS[rules]);
    }
}
