//! The count over an array of all subsets, for games in which a good part of them are reachable.
//!
//! It serves a game whose key is its set of pieces, which starts with all of them, and whose move
//! removes any one member of a complete *group*. The array is cut into *slabs* by the top bits of a
//! set. Slabs with equally many of those bits do not feed one another, so they make one stage.
//!
//! The backward sweep is the same sum over the complements, from the goals that were reached. In
//! such a game every superset of a reachable set is reachable, so it meets only reachable sets.
//!
//! The sweep of chances goes backward too, and takes means in floating point. Nothing is subtracted, so
//! few digits are lost, and each set adds its terms in one fixed order, whoever runs the task.

mod block;
mod or_layered;
mod shape;
mod slab;
mod tally;

use std::collections::BTreeSet;

use hiptrix_core::{Key, choose, ones};
use hiptrix_exec::{Capacity, Fallback, Needs, Outlook, Result, Stage};
use serde::{Deserialize, Serialize};

use super::{LayeredCount, Outcome, Wanted};
use crate::runs::Run;
use shape::Shape;
use tally::Tally;

/// So many make a task worth scheduling.
const SLABS_PER_TASK: usize = 8;
const SECONDS_PER_SET: f64 = 8e-9;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
enum Direction {
    Forward,
    Backward,
    Chances,
}

/// The slabs of one sweep that lack equally many top bits.
#[derive(Clone, Copy, Serialize, Deserialize)]
struct Level {
    direction: Direction,
    lacking: u32,
}

#[derive(Serialize, Deserialize)]
struct StoredSlab {
    /// The top bits of its places.
    top: u32,
    run: Run,
}

/// The saved state of a dense count.
#[derive(Serialize, Deserialize)]
pub struct DensePlan {
    next: Option<Level>,
    /// The slabs of the level before, except those that are all zero.
    slabs: Vec<StoredSlab>,
    tally: Tally,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Report {
    slabs: Vec<StoredSlab>,
    tally: Tally,
}

/// The dense count. As a job, in `or_layered.rs`, it may leave the work to the layered count.
pub struct DenseCount<'g> {
    /// The count that this one takes the place of. The two have one game, question and identity.
    layered: LayeredCount<'g>,
    groups: Vec<Key>,
    shape: Shape,
    /// Is asked only as the job begins. By default it says yes.
    pub prefers_dense: Box<dyn Fn() -> bool + Send + Sync>,
}

impl<'g> DenseCount<'g> {
    /// Gives `None` for a game of too few or too many pieces. There is no sweep by length, as the
    /// layers tell the lengths.
    pub fn in_place_of(layered: &LayeredCount<'g>, groups: Vec<Key>) -> Option<Self> {
        let shape = Shape::of(layered.game.bits_in_a_key())?;
        Some(Self { layered: layered.clone(), groups, shape, prefers_dense: Box::new(|| true) })
    }

    /// Lists the sweeps that are needed, in their order.
    fn sweeps(&self) -> Vec<Direction> {
        let Wanted { backward_sweep, chance, .. } = self.layered.wanted;
        let later =
            [backward_sweep.then_some(Direction::Backward), chance.then_some(Direction::Chances)];
        [Direction::Forward].into_iter().chain(later.into_iter().flatten()).collect()
    }

    /// Foresees the count as if every set could be reached, and any of its pieces removed.
    pub fn needs(&self) -> Needs {
        let Shape { pieces, top_bits, .. } = self.shape;
        let sweeps = self.sweeps().len() as f64;
        let widest_stage = choose(top_bits as usize, top_bits as usize / 2);
        Needs {
            seconds: sweeps * SECONDS_PER_SET * (1u64 << pieces) as f64,
            moves: (1u64 << pieces) as f64 * f64::from(pieces) / 2.0,
            stored: 2 * widest_stage * self.narrow_slab_bytes(),
            kept_to_resume: widest_stage * self.narrow_slab_bytes(),
            ..Needs::default()
        }
    }

    /// The bytes of a slab whose counts all fit in 64 bits.
    fn narrow_slab_bytes(&self) -> u64 {
        self.shape.sets_per_slab() * size_of::<u64>() as u64
    }

    /// Takes each slab of the next stage to be as large as the largest of the last.
    fn fit_dense(&self, plan: &DensePlan, capacity: Capacity) -> Result<Fallback> {
        let sizes = plan.slabs.iter().map(|slab| slab.run.bytes());
        let (held, largest) = (sizes.clone().sum::<u64>(), sizes.max().unwrap_or(0));
        let growth = self.waiting(plan).len() as f64 * largest as f64;
        match capacity.room.spare_beside(held) - growth {
            ..0.0 => Err(capacity.room.too_small(held, growth)),
            // The stage before had at most twice the slabs, where it matters.
            left if left < 2.0 * held as f64 => Ok(Fallback::Discard),
            _ => Ok(Fallback::Keep),
        }
    }

    fn seeds(&self, direction: Direction, plan: &DensePlan) -> Vec<u32> {
        let everything = self.shape.everything();
        match direction {
            Direction::Forward => vec![everything],
            Direction::Backward | Direction::Chances => {
                plan.tally.endings.iter().map(|&(goal, _)| goal as u32 ^ everything).collect()
            }
        }
    }

    /// Lists the slabs of the next stage that have a seed, or a slab to feed them.
    fn waiting(&self, plan: &DensePlan) -> Vec<u32> {
        let Some(Level { direction, lacking }) = plan.next else { return Vec::new() };
        let fed_by = |top: u32| ones(top.into()).map(move |bit| top ^ 1 << bit);
        let fed = plan.slabs.iter().flat_map(|slab| fed_by(slab.top));
        let seeded = self.seeds(direction, plan).into_iter().map(|seed| self.shape.slab_of(seed));
        let is_due = |top: &u32| top.count_ones() + lacking == self.shape.top_bits;
        BTreeSet::from_iter(fed.chain(seeded).filter(is_due)).into_iter().collect()
    }

    fn after(&self, Level { direction, lacking }: Level) -> Option<Level> {
        if lacking < self.shape.top_bits {
            return Some(Level { direction, lacking: lacking + 1 });
        }
        let next = self.sweeps().into_iter().skip_while(|&sweep| sweep != direction).nth(1);
        next.map(|direction| Level { direction, lacking: 0 })
    }

    fn dense_plan() -> DensePlan {
        let next = Some(Level { direction: Direction::Forward, lacking: 0 });
        DensePlan { next, slabs: Vec::new(), tally: Tally::default() }
    }

    fn dense_stage(&self, plan: &DensePlan, capacity: Capacity) -> Option<Stage> {
        let Level { direction, lacking } = plan.next?;
        let sweep = match direction {
            Direction::Forward => "subsets",
            Direction::Backward => "subsets back",
            Direction::Chances => "chances",
        };
        let slabs = self.waiting(plan).len();
        let cores = capacity.parallel_tasks.max(1);
        Some(Stage {
            label: format!("{sweep}, {}/{}", lacking + 1, self.shape.top_bits + 1),
            tasks: slabs.div_ceil(SLABS_PER_TASK).next_multiple_of(cores).min(slabs),
            work: slabs as u64 * self.shape.sets_per_slab(),
            unit: "sets".to_owned(),
        })
    }

    fn dense_outlook(&self, plan: &DensePlan) -> Outlook {
        let Level { direction, lacking } = plan.next.expect("there is a stage");
        let top_bits = self.shape.top_bits as usize;
        let slabs = (0..=top_bits).map(|lacking| choose(top_bits, lacking) as f64);
        let sweeps = self.sweeps();
        let done = sweeps.iter().take_while(|&&sweep| sweep != direction).count();
        Outlook::among(sweeps.iter().map(|_| 1.0), done)
            .narrowed(Outlook::among(slabs, lacking as usize))
    }

    fn advance_dense(&self, plan: &mut DensePlan, reports: Vec<Report>) -> Result<()> {
        plan.slabs.clear();
        for report in reports {
            plan.slabs.extend(report.slabs);
            plan.tally.absorb(report.tally)?;
        }
        // The order in which chances are added must not depend on how the slabs were shared out.
        plan.slabs.sort_by_key(|slab| slab.top);
        // A stage with nothing to fill is passed over.
        loop {
            plan.next = plan.next.and_then(|level| self.after(level));
            if plan.next.is_none() || !self.waiting(plan).is_empty() {
                return Ok(());
            }
        }
    }

    fn dense_outcome(&self, plan: &DensePlan) -> Result<Outcome> {
        let Tally { layers, endings, near_start, chances } = &plan.tally;
        let reached = layers.iter().rev().filter(|layer| layer.positions > 0);
        let mut outcome = Outcome::of_layers(reached.cloned().collect())?;
        let start = self.shape.everything().into();
        if self.layered.wanted.backward_sweep {
            outcome.take_backward_sweep(start, near_start)?;
        }
        if self.layered.wanted.chance {
            let of_start = chances.iter().find(|&&(key, _)| key == start);
            outcome.chance = Some(of_start.map_or(0.0, |&(_, chance)| chance));
            outcome.chance_after_first_move.clone_from(chances);
        }
        if self.layered.wanted.endings {
            endings.iter().try_for_each(|&(key, games)| outcome.endings.add(key, games))?;
        }
        Ok(outcome)
    }
}
