//! A simulated player: what catches the eye, and what tempts.

use hiptrix_core::displacement;
use hiptrix_notation::Step;

use crate::Hip;

/// The time to make a move once it is seen. Finding the one plainest square takes as long again.
const MOVE_TIME: u64 = 64;
const PLAINEST: u64 = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Tilt {
    Upright,
    /// Standing on a corner.
    Diamond,
    /// Its sides are knight's moves, or longer ones.
    Skew,
}

/// How a legal move looks to the player.
#[derive(Clone, Copy)]
pub(super) struct Sight {
    /// How easily the plainest of the move's squares is seen.
    pub visibility: u64,
    /// This is of the hardest square, as a player on paper has to see every capture.
    pub tilt: Tilt,
    pub captures: u64,
}

impl Sight {
    pub fn of(game: &Hip, position: u64, step: Step) -> Self {
        let mut sight = Self { visibility: 0, tilt: Tilt::Upright, captures: 0 };
        for square in game.squares_of(position, step) {
            let (files, ranks) = displacement(square.corners[0], square.corners[1]);
            let (files, ranks) = (files.abs(), ranks.abs());
            let (visibility, tilt) = match (files.max(ranks), files.min(ranks)) {
                (1, 0) => (PLAINEST, Tilt::Upright),
                (2, 0) => (12, Tilt::Upright),
                (_, 0) => (8, Tilt::Upright),
                (1, 1) => (8, Tilt::Diamond),
                (along, across) if along == across => (5, Tilt::Diamond),
                (2, 1) => (4, Tilt::Skew),
                _ => (2, Tilt::Skew),
            };
            sight.visibility = sight.visibility.max(visibility);
            sight.tilt = sight.tilt.max(tilt);
            sight.captures += 1;
        }
        sight
    }

    /// More captures tempt more. The player usually sees that a move would leave no other.
    pub fn appeal(self, loses_at_once: bool) -> u64 {
        self.visibility * self.captures * if loses_at_once { 1 } else { 3 }
    }
}

/// The time to find and make some move, given the summed visibility of all of them.
pub(super) fn time_to_move(visibility: u64) -> u64 {
    MOVE_TIME + MOVE_TIME * PLAINEST / visibility
}
