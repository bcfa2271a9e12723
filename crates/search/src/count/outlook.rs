//! How far a layered count has come, by the moves that it has made and those that a sample foresees.

use hiptrix_exec::Outlook;

use super::forecast::LENGTH_SLOWDOWN;
use super::plan::{LayeredPlan, Phase};
use super::{LayeredCount, Wanted};
use crate::runs::{ALL_HASHES, Span};

/// What asking, answering and settling cost for each move, where the forward sweep costs one.
const BACKWARD_COSTS: [f64; 3] = [0.7, 1.0, 0.3];

/// The moves from each layer, by its pieces: counted where the sweep has been, and foreseen below.
pub(super) struct Workload(Vec<f64>);

impl LayeredCount<'_> {
    pub(super) fn workload(&self, plan: &LayeredPlan) -> Workload {
        Workload(self.revised(plan).moves_by_layer())
    }
}

/// The part of its phase that the next stage is. A chore brings the job no nearer to its end.
fn slice_of(plan: &LayeredPlan) -> Outlook {
    let Span { start, end } = plan.pass.slice;
    let end = if plan.chore.is_some() { start } else { end };
    Outlook::of_units(start..end, ALL_HASHES.end)
}

impl Workload {
    /// Half of a move's cost is making it, and half is gathering it in the layer below.
    pub fn of_layer(&self, pieces: usize) -> f64 {
        self.0.iter().skip(pieces).take(2).sum::<f64>() / 2.0
    }

    /// The outlook of a forward sweep that ends with the layer of `fewest` pieces.
    pub fn forward(&self, plan: &LayeredPlan, fewest: u8) -> Outlook {
        let layers = (usize::from(fewest)..self.0.len()).rev().map(|pieces| self.of_layer(pieces));
        match plan.phase {
            Phase::Seed => Outlook { ahead: layers.sum(), ..Outlook::default() },
            Phase::Expand(layer) => Outlook::among(layers, self.0.len() - 1 - usize::from(layer))
                .narrowed(slice_of(plan)),
            _ => Outlook { behind: layers.sum(), ..Outlook::default() },
        }
    }

    pub fn outlook(&self, plan: &LayeredPlan, wanted: Wanted) -> Outlook {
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
        match plan.phase {
            Phase::Seed | Phase::Expand(_) | Phase::Done => {
                Outlook::among(sweeps, 0).narrowed(self.forward(plan, 0))
            }
            Phase::Ask(layer) => backward(layer, 0).narrowed(slice_of(plan)),
            // The answers to a slice that is not the last count as part of the asking.
            Phase::Answer(layer) if plan.pass.slice.start > 0 => {
                let asked = plan.pass.slice.start;
                backward(layer, 0).narrowed(Outlook::of_units(asked..asked, ALL_HASHES.end))
            }
            Phase::Answer(layer) => backward(layer, 1),
            Phase::Settle(layer) => backward(layer, 2),
            // This takes each move to remove one piece, so a sweep may end sooner than it seems to.
            Phase::Lengthen(moves) => Outlook::among(sweeps, 2)
                .narrowed(Outlook::among(self.0.iter().rev().copied(), moves.into()))
                .narrowed(slice_of(plan)),
        }
    }
}
