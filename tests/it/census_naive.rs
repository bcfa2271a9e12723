//! The censuses' fast paths, against one position or one deal at a time.

use std::collections::BTreeSet;

use hiptrix::{GameKind, RuleSet};
use hiptrix_equation::table;
use hiptrix_games::hip::{Habit, Hip};
use hiptrix_games::mathrix::{Deals, Mathrix, shuffled};
use hiptrix_games::{ClassIndex, Dice, Game, Kernel, classes_by_burnside};
use hiptrix_notation::{Grid, Size};
use proptest::prelude::*;

use crate::naive;
use crate::support::{run, seeded};

const RULES: [RuleSet; 4] = [RuleSet::Arithmetic, RuleSet::Powers, RuleSet::Classic, RuleSet::Open];

fn size(text: &str) -> Size {
    text.parse().unwrap()
}

fn finishing_cells(deal: Grid<Option<u8>>, cost: impl Fn(&[u8]) -> Option<u16>) -> usize {
    Mathrix::new(deal, None, cost).unwrap().finishes().count_ones() as usize
}

#[test]
fn the_index_meets_each_class_once_and_as_often_as_burnside_says() {
    for board in ["1x5", "2x2", "3x3", "2x7", "5x3", "4x4"] {
        let game = Hip::on(size(board)).unwrap();
        let (index, full) = (ClassIndex::new(game.board()), game.board().full());
        let subsets =
            std::iter::successors(Some(full), |&set| set.checked_sub(1).map(|less| less & full));
        let classes: BTreeSet<u64> = subsets.map(|set| game.key(set)).collect();
        let mut met = Vec::new();
        for (pieces, expected) in (0..).zip(classes_by_burnside(game.board())) {
            let before = met.len();
            index.walk(pieces, 0..index.entries(pieces), |position, is_first| {
                met.extend(is_first.then(|| game.key(position)));
            });
            assert_eq!((met.len() - before) as u64, expected, "{board}, {pieces} pieces");
        }
        met.sort_unstable();
        assert!(met.iter().eq(&classes), "{board}");
    }
}

#[test]
fn every_example_has_the_best_result_that_it_stands_for() {
    let census = run("census hip --board 4x5 --max-pieces 11 --json").json(0);
    for layer in census["layers"].as_array().unwrap() {
        for best in layer["bests"].as_array().unwrap() {
            let game = naive::Game::new(GameKind::Hip, best["example"].as_str().unwrap());
            assert_eq!(layer["pieces"], game.start.pieces.len());
            assert_eq!(best["best"], game.explore()[&game.start].best());
            assert_eq!(layer["dead_end"] == best["example"], game.moves(&game.start).is_empty());
        }
    }
}

#[test]
fn ranges_of_ranks_add_up_to_every_deal_of_six_coins() {
    let has_equation = |coins: &[u8]| coins.iter().sum::<u8>() % 3 != 0;
    for board in ["1x6", "2x3", "3x2"].map(size) {
        let mut expected = vec![0; 7];
        for code in 0..6u32.pow(6) {
            let coins: Vec<u8> = (0..6).map(|place| (code / 6u32.pow(place) % 6) as u8).collect();
            if BTreeSet::from_iter(&coins).len() == 6 {
                let mut coins = coins.into_iter();
                let deal = Grid::from_fn(board.rows, board.columns, |_| coins.next());
                expected[finishing_cells(deal, |coins| has_equation(coins).then_some(0))] += 1;
            }
        }
        let deals = Deals::new(board, has_equation).unwrap();
        let parts =
            [0..7, 7..8, 8..333, 333..720].map(|ranks| deals.tally_ranks(ranks, Kernel::fastest()));
        let found: Vec<u64> =
            (0..7).map(|cells| parts.iter().map(|part| part[cells]).sum()).collect();
        assert_eq!(found, expected, "{board}");
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn an_entry_leads_back_to_its_class(rows in 1..=8u8, columns in 1..=8u8, sets: [u64; 20]) {
        let game = Hip::on(Size { rows, columns }).unwrap();
        let index = ClassIndex::new(game.board());
        for position in sets.map(|set| set & game.board().full()) {
            let (pieces, entry) = (game.pieces(position), index.entry(position));
            prop_assert!(entry < index.entries(pieces));
            prop_assert_eq!(game.key(index.position(pieces, entry)), game.key(position));
        }
    }

    #[test]
    fn probing_meets_every_move_whatever_the_habit(rows in 2..=8u8, columns in 2..=8u8, sets: [u64; 20]) {
        let (game, habit) = (Hip::on(Size { rows, columns }).unwrap(), &mut Habit::default());
        for position in sets.map(|set| set & game.board().full()) {
            let (mut moves, mut met) = (Vec::new(), BTreeSet::new());
            game.moves(position, &mut moves);
            game.any_move(position, habit, |after| { met.insert(after); false });
            prop_assert_eq!(met, moves.iter().map(|&(_, after)| after).collect());
            prop_assert_eq!(game.any_move(position, habit, |_| true), !moves.is_empty());
        }
    }

    #[test]
    fn sliced_deals_finish_where_single_deals_do(
        board in prop::sample::select(vec!["1x6", "2x3", "2x6", "3x4", "3x6", "4x6", "5x6", "6x6"]),
        rules in prop::sample::select(RULES.to_vec()),
        seed: u64,
        deals in 1..300u64,
    ) {
        let (board, cost) = (size(board), |coins: &[u8]| table::cost(coins, rules));
        let mut expected = vec![0; board.cells() + 1];
        for index in 0..deals {
            expected[finishing_cells(shuffled(board, &mut Dice::new(seed, index)), cost)] += 1;
        }
        let all = Deals::new(board, |coins| cost(coins).is_some()).unwrap();
        for kernel in [Kernel::Portable, Kernel::fastest()] {
            prop_assert_eq!(&all.tally_sample(seed, 0..deals, kernel), &expected);
        }
    }
}
