//! Counts every game by sweeping the layers, most pieces first.
//!
//! Going down, each class carries the number of ways to reach it. Coming back up, each carries the
//! number of solutions from it: a layer asks the layers below about its successors, they answer,
//! and the answers are summed. Every step is the same shuffle of records into hash buckets.
//!
//! Where moves remove different numbers of pieces, the layers do not tell a game's length. A third
//! sweep then goes down one move at a time, and meets a class once for each length that reaches it.

mod chance;
pub mod dense;
mod endings;
pub mod forecast;
mod gather;
mod key_game;
mod layered;
pub mod meet;
mod outlook;
mod plan;
mod room;
mod shards;
pub mod small;
mod task;

use hiptrix_core::{Key, Successors};
use serde::{Deserialize, Serialize};

use crate::CountError;
use crate::runs::Value;
pub use endings::Endings;
pub use key_game::KeyGame;
pub use layered::LayeredCount;
pub(crate) use layered::LookUp;
pub use plan::LayeredPlan;
pub use task::Report;

/// What is known about the positions with one number of pieces.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct LayerTotals {
    pub pieces: u8,
    pub positions: u64,
    pub moves: u64,
    pub dead_ends: u64,
    pub games_ending: u128,
    /// Those of `games_ending` that meet the goal.
    pub solutions: u128,
    /// Zero without the backward sweep.
    pub winning: u64,
    /// The chance that a random game is one of those solutions, in fixed point, if it is carried.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub chance: u128,
}

fn is_zero(number: &u128) -> bool {
    *number == 0
}

impl LayerTotals {
    /// Adds the counts of another part of the same layer.
    fn absorb(&mut self, part: &Self) -> Result<(), CountError> {
        self.positions += part.positions;
        self.moves += part.moves;
        self.dead_ends += part.dead_ends;
        self.winning += part.winning;
        self.games_ending = sum([self.games_ending, part.games_ending])?;
        self.solutions = sum([self.solutions, part.solutions])?;
        self.chance = sum([self.chance, part.chance])?;
        Ok(())
    }

    fn add_dead_end(&mut self, reached: impl Value, is_goal: bool) -> Result<(), CountError> {
        let ways = reached.into();
        self.absorb(&Self {
            dead_ends: 1,
            games_ending: ways,
            solutions: if is_goal { ways } else { 0 },
            chance: if is_goal { reached.chance() } else { 0 },
            ..Self::default()
        })
    }
}

/// The result of a count.
#[derive(Debug, Default)]
pub struct Outcome {
    /// Most pieces first. None is empty.
    pub layers: Vec<LayerTotals>,
    pub games: u128,
    pub solutions: u128,
    /// The solutions from each class that is one move from the start, if it has any.
    /// Empty without the backward sweep.
    pub after_first_move: Vec<(Key, u128)>,
    /// Each class of goal position with the games that end in it, if asked for.
    pub endings: Endings,
    /// The solutions of no move, of one move, and so on. Empty without the sweep by length.
    pub by_length: Vec<u128>,
    /// The chance that random play wins, if asked for.
    pub chance: Option<f64>,
    /// The same, from each class of `after_first_move`.
    pub chance_after_first_move: Vec<(Key, f64)>,
}

impl Outcome {
    /// What a forward sweep alone gives.
    pub fn of_layers(layers: Vec<LayerTotals>) -> Result<Self, CountError> {
        let games = sum(layers.iter().map(|layer| layer.games_ending))?;
        let solutions = sum(layers.iter().map(|layer| layer.solutions))?;
        Ok(Self { layers, games, solutions, ..Self::default() })
    }

    /// Takes the solutions that a backward sweep found from the start and from its successors.
    fn take_backward_sweep(
        &mut self,
        start: Key,
        near_start: &[(Key, u128)],
    ) -> Result<(), CountError> {
        let from_start: Vec<_>;
        (from_start, self.after_first_move) = near_start.iter().partition(|(key, _)| *key == start);
        let solutions = from_start.first().map_or(0, |&(_, solutions)| solutions);
        self.agrees_with("backward sweep", solutions)
    }

    fn agrees_with(&self, second_sweep: &'static str, second: u128) -> Result<(), CountError> {
        let forward = self.solutions;
        if second == forward {
            Ok(())
        } else {
            Err(CountError::SweepsDisagree { forward, second_sweep, second })
        }
    }
}

/// What a count is to find, besides what its forward sweep gives.
#[derive(Clone, Copy, Debug, Default)]
pub struct Wanted {
    pub backward_sweep: bool,
    pub length_sweep: bool,
    pub endings: bool,
    pub chance: bool,
}

/// Copies one item for each parent into an array that any parent's index fits, so that looking one
/// up needs no test of bounds.
#[inline(always)]
pub(crate) fn whole_batch<T: Copy + Default>(
    items: impl Iterator<Item = T>,
) -> [T; Successors::BATCH] {
    let mut batch = [T::default(); Successors::BATCH];
    batch.iter_mut().zip(items).for_each(|(place, item)| *place = item);
    batch
}

fn sum(counts: impl IntoIterator<Item = u128>) -> Result<u128, CountError> {
    counts.into_iter().try_fold(0, u128::checked_add).ok_or(CountError::Overflow)
}
