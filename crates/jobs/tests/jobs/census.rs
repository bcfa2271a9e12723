use hiptrix_jobs::census::{CensusOptions, CensusRequest, CensusResult};
use hiptrix_jobs::{Request, RunOptions};
use hiptrix_play::{GameKind, RuleSet};
use hiptrix_testkit::mathrix::{self, short_strings};
use hiptrix_testkit::seeded;
use hiptrix_testkit::steps::Twin;
use proptest::prelude::*;

#[test]
fn every_example_has_the_best_result_that_it_stands_for() {
    let options = CensusOptions { max_pieces: Some(11), ..CensusOptions::default() };
    let request = CensusRequest { game: GameKind::Hip, board: "4x5".parse().unwrap(), options };
    let CensusResult::Hip(census) = request.run(&RunOptions::default()).unwrap() else {
        panic!("a Hip census was asked for");
    };
    assert_eq!(census.layers.len(), 9);
    for layer in census.layers {
        for result in layer.bests {
            let twin = Twin::hip(&result.example);
            assert_eq!(twin.start.pieces.len(), usize::from(layer.pieces));
            assert_eq!(twin.explore()[&twin.start].best(), result.best);
            assert_eq!(layer.dead_end == Some(result.example), twin.moves(&twin.start).is_empty());
        }
    }
}

proptest! {
    #![proptest_config(seeded(12))]

    /// Some of these let the deals be merged, and others do not.
    #[test]
    fn a_census_under_house_rules_matches_naive(
        overruled in prop_oneof![short_strings(), proptest::collection::vec(proptest::collection::vec(2..=5u8, 3), 20)],
        rules in prop::sample::select(&[RuleSet::Arithmetic, RuleSet::Classic][..]),
    ) {
        let mut twin = mathrix::Twin { start: Vec::new(), rules, finish: None, overruled };
        let mut expected = [0; 7];
        for number in 0..6u32.pow(6) {
            let coins = Vec::from_iter((0..6).map(|place| Some((number / 6u32.pow(place) % 6) as u8)));
            if (0..6).all(|value| coins.contains(&Some(value))) {
                twin.start = coins.chunks(3).map(<[_]>::to_vec).collect();
                expected[twin.explore()[&twin.start].last_cells.len()] += 1;
            }
        }
        let options = CensusOptions { rules: Some(rules), house_rules: Some(twin.house_rules()), ..CensusOptions::default() };
        let request = CensusRequest { game: GameKind::Mathrix, board: "2x3".parse().unwrap(), options };
        let CensusResult::Mathrix(census) = request.run(&RunOptions::default()).unwrap() else {
            panic!("a Mathrix census was asked for");
        };
        prop_assert_eq!(Vec::from_iter(census.finishing_cells.iter().map(|row| row.deals)), expected);
    }
}
