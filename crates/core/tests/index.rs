//! The numbering of classes, against canonical keys and Burnside's lemma.

use std::collections::BTreeSet;

use hiptrix_core::{Board, ClassIndex, Keys, classes_by_burnside};
use hiptrix_notation::{Grid, Size};
use hiptrix_testkit::seeded;
use proptest::prelude::*;

fn keys_of(size: Size) -> Keys {
    let rectangle = Grid::from_fn(size.rows, size.columns, |_| true);
    Keys::new(Board::of_cells(&rectangle).unwrap(), &[])
}

#[test]
fn the_index_meets_each_class_once_and_as_often_as_burnside_says() {
    for board in ["1x5", "2x2", "3x3", "2x7", "5x3", "4x4"] {
        let keys = keys_of(board.parse().unwrap());
        let index = ClassIndex::new(&keys.board);
        let full = keys.board.full();
        let subsets =
            std::iter::successors(Some(full), |&set| set.checked_sub(1).map(|less| less & full));
        let classes: BTreeSet<u64> = subsets.map(|set| keys.key(set)).collect();
        let mut met = Vec::new();
        for (pieces, expected) in (0..).zip(classes_by_burnside(&keys.board)) {
            let before = met.len();
            index.walk(pieces, 0..index.entries(pieces), |position, is_first| {
                met.extend(is_first.then(|| keys.key(position)));
            });
            assert_eq!((met.len() - before) as u64, expected, "{board}, {pieces} pieces");
        }
        met.sort_unstable();
        assert!(met.iter().eq(&classes), "{board}");
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn an_entry_leads_back_to_its_class(rows in 1..=8u8, columns in 1..=8u8, sets: [u64; 20]) {
        let keys = keys_of(Size { rows, columns });
        let index = ClassIndex::new(&keys.board);
        for position in sets.map(|set| set & keys.board.full()) {
            let pieces = position.count_ones() as u8;
            let entry = index.entry(position);
            prop_assert!(entry < index.entries(pieces));
            prop_assert_eq!(keys.key(index.position(pieces, entry)), keys.key(position));
        }
    }
}
