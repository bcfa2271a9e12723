//! Counts at the limits of their arithmetic, and sweeps that go wrong.

use hiptrix_core::{Game, Kernel, Key, Successors};
use hiptrix_exec::Error;
use hiptrix_exec::local::{self, Resources};
use hiptrix_search::CountError;
use hiptrix_search::count::forecast::Forecast;
use hiptrix_search::count::{LayeredCount, Outcome, Wanted, small};

/// A tower from which one piece can be taken in `ways` ways, so it has `ways^height` games.
struct Tower {
    height: u8,
    ways: usize,
    key_bits: u32,
    /// Forgets a move on its nth expansion, as a bug or a bad memory chip might.
    slip: Option<std::sync::atomic::AtomicI32>,
}

impl Game for Tower {
    type Position = u8;
    type Move = ();

    fn start(&self) -> u8 {
        self.height
    }
    fn moves(&self, height: u8, moves: &mut Vec<((), u8)>) {
        moves.extend(
            height.checked_sub(1).into_iter().flat_map(|lower| vec![((), lower); self.ways]),
        );
    }
    fn pieces(&self, height: u8) -> u8 {
        height
    }
    fn meets_goal(&self, _: u8) -> bool {
        true
    }
    fn key_bits(&self) -> u32 {
        self.key_bits
    }
    fn key(&self, height: u8) -> Key {
        !Key::from(height) & Key::MAX >> (64 - self.key_bits)
    }
    fn position(&self, key: Key) -> u8 {
        !key as u8
    }
    fn expand(&self, _: Kernel, parents: &[Key], successors: &mut Successors) {
        let slips = self
            .slip
            .as_ref()
            .is_some_and(|left| left.fetch_sub(1, std::sync::atomic::Ordering::Relaxed) == 0);
        successors.fill_from_moves(
            &Self { ways: self.ways - usize::from(slips), slip: None, ..*self },
            parents,
        );
    }
}

fn count_tower(height: u8, ways: usize, slip: Option<i32>) -> Result<Outcome, CountError> {
    let tower = Tower { height, ways, key_bits: 64, slip: None };
    let forecast = Forecast::sampled(&&tower, Kernel::Portable);
    let tower = &Tower { slip: slip.map(Into::into), ..tower };
    let wanted = Wanted { backward_sweep: true, length_sweep: false, endings: true, chance: false };
    // The forecast is made beforehand, so that its samples cannot be the ones to slip.
    let job = LayeredCount::new(tower, "test".into(), wanted, Kernel::Portable)
        .foreseen_by(|| forecast.clone());
    let counted =
        local::run(&job, Resources::within(64 << 20, 1).unwrap(), None, &Default::default());
    counted.map_err(cause_of)
}

fn cause_of(error: Error) -> CountError {
    match error {
        Error::Untrustworthy(cause) => *cause.downcast().unwrap(),
        other => panic!("{other}"),
    }
}

/// A ladder on whose every rung only one move in 16 does not fall off.
struct Ladder(u8);

impl Game for Ladder {
    /// The rung, and whether the climber is still on it.
    type Position = (u8, bool);
    type Move = ();

    fn start(&self) -> (u8, bool) {
        (self.0, true)
    }
    fn moves(&self, (rung, is_on): (u8, bool), moves: &mut Vec<((), (u8, bool))>) {
        if is_on && rung > 0 {
            moves.extend((0..16).map(|choice| ((), (rung - 1, choice == 0))));
        }
    }
    fn pieces(&self, (rung, _): (u8, bool)) -> u8 {
        rung
    }
    fn meets_goal(&self, (_, is_on): (u8, bool)) -> bool {
        is_on
    }
    fn key_bits(&self) -> u32 {
        8
    }
    fn key(&self, (rung, is_on): (u8, bool)) -> Key {
        2 * Key::from(rung) + Key::from(is_on)
    }
    fn position(&self, key: Key) -> (u8, bool) {
        (key as u8 / 2, key % 2 == 1)
    }
}

#[test]
fn a_chance_too_small_for_nine_true_digits_is_an_error() {
    let chance = |rungs| {
        let (ladder, wanted) = (Ladder(rungs), Wanted { chance: true, ..Wanted::default() });
        let job = LayeredCount::new(&ladder, "test".into(), wanted, Kernel::Portable);
        let resources = Resources::within(64 << 20, 1).unwrap();
        local::run(&job, resources, None, &Default::default()).map_err(cause_of)
    };
    assert_eq!(chance(18).unwrap().chance, Some(16f64.powi(-18)));
    for rungs in [19, 40] {
        assert!(matches!(chance(rungs), Err(CountError::ChanceTooSmall)));
    }
}

#[test]
fn counts_past_64_bits_are_exact() {
    assert_eq!(count_tower(55, 5, None).unwrap().games, 5u128.pow(55));
}

#[test]
fn a_count_past_128_bits_is_an_error() {
    assert!(matches!(count_tower(64, 4, None), Err(CountError::Overflow)));
}

#[test]
fn the_small_sweep_widens_to_128_bits_and_no_further() {
    let games = |height, ways| {
        let tower = &Tower { height, ways, key_bits: 8, slip: None };
        small::count(&tower, 1 << 20, Kernel::Portable).map(|outcome| outcome.unwrap().games)
    };
    for height in [27, 28, 55] {
        assert_eq!(games(height, 5).unwrap(), 5u128.pow(height.into()));
    }
    assert!(matches!(games(64, 4), Err(CountError::Overflow)));
}

#[test]
fn sweeps_that_disagree_are_an_error() {
    assert!(matches!(
        count_tower(3, 2, Some(1)),
        Err(CountError::SweepsDisagree { forward: 4, second: 8, .. })
    ));
}
