use hiptrix_core::Dice;
use hiptrix_mathrix::shuffled;
use hiptrix_notation::Size;
use hiptrix_play::{GameKind, GameOptions, Puzzle, Start};
use hiptrix_testkit::seeded;
use hiptrix_testkit::steps::board;
use proptest::prelude::*;

fn puzzle(kind: GameKind, text: &str) -> Puzzle {
    Puzzle::new(kind, Some(text), &GameOptions::default()).unwrap()
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn an_id_leads_back_to_its_puzzle(text in board(1..=8, 40, 0), rows in 1..=6u8, columns in 1..=6u8, seed: u64) {
        let deal = shuffled(Size { rows, columns }, &mut Dice::new(seed, 0)).to_string().replace('3', ".");
        for original in [puzzle(GameKind::Hip, &text), puzzle(GameKind::Mathrix, &deal)] {
            prop_assert_eq!(Puzzle::from_id(&original.id().unwrap()).unwrap().start(), original.start());
        }
    }
}

#[test]
fn ids_of_version_1_keep_their_meaning() {
    for (id, start) in [
        ("h1-66-0ny2cgzad", "x.x.x./..xxxx/x..x../..x..x/xxxx../.x.x.x"),
        ("m1c-46-49n24b2m23e30et", "101455/043233/225251/441030"),
    ] {
        assert_eq!(Puzzle::from_id(id).unwrap().start(), start);
    }
}

#[test]
fn an_id_of_an_unknown_game_is_not_taken_for_a_known_one() {
    assert!(Start::from_id("q1c-46-49n24b2m23e30et").is_none());
    assert!(Start::from_id("h1c-46-49n24b2m23e30et").unwrap().is_err());
}
