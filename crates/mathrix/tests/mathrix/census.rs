//! The census's kernels, against one deal at a time.

use std::collections::BTreeSet;
use std::ops::Range;

use hiptrix_core::{Dice, Kernel};
use hiptrix_equation::{RuleSet, table};
use hiptrix_mathrix::{Deal, Deals, Mathrix, Measure, MergedDeals, Tally, shuffled};
use hiptrix_notation::{Grid, Size};
use hiptrix_testkit::seeded;
use proptest::prelude::*;

const RULES: [RuleSet; 4] = [RuleSet::Arithmetic, RuleSet::Powers, RuleSet::Classic, RuleSet::Open];
const MEASURES: [Measure; 2] = [Measure::Solvable, Measure::FinishingCells];

fn size(text: &str) -> Size {
    text.parse().unwrap()
}

fn game(deal: Grid<Option<u8>>, is_equation: impl Fn(&[u8]) -> bool) -> Mathrix {
    let difficulty = |coins: &[u8]| is_equation(coins).then_some(table::Difficulty::Routine(0));
    Mathrix::judged_by(Deal::of(deal), &difficulty).unwrap()
}

fn is_equation(rules: RuleSet) -> impl Fn(&[u8]) -> bool + Copy {
    move |coins| table::cost(coins, rules).is_some()
}

/// Tallies deals one at a time. Each row's example is the first deal in it.
fn tally_singly(
    board: Size,
    deals: impl Iterator<Item = Grid<Option<u8>>>,
    is_equation: impl Fn(&[u8]) -> bool,
    measure: Measure,
) -> Tally {
    let mut tally = Tally::new(board, measure);
    let last_row = tally.rows.len() - 1;
    let mut with_good_pair = 0;
    for (index, deal) in (0..).zip(deals) {
        let game = game(deal, &is_equation);
        let row = &mut tally.rows[last_row.min(game.finishes().count_ones() as usize)];
        row.deals += 1;
        row.example.get_or_insert(index);
        with_good_pair += u64::from(game.equations().iter().any(|string| string.coins.len() == 2));
    }
    Tally { with_good_pair: Some(with_good_pair), ..tally }
}

fn in_parts(length: u64, tally: impl Fn(Range<u64>) -> Tally) -> Tally {
    let mut whole = tally(length / 2..length);
    for part in [7..8, 0..7, 8..length / 2] {
        whole.add(&tally(part));
    }
    whole
}

fn figures(tally: &Tally) -> (Vec<u64>, Option<u64>) {
    (tally.rows.iter().map(|row| row.deals).collect(), tally.with_good_pair)
}

/// Every row that has deals must have an example, which is a full deal that belongs in it.
fn assert_examples(
    tally: &Tally,
    deal: impl Fn(u64) -> Grid<Option<u8>>,
    is_equation: impl Fn(&[u8]) -> bool,
) {
    for (number, row) in tally.rows.iter().enumerate() {
        assert_eq!(row.example.is_some(), row.deals > 0);
        let Some(deal) = row.example.map(&deal) else { continue };
        let copies = |value| deal.cells().filter(|&(_, coin)| coin == Some(value)).count();
        assert!((0..6).all(|value| copies(value) == deal.size().cells() / 6), "{deal}");
        let finishes = game(deal, &is_equation).finishes().count_ones() as usize;
        assert_eq!(finishes.min(tally.rows.len() - 1), number);
    }
}

#[test]
fn ranges_of_ranks_add_up_to_every_deal_of_six_coins() {
    let has_equation = |coins: &[u8]| coins.iter().sum::<u8>() % 3 != 0;
    for board in ["1x6", "2x3", "3x2"].map(size) {
        let orders = (0..6u32.pow(6))
            .map(|code| (0..6).map(move |place| (code / 6u32.pow(place) % 6) as u8));
        let every_deal = orders.filter(|coins| BTreeSet::from_iter(coins.clone()).len() == 6);
        let every_deal =
            every_deal.map(|mut coins| Grid::from_fn(board.rows, board.columns, |_| coins.next()));
        let deals = Deals::new(board, &has_equation).unwrap();
        for measure in MEASURES {
            let expected = tally_singly(board, every_deal.clone(), has_equation, measure);
            let found = in_parts(720, |ranks| deals.tally_ranks(ranks, measure, Kernel::fastest()));
            assert_eq!(figures(&found), figures(&expected), "{board}");
            assert_eq!(found, deals.tally_ranks(0..720, measure, Kernel::fastest()));
            assert_examples(&found, |rank| deals.ranked_deal(rank), has_equation);
        }
    }
}

fn assert_merging_changes_nothing(board: &str, is_equation: impl Fn(&[u8]) -> bool + Copy) {
    let deals = Deals::new(size(board), &is_equation).unwrap();
    let merged = MergedDeals::new(&deals, &is_equation).unwrap();
    for measure in MEASURES {
        let ranked = deals.tally_ranks(0..deals.total() as u64, measure, Kernel::fastest());
        assert_examples(&ranked, |rank| deals.ranked_deal(rank), is_equation);
        let found =
            in_parts(merged.cases(), |cases| merged.tally(cases, measure, Kernel::Portable));
        assert_eq!(figures(&found), figures(&ranked), "{board}");
        assert_eq!(found, merged.tally(0..merged.cases(), measure, Kernel::fastest()));
        assert_examples(&found, |example| merged.deal(example), is_equation);
    }
}

#[test]
fn merged_deals_add_up_to_the_ranked_ones() {
    for rules in [RuleSet::Powers, RuleSet::Classic, RuleSet::Open] {
        for board in ["1x6", "2x3", "2x6", "4x3"] {
            assert_merging_changes_nothing(board, is_equation(rules));
        }
    }
}

#[test]
fn merging_holds_whichever_triples_are_refused() {
    for seed in 0..4 {
        let with_other_triples = |coins: &[u8]| {
            let code = |a: u8, b: u8, c: u8| {
                [a, b, c].iter().fold(0, |code, &coin| 6 * code + u64::from(coin.max(1)))
            };
            match *coins {
                [a, b, c] => Dice::new(seed, code(a, b, c).min(code(c, b, a))).below(3) > 0,
                _ => is_equation(RuleSet::Classic)(coins),
            }
        };
        assert_merging_changes_nothing("3x4", with_other_triples);
    }
}

#[test]
fn rules_without_the_structure_are_not_merged() {
    let classic = is_equation(RuleSet::Classic);
    let deals = Deals::new(size("3x4"), &classic).unwrap();
    assert!(MergedDeals::new(&deals, &is_equation(RuleSet::Arithmetic)).is_none());
    for changed in [&[2, 4][..], &[0, 2], &[0, 3, 0], &[3, 5, 5, 3]] {
        assert!(MergedDeals::new(&deals, &|coins| classic(coins) != (coins == changed)).is_none());
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn sliced_deals_finish_where_single_deals_do(
        board in prop::sample::select(vec!["1x6", "2x3", "2x6", "3x4", "3x6", "4x6", "5x6", "6x6"]),
        rules in prop::sample::select(RULES.to_vec()),
        measure in prop::sample::select(MEASURES.to_vec()),
        seed: u64,
        deals in 1..300u64,
    ) {
        let board = size(board);
        let sample = (0..deals).map(|index| shuffled(board, &mut Dice::new(seed, index)));
        let expected = tally_singly(board, sample, is_equation(rules), measure);
        let all = Deals::new(board, &is_equation(rules)).unwrap();
        for kernel in Kernel::available() {
            prop_assert_eq!(&all.tally_sample(seed, 0..deals, measure, kernel), &expected);
        }
    }
}
