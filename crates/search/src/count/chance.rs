//! The chance that random play wins.
//!
//! The layered count keeps chances as whole numbers, so that no order of adding them changes a digit.
//! Going down, a class shares the chance of reaching it among its moves. Coming back up, its chance of
//! winning is the mean of its successors'. Only those divisions round, and always down.

use hiptrix_core::{Successors, in_fours};

use super::{LayerTotals, sum};
use crate::CountError;
use crate::runs::{Value, share};

/// The bits above this one let a class add up the chances of 4,095 successors.
pub(super) const CERTAIN: u128 = 1 << 116;
/// A chance is refused unless rounding changes it by less than one part in so many.
const PRECISION: u128 = 10_000_000_000;

/// Divides the chance of each parent of a batch by its moves, if it has any.
pub(super) fn per_move<V: Value>(values: &[V], successors: &Successors) -> Vec<V> {
    let mut moves = [0u32; Successors::BATCH];
    let parents = successors.parents();
    in_fours(parents.len(), |n| parents[n], |_, parent| moves[usize::from(parent)] += 1);
    let divided =
        |(value, moves): (&V, u32)| value.with_chance(share(value.chance(), moves.max(1)));
    values.iter().zip(moves).map(divided).collect()
}

/// Gives the chance that a forward sweep found. Each move that it played lost less than one
/// unit, besides a share of its chance that is too small to matter in 64 layers.
pub(super) fn of_forward_sweep(layers: &[LayerTotals]) -> Result<f64, CountError> {
    let won = sum(layers.iter().map(|layer| layer.chance))?;
    let moves = sum(layers.iter().map(|layer| layer.moves.into()))?;
    let has_solution = layers.iter().any(|layer| layer.solutions > 0);
    if has_solution { as_number(won, moves) } else { Ok(0.0) }
}

/// Gives the chance that a backward sweep found for a winning class. Each layer lost less than one unit.
pub(super) fn of_backward_sweep(chance: u128, layers: usize) -> Result<f64, CountError> {
    as_number(chance, layers as u128)
}

fn as_number(chance: u128, most_lost: u128) -> Result<f64, CountError> {
    if chance / PRECISION < most_lost {
        return Err(CountError::ChanceTooSmall);
    }
    Ok(chance as f64 / CERTAIN as f64)
}
