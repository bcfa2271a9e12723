use hiptrix_jobs::census::{CensusOptions, CensusRequest, CensusResult};
use hiptrix_jobs::{Request, RunOptions};
use hiptrix_play::GameKind;
use hiptrix_testkit::steps::Twin;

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
