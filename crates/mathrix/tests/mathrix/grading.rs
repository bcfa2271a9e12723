use hiptrix_core::Dice;
use hiptrix_equation::RuleSet::{Classic, Sums};
use hiptrix_mathrix::{Deal, resembles_any, shuffled};
use hiptrix_notation::{Size, read_deal};
use hiptrix_testkit::seeded;
use proptest::prelude::*;

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn turning_a_deal_keeps_its_score(rows in 1..=3u8, columns in 2..=5u8, seed: u64) {
        let coins = shuffled(Size { rows, columns }, &mut Dice::new(seed, 0));
        let scores = coins.images().map(|image| Deal::of(image).score());
        prop_assert_eq!(scores, [scores[0]; 8]);
    }
}

#[test]
fn a_mirrored_and_slightly_changed_deal_is_a_near_copy() {
    let coins = |text| read_deal(text).unwrap();
    assert!(resembles_any(&coins("3210/5445/0132"), Classic, &[coins("0123/5445/3210")]));
    assert!(!resembles_any(&coins("3210/5445/0132"), Sums, &[coins("0123/5445/3210")]));
    assert!(!resembles_any(&coins("3210/5445/0132"), Classic, &[coins("1032/4554/3210")]));
}
