//! The census's kernels, against one deal at a time.

use std::collections::BTreeSet;

use hiptrix_core::{Dice, Kernel};
use hiptrix_equation::{RuleSet, table};
use hiptrix_mathrix::{Deal, Deals, Mathrix, shuffled};
use hiptrix_notation::{Grid, Size};
use hiptrix_testkit::seeded;
use proptest::prelude::*;

const RULES: [RuleSet; 4] = [RuleSet::Arithmetic, RuleSet::Powers, RuleSet::Classic, RuleSet::Open];

fn size(text: &str) -> Size {
    text.parse().unwrap()
}

fn finishing_cells(deal: Grid<Option<u8>>, cost: impl Fn(&[u8]) -> Option<u16>) -> usize {
    Mathrix::with_costs(Deal::of(deal), cost).unwrap().finishes().count_ones() as usize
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
    fn sliced_deals_finish_where_single_deals_do(
        board in prop::sample::select(vec!["1x6", "2x3", "2x6", "3x4", "3x6", "4x6", "5x6", "6x6"]),
        rules in prop::sample::select(RULES.to_vec()),
        seed: u64,
        deals in 1..300u64,
    ) {
        let board = size(board);
        let cost = |coins: &[u8]| table::cost(coins, rules);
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
