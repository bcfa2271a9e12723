//! Sets and calendars of deals do not repeat themselves. This counts in the printed lines, by their text.

use std::collections::BTreeMap;

use hiptrix_equation::{RuleSet, table};
use serde_json::Value;

use crate::desk::Desk;
use crate::support::{Ran, command, run};

const TRICKS: [&str; 4] = ["3!", "0!", "√4", "^0"];

fn equations(puzzle: &Value) -> Vec<&str> {
    let moves = puzzle["line"].as_array().unwrap().iter().filter_map(Value::as_str);
    moves.map(|played| played.split_once(" [").unwrap().0).collect()
}

fn coins(equation: &str) -> Vec<u8> {
    equation.bytes().filter(u8::is_ascii_digit).map(|digit| digit - b'0').collect()
}

fn sorted(mut coins: Vec<u8>) -> Vec<u8> {
    coins.sort_unstable();
    coins
}

/// Gives the shares of the commonest ending and of the commonest trick, in a hundred.
fn commonest(puzzles: &[Value]) -> (usize, usize) {
    let mut endings = BTreeMap::new();
    for puzzle in puzzles {
        *endings.entry(sorted(coins(equations(puzzle).last().unwrap()))).or_insert(0) += 1;
    }
    let uses = TRICKS.map(|trick| {
        puzzles.iter().filter(|puzzle| equations(puzzle).concat().contains(trick)).count()
    });
    let share = |most: Option<usize>| (100 * most.unwrap()).div_ceil(puzzles.len());
    (share(endings.into_values().max()), share(uses.into_iter().max()))
}

fn deals(options: &str) -> Vec<Value> {
    let set = run(&format!("generate mathrix --board 3x4 --seed 5 {options} --json")).json(0);
    set["puzzles"].as_array().unwrap().clone()
}

#[test]
fn a_set_has_no_ending_or_trick_too_often_and_no_deal_a_discovery_twice() {
    for grade in ["medium", "hard", "expert"] {
        let puzzles = deals(&format!("--grade {grade} --count 40"));
        let (ending, trick) = commonest(&puzzles);
        assert!(ending <= 40 && trick <= 60, "{grade}: {ending}, {trick}");
        for puzzle in &puzzles {
            let is_discovery = |coins: &Vec<u8>| {
                matches!(
                    table::difficulty(coins, RuleSet::Classic),
                    Some(table::Difficulty::Discovery(_))
                )
            };
            let strings = equations(puzzle).into_iter().map(coins);
            let found = Vec::from_iter(strings.filter(is_discovery).map(sorted));
            assert!(
                !found.is_empty()
                    && (1..found.len()).all(|last| !found[..last].contains(&found[last])),
                "{puzzle}"
            );
        }
    }
}

#[test]
fn sums_have_two_endings() {
    assert!((60..=67).contains(&commonest(&deals("--grade easy --rules sums --count 56")).0));
}

#[test]
fn a_calendar_that_grows_by_a_day_at_a_time_is_as_varied() {
    let desk = Desk::new();
    for day in 1..=15 {
        let mut publish = command(&format!(
            "publish --from 2026-02-{day:02} --days 1 --allow-gap --pattern hard --boards 3x4 --json"
        ));
        Ran::from(publish.current_dir(&desk.0).output().unwrap()).json(0);
    }
    desk.export("--from 2026-02-01 --game mathrix --out a.json --key key.json --json").json(0);
    let key: Value = serde_json::from_str(&desk.read("key.json")).unwrap();
    let (ending, trick) = commonest(key["puzzles"].as_array().unwrap());
    assert!(ending <= 40 && trick <= 60, "{ending}, {trick}");
}
