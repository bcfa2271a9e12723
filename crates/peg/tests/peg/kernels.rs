//! The batch move generator and canonical forms, against the plain rules.

use hiptrix_core::Game;
use hiptrix_notation::{Cell, read_pieces};
use hiptrix_peg::{Goal, Peg};
use hiptrix_testkit::steps::{Twin, board};
use hiptrix_testkit::{assert_batches_agree, keys_of, seeded, words};
use proptest::prelude::*;

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn the_rules_and_every_kernel_agree_with_the_twin(
        text in prop_oneof![board(1..=8, 30, 0), board(3..=8, 30, 6)],
        finish in proptest::option::of((0..8u8, 0..8u8)),
        words in words(),
    ) {
        let grid = read_pieces(&text).unwrap();
        let finish = finish.map(|(file, rank)| Cell { file: file % grid.size().columns, rank: rank % grid.size().rows });
        let game = Peg::new(&grid, Goal { finish, marked: None }).or_else(|_| Peg::new(&grid, Goal::default())).unwrap();
        Twin::peg(&text).assert_same_first_moves(&game);
        assert_batches_agree(&game, &keys_of(&game, &words));
    }
}

/// Stores of format 1 hold such keys, and none of their fixtures has a marked peg.
#[test]
fn keys_are_those_of_store_format_1() {
    let start_key = |marked: &str| {
        let game =
            Peg::read(Some("#.xx"), None, Goal { finish: None, marked: marked.parse().ok() })
                .unwrap();
        game.key(game.start())
    };
    assert_eq!(start_key(""), 0b011);
    assert_eq!(start_key("c1"), 2 << 3 | 0b011);
}
