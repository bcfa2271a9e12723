//! How far a layered count has come, by the moves that it has made and those that a sample foresees.

use hiptrix_exec::Outlook;

use super::forecast::{self, LENGTH_SLOWDOWN};
use super::plan::{LayeredPlan, Phase};
use super::{LayeredCount, Wanted};

/// What asking, answering and settling cost for each move, where the forward sweep costs one.
const BACKWARD_COSTS: [f64; 3] = [0.7, 1.0, 0.3];

/// The moves from each layer, by its pieces: counted where the sweep has been, and foreseen below.
pub(super) struct Workload(Vec<f64>);

impl LayeredCount<'_> {
    pub(super) fn workload(&self, plan: &LayeredPlan) -> Workload {
        let sample = || forecast::moves_by_layer(&*self.game, self.kernel, &|_| false);
        let forecast = self.forecast.get_or_init(sample);
        let mut moves: Vec<f64> = forecast.iter().rev().copied().collect();
        // A sample errs alike in neighbouring layers, so the last counted one corrects those below.
        let correction = plan.layers.last().map_or(1.0, |last| {
            (1.0 + last.moves as f64) / (1.0 + moves[usize::from(last.pieces)])
        });
        moves.iter_mut().for_each(|moves| *moves *= correction);
        let first_counted = match plan.phase {
            Phase::Seed => moves.len(),
            Phase::Expand(layer) => usize::from(layer) + 1,
            _ => 0,
        };
        moves[first_counted..].fill(0.0);
        for layer in &plan.layers {
            moves[usize::from(layer.pieces)] = layer.moves as f64;
        }
        Workload(moves)
    }
}

impl Workload {
    /// Half of a move's cost is making it, and half is gathering it in the layer below.
    pub fn of_layer(&self, pieces: usize) -> f64 {
        self.0.iter().skip(pieces).take(2).sum::<f64>() / 2.0
    }

    /// The outlook of a forward sweep that ends with the layer of `fewest` pieces.
    pub fn forward(&self, phase: Phase, fewest: u8) -> Outlook {
        let layers = (usize::from(fewest)..self.0.len()).rev().map(|pieces| self.of_layer(pieces));
        match phase {
            Phase::Seed => Outlook { ahead: layers.sum(), ..Outlook::default() },
            Phase::Expand(layer) => Outlook::among(layers, self.0.len() - 1 - usize::from(layer)),
            _ => Outlook { behind: layers.sum(), ..Outlook::default() },
        }
    }

    pub fn outlook(&self, phase: Phase, wanted: Wanted) -> Outlook {
        let cost_if = |is_wanted, cost| if is_wanted { cost } else { 0.0 };
        let sweeps = [
            1.0,
            cost_if(wanted.backward_sweep, BACKWARD_COSTS.iter().sum()),
            cost_if(wanted.length_sweep, LENGTH_SLOWDOWN),
        ];
        let backward = |layer: u8, step| {
            Outlook::among(sweeps, 1)
                .narrowed(Outlook::among(self.0.iter().copied(), layer.into()))
                .narrowed(Outlook::among(BACKWARD_COSTS, step))
        };
        match phase {
            Phase::Seed | Phase::Expand(_) | Phase::Done => {
                Outlook::among(sweeps, 0).narrowed(self.forward(phase, 0))
            }
            Phase::Ask(layer) => backward(layer, 0),
            Phase::Answer(layer) => backward(layer, 1),
            Phase::Settle(layer) => backward(layer, 2),
            // This takes each move to remove one piece, so a sweep may end sooner than it seems to.
            Phase::Lengthen(moves) => Outlook::among(sweeps, 2)
                .narrowed(Outlook::among(self.0.iter().rev().copied(), moves.into())),
        }
    }
}
