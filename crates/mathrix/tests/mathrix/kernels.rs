//! The batch move generators, forward and backward, against the plain rules.

use hiptrix_core::Game;
use hiptrix_equation::RuleSet;
use hiptrix_mathrix::{Deal, Mathrix, Regrowth};
use hiptrix_testkit::{assert_batches_agree, keys_of, seeded, words};
use proptest::prelude::*;

fn game(text: &str) -> Mathrix {
    Mathrix::new(Deal::read(Some(text), Some(RuleSet::Arithmetic), None).unwrap()).unwrap()
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn every_kernel_agrees_with_the_rules(text in "[0-5]{6}(/[0-5]{2}[0-5.]{4}){0,5}", words in words()) {
        let game = game(&text);
        assert_batches_agree(&game, &keys_of(&game, &words));
        let coins: Vec<u64> = words.iter().map(|word| word & game.start()).collect();
        assert_batches_agree(&Regrowth::new(&game), &coins);
    }
}

/// Stores of format 1 hold such keys, and none of their fixtures is of the backward game.
#[test]
fn keys_are_those_of_store_format_1() {
    let game = game("12/.3");
    let top_rank = 0b11 << 8;
    assert_eq!(game.key(top_rank), 0b110);
    assert_eq!(Regrowth::new(&game).key(top_rank), top_rank);
}
