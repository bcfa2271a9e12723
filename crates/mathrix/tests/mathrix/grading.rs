use hiptrix_core::Dice;
use hiptrix_equation::RuleSet::{self, Classic, Sums};
use hiptrix_equation::table::{self, Difficulty};
use hiptrix_mathrix::{Deal, Mathrix, resembles_any, shuffled};
use hiptrix_notation::{Size, read_deal};
use hiptrix_testkit::mathrix::is_routine;
use hiptrix_testkit::seeded;
use proptest::prelude::*;

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn turning_a_deal_keeps_its_score(rows in 1..=3u8, columns in 2..=5u8, seed: u64) {
        let coins = shuffled(Size { rows, columns }, &mut Dice::new(seed, 0));
        let is_solvable = Mathrix::new(Deal::of(coins.clone())).unwrap().finishes() != 0;
        let scores = coins.images().map(|image| Deal::of(image).score());
        prop_assert_eq!(scores, [scores[0]; 8]);
        prop_assert_eq!(scores[0].is_some(), is_solvable);
        // Only the deals that have a score count toward the number of cases.
        prop_assume!(is_solvable);
    }
}

#[test]
fn the_grader_and_the_twin_find_the_same_strings_routine() {
    for &rules in RuleSet::ALL {
        for coins in table::strings() {
            let is_marked =
                matches!(table::difficulty(&coins, rules), Some(Difficulty::Routine(_)));
            assert_eq!(is_marked, is_routine(&coins, rules), "{coins:?} under {rules}");
        }
    }
}

#[test]
fn a_mirrored_and_slightly_changed_deal_is_a_near_copy() {
    let coins = |text| read_deal(text).unwrap();
    assert!(resembles_any(&coins("3210/5445/0132"), Classic, &[coins("0123/5445/3210")]));
    assert!(!resembles_any(&coins("3210/5445/0132"), Sums, &[coins("0123/5445/3210")]));
    assert!(!resembles_any(&coins("3210/5445/0132"), Classic, &[coins("1032/4554/3210")]));
}
