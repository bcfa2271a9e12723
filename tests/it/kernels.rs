//! The batch move generators and canonical forms, against the plain rules.

use hiptrix::{GameKind, RuleSet};
use hiptrix_equation::table;
use hiptrix_games::hip::Hip;
use hiptrix_games::mathrix::{Mathrix, Regrowth};
use hiptrix_games::peg::{Goal, Peg};
use hiptrix_games::{Game, Kernel, Successors};
use hiptrix_notation::{Cell, read_deal, read_pieces};
use proptest::prelude::*;

use crate::naive;
use crate::support::seeded;

fn assert_kernels_agree(game: &impl Game<Move: ToString>, twin: &naive::Game, words: &[u64]) {
    let mut moves = Vec::new();
    game.moves(game.start(), &mut moves);
    let mut found: Vec<_> =
        moves.iter().map(|(step, after)| (step.to_string(), game.pieces(*after).into())).collect();
    found.sort();
    let expected =
        twin.moves(&twin.start).into_iter().map(|(step, after)| (step, after.pieces.len()));
    assert_eq!(found, expected.collect::<Vec<_>>());
    assert_batches_agree(game, &keys_of(game, words));
}

fn keys_of(game: &impl Game, words: &[u64]) -> Vec<u64> {
    words.iter().map(|word| word >> (64 - game.key_bits())).collect()
}

fn assert_batches_agree(game: &impl Game, parents: &[u64]) {
    let sorted = |successors: &Successors| {
        let entries = successors.parents().iter().zip(successors.keys()).zip(successors.pieces());
        let mut entries: Vec<_> =
            entries.map(|((&parent, &key), &pieces)| (parent, key, pieces)).collect();
        entries.sort_unstable();
        (entries, successors.dead_ends(parents.len()).collect::<Vec<_>>())
    };
    let (mut plain, mut fast) = (Successors::default(), Successors::default());
    plain.fill_from_moves(game, parents);
    for kernel in [Kernel::fastest(), Kernel::Portable] {
        game.expand(kernel, parents, &mut fast);
        assert_eq!(sorted(&fast), sorted(&plain), "{}", kernel.name());
    }
}

/// Sparse, even and dense positions.
fn words() -> impl Strategy<Value = Vec<u64>> {
    let word =
        (any::<[u64; 2]>(), 0..3usize).prop_map(|([a, b], density)| [a & b, a, a | b][density]);
    proptest::collection::vec(word, 0..=Successors::BATCH)
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn hip_kernels_agree(text in naive::board(1..=8, 30, 0), words in words()) {
        let game = Hip::new(&read_pieces(&text).unwrap(), 3).unwrap();
        assert_kernels_agree(&game, &naive::Game::new(GameKind::Hip, &text), &words);
    }

    #[test]
    fn mathrix_kernels_agree(text in "[0-5]{6}(/[0-5]{2}[0-5.]{4}){0,5}", words in words()) {
        let cost = |coins: &[u8]| table::cost(coins, RuleSet::Arithmetic);
        let game = Mathrix::new(read_deal(&text).unwrap(), None, cost).unwrap();
        assert_batches_agree(&game, &keys_of(&game, &words));
        let coins: Vec<u64> = words.iter().map(|word| word & game.start()).collect();
        assert_batches_agree(&Regrowth::new(&game), &coins);
    }

    #[test]
    fn peg_kernels_agree(
        text in prop_oneof![naive::board(1..=8, 30, 0), naive::board(3..=8, 30, 6)],
        finish in proptest::option::of((0..8u8, 0..8u8)),
        words in words(),
    ) {
        let grid = read_pieces(&text).unwrap();
        let finish = finish.map(|(file, rank)| Cell { file: file % grid.columns(), rank: rank % grid.rows() });
        let game = Peg::new(&grid, Goal { finish, marked: None }).or_else(|_| Peg::new(&grid, Goal::default()));
        assert_kernels_agree(&game.unwrap(), &naive::Game::new(GameKind::Peg, &text), &words);
    }
}

/// Stores of format 1 hold these keys, but their fixtures are all of small Hip boards.
#[test]
fn keys_are_those_of_store_format_1() {
    fn start_key(game: &impl Game) -> u64 {
        game.key(game.start())
    }
    let peg = |text, marked: &str| {
        Peg::new(&read_pieces(text).unwrap(), Goal { finish: None, marked: marked.parse().ok() })
            .unwrap()
    };
    assert_eq!(start_key(&peg("#.xx", "")), 0b011);
    assert_eq!(start_key(&peg("#.xx", "c1")), 2 << 3 | 0b011);
    let corner = format!("{}x.......", "......../".repeat(7));
    assert_eq!(start_key(&Hip::new(&read_pieces(&corner).unwrap(), 3).unwrap()), 1 << 63);
    let deal = Mathrix::new(read_deal("12/.3").unwrap(), None, |_| None).unwrap();
    let top_rank = 0b11 << 8;
    assert_eq!((deal.key(top_rank), Regrowth::new(&deal).key(top_rank)), (0b110, top_rank));
}
