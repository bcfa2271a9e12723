//! Counts every game by sweeping the layers, most pieces first.
//!
//! Going down, each class carries the number of ways to reach it. Coming back up, each carries the
//! number of solutions from it: a layer asks the layers below about its successors, they answer,
//! and the answers are summed. Every step is the same shuffle of records into hash buckets.
//!
//! Where moves remove different numbers of pieces, the layers do not tell a game's length. A third
//! sweep then goes down one move at a time, and meets a class once for each length that reaches it.

pub mod dense;
mod endings;
pub mod forecast;
mod gather;
mod key_game;
pub(crate) mod length_sets;
pub mod meet;
mod outlook;
mod plan;
pub mod small;
mod task;

use std::ops::Deref;
use std::sync::OnceLock;

use hiptrix_core::{Game, Kernel, Key, Successors};
use serde::{Deserialize, Serialize};

use crate::CountError;
use crate::runs::BucketLayout;
pub use endings::Endings;
use hiptrix_exec::{Capacity, Context, Job, Outlook, Result, Share, Stage};
pub use key_game::KeyGame;
pub use plan::Plan;
use plan::RecordKind;
use task::HashedGame;
pub use task::{Report, Task};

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
        Ok(())
    }

    fn add_dead_end(&mut self, ways: u128, is_goal: bool) -> Result<(), CountError> {
        self.absorb(&Self {
            dead_ends: 1,
            games_ending: ways,
            solutions: if is_goal { ways } else { 0 },
            ..Self::default()
        })
    }
}

#[derive(Debug)]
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
}

impl Outcome {
    /// What a forward sweep alone gives.
    pub fn of_layers(layers: Vec<LayerTotals>) -> Result<Self, CountError> {
        let games = sum(layers.iter().map(|layer| layer.games_ending))?;
        let solutions = sum(layers.iter().map(|layer| layer.solutions))?;
        Ok(Self {
            layers,
            games,
            solutions,
            after_first_move: Vec::new(),
            endings: Endings::default(),
            by_length: Vec::new(),
        })
    }

    /// Takes the solutions that a backward sweep found from the start and from its successors.
    fn take_backward_sweep(
        &mut self,
        start: Key,
        near_start: &[(Key, u128)],
    ) -> Result<(), CountError> {
        let from_start: Vec<_>;
        (from_start, self.after_first_move) = near_start.iter().partition(|(key, _)| *key == start);
        self.agrees_with(
            "backward sweep",
            from_start.first().map_or(0, |&(_, solutions)| solutions),
        )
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

#[derive(Clone, Copy, Debug, Default)]
pub struct Wanted {
    pub backward_sweep: bool,
    pub length_sweep: bool,
    pub endings: bool,
}

/// The count as a job. `D` is a reference to a game, or owns one.
pub struct LayeredCount<D> {
    game: D,
    identity: String,
    wanted: Wanted,
    layout: BucketLayout,
    kernel: Kernel,
    /// The sampled moves from each layer, most pieces first.
    forecast: OnceLock<Vec<f64>>,
}

impl<D: Deref<Target: Game>> LayeredCount<D> {
    /// `identity` must tell this job from every other that could use the same store.
    pub fn new(game: D, identity: String, wanted: Wanted, kernel: Kernel) -> Self {
        let layout = BucketLayout::new(&identity, game.key_bits());
        Self { game, identity, wanted, layout, kernel, forecast: OnceLock::new() }
    }

    /// Gives the solutions that the forward sweep has found, with no need of the store.
    pub fn solutions(plan: &Plan) -> Result<u128, CountError> {
        sum(plan.layers.iter().map(|layer| layer.solutions))
    }
}

impl<D: Deref<Target: Game + Sized> + Sync> Job for LayeredCount<D> {
    type State = Plan;
    type Task = Task;
    type Report = Report;
    type Output = Outcome;

    fn identity(&self) -> String {
        self.identity.clone()
    }

    fn runs_unstored(&mut self) {
        self.layout = self.layout.unstored();
    }

    fn begin(&self) -> Plan {
        Plan::new(self.wanted.backward_sweep)
    }

    fn stage(&self, plan: &Plan, capacity: Capacity) -> Option<Stage> {
        plan.stage(capacity, self.layout.buckets())
    }

    fn outlook(&self, plan: &Plan) -> Outlook {
        self.workload(plan).outlook(plan.phase(), self.wanted)
    }

    fn task(&self, plan: &Plan, share: Share) -> Task {
        let buckets = share.part_of(self.layout.buckets() as u64);
        let task = plan.task(buckets.start as usize..buckets.end as usize);
        Task { seeds_lengths: self.wanted.length_sweep, ..task }
    }

    fn execute(&self, task: &Task, context: &mut Context) -> Result<Report> {
        task.execute(
            &HashedGame { game: &*self.game, layout: self.layout, kernel: self.kernel },
            context,
        )
    }

    fn advance(&self, plan: &mut Plan, reports: Vec<Report>) -> Result<()> {
        plan.advance(reports)?;
        plan.keep_at_the_end(|kind| kind == RecordKind::Endings);
        Ok(())
    }

    fn needed_objects(&self, plan: &Plan) -> Vec<String> {
        plan.runs.iter().map(|(_, run)| run.name.clone()).collect()
    }

    fn finish(&self, plan: &Plan, context: &mut Context) -> Result<Outcome> {
        let mut outcome = Outcome::of_layers(plan.layers.clone())?;
        if self.wanted.backward_sweep {
            outcome.take_backward_sweep(self.game.key(self.game.start()), &plan.near_start)?;
        }
        if self.wanted.length_sweep {
            outcome.agrees_with("sweep by length", sum(plan.by_length.iter().copied())?)?;
            outcome.by_length.clone_from(&plan.by_length);
        }
        if self.wanted.endings {
            let runs = plan
                .runs
                .iter()
                .filter(|(kind, _)| *kind == RecordKind::Endings)
                .map(|(_, run)| run);
            let source = gather::ShardReader::new(
                self.layout,
                self.kernel,
                0..self.layout.buckets(),
                context,
            );
            source.gather::<u128>(runs, |hashes, games| {
                let mut classes = hashes.iter().zip(games);
                classes.try_for_each(|(&hash, &games)| {
                    outcome.endings.add(self.layout.key(hash), games)
                })
            })?;
        }
        Ok(outcome)
    }
}

/// Something about each parent of a batch, in cache and with room for any parent's index.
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
