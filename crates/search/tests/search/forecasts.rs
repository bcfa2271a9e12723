//! Forecasts, against the moves of exact counts.

use hiptrix_core::{Game, Kernel};
use hiptrix_hip::Hip;
use hiptrix_notation::read_pieces;
use hiptrix_peg::{Goal, Peg};
use hiptrix_search::count::Wanted;
use hiptrix_search::count::forecast::Forecast;

fn moves(game: &impl Game, kernel: Kernel) -> f64 {
    Forecast::sampled(&game, kernel).needs(Wanted::default()).moves
}

fn assert_is_near(foreseen: f64, counted: f64) {
    assert!((0.5..2.0).contains(&(foreseen / counted)), "{foreseen:e} for {counted:e}");
}

#[test]
fn the_moves_of_a_large_count_are_foreseen_within_a_factor_of_two() {
    for (start, counted) in [
        (hiptrix_hip::STANDARD_START, 293_099_490.0),
        ("x.x.x../..xxxx./x..x.../..x..x./xxxx.../.x.x.x.", 1_197_119_699.0),
        ("x.x.x.x/..xxxx./x..x.../..x..x./xxxx.../.x.x.x.", 3_622_647_395.0),
    ] {
        assert_is_near(
            moves(&Hip::read(Some(start), None, None).unwrap(), Kernel::fastest()),
            counted,
        );
    }
    for (start, counted) in [
        (hiptrix_peg::ENGLISH, 186_020_935.0),
        ("xxxxxxxx/xxx.xxxx/xxxxxxxx/xxxxxxxx", 1_068_382_048.0),
    ] {
        let game = Peg::new(&read_pieces(start).unwrap(), Goal::default()).unwrap();
        assert_is_near(moves(&game, Kernel::fastest()), counted);
    }
}

/// A puzzle's facts depend on its forecast, and so must not depend on the processor.
#[test]
fn every_kernel_gives_one_forecast() {
    let game = Hip::read(None, None, None).unwrap();
    let portable = moves(&game, Kernel::Portable);
    assert!(Kernel::available().into_iter().all(|kernel| moves(&game, kernel) == portable));
}
