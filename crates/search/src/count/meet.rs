//! Counts only the solutions of a reversible game, by meeting in the middle.
//!
//! One sweep descends from the start, and one from the opposites of the goals. When their layers are
//! opposite, the second is turned over. Each class then has its ways from the start and its ways to a
//! goal, and the solutions are the sum of their products. If the start is the goal's opposite, one
//! sweep serves as both.

use std::iter::once;
use std::ops::Deref;

use hiptrix_core::{Game, Kernel, Key, Reversible};
use hiptrix_exec::{Capacity, Context, Job, Outlook, Result, Share, Stage};
use serde::{Deserialize, Serialize};

use super::gather::ShardReader;
use super::plan::{Phase, Plan, RecordKind};
use super::task::{Report, Task};
use super::{LayeredCount, Wanted, sum};
use crate::runs::{Run, Value, Writer};

pub struct MeetInTheMiddle<D> {
    count: LayeredCount<D>,
    /// The opposite of each class of goals, and its size.
    seeds: Vec<(Key, u8)>,
}

#[derive(Serialize, Deserialize)]
pub struct State {
    forward: Plan,
    /// `None` if the forward sweep serves, or once it has been turned over.
    backward: Option<Plan>,
    /// Where the sweeps meet, and each class there with the ways from one of its members to a goal.
    middle: Option<(u8, Vec<Run>)>,
    solutions: Option<u128>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Action {
    Forward,
    Backward,
    /// With `goes_on`, the layer is also kept as it is.
    Turn {
        layer: u8,
        goes_on: bool,
    },
    Join(u8),
}

impl<D: Deref<Target: Reversible>> MeetInTheMiddle<D> {
    /// `identity` must tell this job from every other that could use the same store.
    pub fn new(game: D, identity: String, kernel: Kernel) -> Self {
        let seeds = game.goals().into_iter().map(|goal| game.opposite(goal)).collect();
        Self { count: LayeredCount::new(game, identity, Wanted::default(), kernel), seeds }
    }

    fn action<'s>(&self, state: &'s State) -> Option<(Action, &'s Plan)> {
        let State { forward, backward, middle, solutions: None } = state else { return None };
        if forward.is_new() {
            return Some((Action::Forward, forward));
        }
        let (layer, records) = forward.frontier()?;
        let cells = self.count.game.cells();
        Some(match (middle, backward) {
            (Some((middle, _)), _) if layer == *middle => (Action::Join(layer), forward),
            (None, None) if 2 * layer <= cells + 1 => {
                (Action::Turn { layer, goes_on: true }, forward)
            }
            (None, Some(backward)) if backward.is_new() => (Action::Backward, backward),
            (None, Some(backward)) => match backward.frontier()? {
                (other, _) if layer + other == cells => {
                    (Action::Turn { layer: other, goes_on: false }, backward)
                }
                (_, fewer) if fewer < records => (Action::Backward, backward),
                _ => (Action::Forward, forward),
            },
            _ => (Action::Forward, forward),
        })
    }

    fn source<'a>(&self, task: &Task, context: &Context<'a>) -> ShardReader<'a> {
        ShardReader::new(self.count.layout, self.count.kernel, task.shard.clone(), context)
    }

    /// Runs `fill` with a writer whose output n holds records of `kinds[n]`.
    fn write(
        &self,
        context: &mut Context,
        kinds: &[RecordKind],
        fill: impl FnOnce(&mut Writer) -> Result<()>,
    ) -> Result<Report> {
        let LayeredCount { layout, kernel, .. } = &self.count;
        let mut writer = Writer::new(context, *layout, *kernel, kinds.len());
        fill(&mut writer)?;
        let runs = writer.finish()?.into_iter().map(|(output, run)| (kinds[output], run));
        Ok(Report { runs: runs.collect(), ..Report::default() })
    }

    fn seed(&self, context: &mut Context) -> Result<Report> {
        let LayeredCount { game, layout, .. } = &self.count;
        let layer = self.seeds.first().map_or(0, |&(key, _)| game.pieces(game.position(key)));
        self.write(context, &[RecordKind::Ways(layer)], |writer| {
            writer.allow_values_of(u8::BITS)?;
            self.seeds.iter().try_for_each(|&(key, size)| {
                writer.add(once((0, layout.hash(key), u64::from(size))))
            })
        })
    }

    /// Writes the opposite of each class of a layer.
    fn turn<V: Value>(
        &self,
        task: &Task,
        layer: u8,
        goes_on: bool,
        context: &mut Context,
    ) -> Result<Report> {
        let LayeredCount { game, layout, .. } = &self.count;
        let source = self.source(task, context);
        // The goals are symmetric, so all members of a class have the same ways.
        let turned = |(&hash, &ways): (&u64, &V)| {
            let (key, size) = game.opposite(layout.key(hash));
            (1, layout.hash(key), V::truncate(ways.into() >> size.ilog2()))
        };
        self.write(
            context,
            &[RecordKind::Ways(layer), RecordKind::Winning(game.cells() - layer)],
            |writer| {
                source.gather::<V>(task.inputs(RecordKind::Ways(layer)), |hashes, ways| {
                    writer.allow(ways)?;
                    if goes_on {
                        writer
                            .add(hashes.iter().zip(ways).map(|(&hash, &ways)| (0, hash, ways)))?;
                    }
                    writer.add(hashes.iter().zip(ways).map(turned))
                })
            },
        )
    }

    fn join<V: Value>(&self, task: &Task, layer: u8, context: &Context) -> Result<Report> {
        let facts = task.inputs(RecordKind::Winning(layer));
        let questions = task.inputs(RecordKind::Ways(layer));
        let mut report = Report::default();
        report.counted.solutions = self.source(task, context).dot_product::<V>(facts, questions)?;
        Ok(report)
    }
}

impl<D: Deref<Target: Reversible + Sized> + Sync> Job for MeetInTheMiddle<D> {
    type State = State;
    type Task = (Action, Task);
    type Report = Report;
    type Output = u128;

    fn identity(&self) -> String {
        self.count.identity()
    }

    fn runs_unstored(&mut self) {
        self.count.runs_unstored();
    }

    fn begin(&self) -> State {
        let game = &self.count.game;
        let backward = (self.seeds != [(game.key(game.start()), 1)]).then(|| self.count.begin());
        State {
            forward: self.count.begin(),
            backward,
            middle: None,
            solutions: self.seeds.is_empty().then_some(0),
        }
    }

    fn stage(&self, state: &State, capacity: Capacity) -> Option<Stage> {
        let (action, plan) = self.action(state)?;
        let stage = self.count.stage(plan, capacity)?;
        let label = match action {
            Action::Forward => stage.label.clone(),
            Action::Backward => format!("{} back", stage.label),
            Action::Turn { .. } => "middle, 1/2".to_owned(),
            Action::Join(_) => "middle, 2/2".to_owned(),
        };
        Some(Stage { label, ..stage })
    }

    /// The sweep from the goals is taken to keep step with the one from the start.
    fn outlook(&self, state: &State) -> Outlook {
        let middle = self.count.game.cells().div_ceil(2);
        let workload = self.count.workload(&state.forward);
        let forward = workload.forward(state.forward.phase(), middle + 1);
        let at_the_middle = workload.of_layer(middle.into()) / 2.0;
        let descent = forward.behind + forward.current + forward.ahead;
        let part = |index| Outlook::among([descent, at_the_middle, at_the_middle], index);
        match self.action(state) {
            Some((Action::Forward, _)) => part(0).narrowed(forward),
            Some((Action::Backward, _)) => part(0).narrowed(Outlook {
                current: 0.0,
                ahead: forward.current + forward.ahead,
                ..forward
            }),
            Some((Action::Turn { .. }, _)) => part(1),
            Some((Action::Join(_), _)) | None => part(2),
        }
    }

    fn task(&self, state: &State, share: Share) -> (Action, Task) {
        let (action, plan) = self.action(state).expect("there is a stage");
        let mut task = self.count.task(plan, share);
        if let (Action::Join(layer), Some((_, runs))) = (action, &state.middle) {
            let needed = runs.iter().filter(|run| run.overlaps(&task.shard));
            task.inputs.extend(needed.map(|run| (RecordKind::Winning(layer), run.clone())));
        }
        (action, task)
    }

    fn execute(&self, (action, task): &(Action, Task), context: &mut Context) -> Result<Report> {
        match (*action, task.sums_fit_in_64_bits()) {
            (Action::Backward, _) if task.phase == Phase::Seed => self.seed(context),
            (Action::Forward | Action::Backward, _) => self.count.execute(task, context),
            (Action::Turn { layer, goes_on }, true) => {
                self.turn::<u64>(task, layer, goes_on, context)
            }
            (Action::Turn { layer, goes_on }, false) => {
                self.turn::<u128>(task, layer, goes_on, context)
            }
            (Action::Join(layer), true) => self.join::<u64>(task, layer, context),
            (Action::Join(layer), false) => self.join::<u128>(task, layer, context),
        }
    }

    fn advance(&self, state: &mut State, reports: Vec<Report>) -> Result<()> {
        match (self.action(state).expect("there is a stage").0, &mut state.backward) {
            (Action::Backward, Some(backward)) => backward.advance(reports)?,
            (Action::Forward | Action::Backward, _) => state.forward.advance(reports)?,
            (Action::Turn { layer, goes_on }, _) => {
                let runs = reports.into_iter().flat_map(|report| report.runs);
                let (kept, turned): (Vec<_>, Vec<_>) =
                    runs.partition(|(kind, _)| matches!(kind, RecordKind::Ways(_)));
                state.backward = None;
                if goes_on {
                    state.forward.runs = kept;
                }
                let turned = turned.into_iter().map(|(_, run)| run).collect();
                state.middle = Some((self.count.game.cells() - layer, turned));
            }
            (Action::Join(_), _) => {
                state.solutions = Some(sum(reports.iter().map(|report| report.counted.solutions))?)
            }
        }
        Ok(())
    }

    fn needed_objects(&self, state: &State) -> Vec<String> {
        let sweeps = once(&state.forward)
            .chain(&state.backward)
            .flat_map(|plan| self.count.needed_objects(plan));
        let middle = state.middle.iter().flat_map(|(_, runs)| runs).map(|run| run.name.clone());
        sweeps.chain(middle).filter(|_| self.action(state).is_some()).collect()
    }

    /// If a sweep died out before the middle, there are none.
    fn finish(&self, state: &State, _: &mut Context) -> Result<u128> {
        Ok(state.solutions.unwrap_or(0))
    }
}
