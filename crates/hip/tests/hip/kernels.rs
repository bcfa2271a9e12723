//! The fast move generators and canonical forms, against the plain rules.

use std::collections::BTreeSet;

use hiptrix_core::Game;
use hiptrix_hip::{Hip, KillerMove};
use hiptrix_notation::Size;
use hiptrix_testkit::steps::{Twin, board};
use hiptrix_testkit::{assert_batches_agree, keys_of, seeded, words};
use proptest::prelude::*;

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn the_rules_and_every_kernel_agree_with_the_twin(text in board(1..=8, 30, 0), words in words()) {
        let game = Hip::read(Some(&text), None, None).unwrap();
        Twin::hip(&text).assert_same_first_moves(&game);
        assert_batches_agree(&game, &keys_of(&game, &words));
    }

    #[test]
    fn probing_meets_every_move_whatever_the_killer(rows in 2..=8u8, columns in 2..=8u8, sets: [u64; 20]) {
        let game = Hip::on(Size { rows, columns }).unwrap();
        let killer = &mut KillerMove::default();
        for position in sets.map(|set| set & game.board().full()) {
            let moves = game.legal(position);
            let mut met = BTreeSet::new();
            game.any_move(position, killer, |after| { met.insert(after); false });
            prop_assert_eq!(met, moves.iter().map(|&(_, after)| after).collect());
            prop_assert_eq!(game.any_move(position, killer, |_| true), !moves.is_empty());
        }
    }
}

/// Stores of format 1 hold such keys, but their fixtures are all of small boards.
#[test]
fn keys_are_those_of_store_format_1() {
    let corner = format!("{}x.......", "......../".repeat(7));
    let game = Hip::read(Some(&corner), None, None).unwrap();
    assert_eq!(game.key(game.start()), 1 << 63);
}
