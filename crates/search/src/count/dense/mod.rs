//! The count over an array of all subsets, for games in which a good part of them are reachable.
//!
//! It serves a game whose key is its set of pieces, which starts with all of them, and whose move
//! removes any one member of a complete *group*. The array is cut into *slabs* by the top bits of a
//! set. Slabs with equally many of those bits do not feed one another, so they make one stage.
//!
//! The backward sweep is the same sum over the complements, from the goals that were reached. In
//! such a game every superset of a reachable set is reachable, so it meets only reachable sets.

mod block;
mod or_layered;
mod shape;
mod slab;
mod tally;

use std::collections::BTreeSet;
use std::ops::Deref;

use hiptrix_core::{Game, Kernel, Key, choose, ones};
use hiptrix_exec::{Capacity, Context, Job, Needs, Outlook, Result, Share, Stage};
use serde::{Deserialize, Serialize};

use super::{Outcome, Wanted};
use crate::runs::{Run, job_id};
pub use or_layered::DenseOrLayered;
use shape::Shape;
use slab::SlabSweep;
use tally::Tally;

/// So many make a task worth scheduling.
const SLABS_PER_TASK: usize = 8;
const SECONDS_PER_SET: f64 = 8e-9;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
enum Direction {
    Forward,
    Backward,
}

/// The slabs of one sweep that lack equally many top bits.
#[derive(Clone, Copy, Serialize, Deserialize)]
struct Level {
    direction: Direction,
    lacking: u32,
}

#[derive(Clone, Serialize, Deserialize)]
struct StoredSlab {
    /// The top bits of its places.
    top: u32,
    run: Run,
}

/// A slab to fill, and those that feed it.
struct WaitingSlab {
    top: u32,
    feeders: Vec<StoredSlab>,
}

#[derive(Serialize, Deserialize)]
pub struct State {
    next: Option<Level>,
    /// The slabs of the level before, except those that are all zero.
    slabs: Vec<StoredSlab>,
    tally: Tally,
}

pub struct Task {
    direction: Direction,
    slabs: Vec<WaitingSlab>,
    /// The places in the array that begin with one way.
    seeds: Vec<u32>,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Report {
    slabs: Vec<StoredSlab>,
    tally: Tally,
}

/// The count as a job. `D` is a reference to a game, or owns one.
pub struct DenseCount<D> {
    game: D,
    groups: Vec<Key>,
    identity: String,
    wanted: Wanted,
    shape: Shape,
    kernel: Kernel,
}

impl<D: Deref<Target: Game>> DenseCount<D> {
    /// Gives `None` for a game of too few or too many pieces. There is no sweep by length, as the
    /// layers tell the lengths.
    pub fn new(
        game: D,
        groups: Vec<Key>,
        identity: String,
        wanted: Wanted,
        kernel: Kernel,
    ) -> Option<Self> {
        let shape = Shape::of(game.key_bits())?;
        Some(Self { game, groups, identity, wanted, shape, kernel })
    }

    /// Foresees the count as if every block had some reachable set.
    pub fn needs(&self) -> Needs {
        let Shape { pieces, top_bits, .. } = self.shape;
        let sweeps = if self.wanted.backward_sweep { 2.0 } else { 1.0 };
        let widest_stage = choose(top_bits as usize, top_bits as usize / 2);
        Needs {
            seconds: sweeps * SECONDS_PER_SET * (1u64 << pieces) as f64,
            memory: 0,
            stored: 2 * widest_stage * self.shape.sets_per_slab() * size_of::<u64>() as u64,
        }
    }

    fn seeds(&self, direction: Direction, state: &State) -> Vec<u32> {
        let everything = self.shape.everything();
        match direction {
            Direction::Forward => vec![everything],
            Direction::Backward => {
                state.tally.endings.iter().map(|&(goal, _)| goal as u32 ^ everything).collect()
            }
        }
    }

    /// Lists the slabs of the next stage that have a seed, or a slab to feed them.
    fn waiting(&self, state: &State) -> Vec<u32> {
        let Some(Level { direction, lacking }) = state.next else { return Vec::new() };
        let fed = state
            .slabs
            .iter()
            .flat_map(|slab| ones(slab.top.into()).map(|bit| slab.top ^ 1 << bit));
        let seeded = self.seeds(direction, state).into_iter().map(|seed| self.shape.slab_of(seed));
        let slabs: BTreeSet<u32> = fed.chain(seeded).collect();
        slabs
            .into_iter()
            .filter(|slab| slab.count_ones() + lacking == self.shape.top_bits)
            .collect()
    }

    fn after(&self, Level { direction, lacking }: Level) -> Option<Level> {
        match direction {
            _ if lacking < self.shape.top_bits => Some(Level { direction, lacking: lacking + 1 }),
            Direction::Forward => self
                .wanted
                .backward_sweep
                .then_some(Level { direction: Direction::Backward, lacking: 0 }),
            Direction::Backward => None,
        }
    }
}

impl<D: Deref<Target: Game + Sized> + Sync> Job for DenseCount<D> {
    type State = State;
    type Task = Task;
    type Report = Report;
    type Output = Outcome;

    fn identity(&self) -> String {
        self.identity.clone()
    }

    fn begin(&self) -> State {
        State {
            next: Some(Level { direction: Direction::Forward, lacking: 0 }),
            slabs: Vec::new(),
            tally: Tally::default(),
        }
    }

    fn stage(&self, state: &State, capacity: Capacity) -> Option<Stage> {
        let Level { direction, lacking } = state.next?;
        let back = if direction == Direction::Backward { " back" } else { "" };
        let slabs = self.waiting(state).len();
        let cores = capacity.parallel_tasks.max(1);
        Some(Stage {
            label: format!("subsets{back}, {}/{}", lacking + 1, self.shape.top_bits + 1),
            tasks: slabs.div_ceil(SLABS_PER_TASK).next_multiple_of(cores).min(slabs),
            work: slabs as u64 * self.shape.sets_per_slab(),
            unit: "sets".to_owned(),
        })
    }

    fn outlook(&self, state: &State) -> Outlook {
        let Level { direction, lacking } = state.next.expect("there is a stage");
        let top_bits = self.shape.top_bits as usize;
        let slabs = (0..=top_bits).map(|lacking| choose(top_bits, lacking) as f64);
        let sweeps = [1.0, if self.wanted.backward_sweep { 1.0 } else { 0.0 }];
        Outlook::among(sweeps, usize::from(direction == Direction::Backward))
            .narrowed(Outlook::among(slabs, lacking as usize))
    }

    fn task(&self, state: &State, share: Share) -> Task {
        let Level { direction, .. } = state.next.expect("there is a stage");
        let waiting = self.waiting(state);
        let part = share.part_of(waiting.len() as u64);
        let slabs = waiting[part.start as usize..part.end as usize].iter().map(|&top| {
            let feeders = state.slabs.iter().filter(|other| other.top & top == top);
            WaitingSlab { top, feeders: feeders.cloned().collect() }
        });
        Task { direction, slabs: slabs.collect(), seeds: self.seeds(direction, state) }
    }

    fn execute(&self, task: &Task, context: &mut Context) -> Result<Report> {
        let sweep = SlabSweep {
            game: &*self.game,
            groups: &self.groups,
            job: job_id(&self.identity),
            shape: self.shape,
            kernel: self.kernel,
        };
        sweep.run(task, context)
    }

    fn advance(&self, state: &mut State, reports: Vec<Report>) -> Result<()> {
        state.slabs.clear();
        for report in reports {
            state.slabs.extend(report.slabs);
            state.tally.absorb(report.tally)?;
        }
        // A stage with nothing to fill is passed over.
        loop {
            state.next = state.next.and_then(|level| self.after(level));
            if state.next.is_none() || !self.waiting(state).is_empty() {
                return Ok(());
            }
        }
    }

    fn needed_objects(&self, state: &State) -> Vec<String> {
        state.slabs.iter().map(|slab| slab.run.name.clone()).collect()
    }

    fn finish(&self, state: &State, _: &mut Context) -> Result<Outcome> {
        let Tally { layers, endings, near_start } = &state.tally;
        let reached = layers.iter().rev().filter(|layer| layer.positions > 0);
        let mut outcome = Outcome::of_layers(reached.cloned().collect())?;
        if self.wanted.backward_sweep {
            outcome.take_backward_sweep(self.shape.everything().into(), near_start)?;
        }
        if self.wanted.endings {
            endings.iter().try_for_each(|&(key, games)| outcome.endings.add(key, games))?;
        }
        Ok(outcome)
    }
}
