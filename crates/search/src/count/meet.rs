//! Counts only the solutions of a reversible game, by meeting in the middle.
//!
//! One sweep descends from the start, and one from the opposites of the goals. When their layers are
//! opposite, the second is turned over. Each class then has its ways from the start and its ways to a
//! goal, and the solutions are the sum of their products. If the start is the goal's opposite, one
//! sweep serves as both.

use std::iter::once;
use std::ops::Deref;

use hiptrix_core::{Kernel, Key, Reversible};
use hiptrix_exec::{Capacity, Context, Fallback, Job, Needs, Outlook, Result, Share, Stage};
use serde::{Deserialize, Serialize};

use super::gather::TakeSums;
use super::plan::{LayeredPlan, Phase, RecordKind};
use super::task::Task;
use super::{LayeredCount, Report, Wanted, sum};
use crate::CountError;
use crate::runs::{BucketLayout, Chances, Run, Value, Writer};

/// For each of some hashes, gives the class of its opposites and the size of that class.
type Opposites<'g> = dyn Fn(BucketLayout, &[u64]) -> Vec<(Key, u8)> + Send + Sync + 'g;

pub struct MeetInTheMiddle<'g> {
    count: LayeredCount<'g>,
    cells: u8,
    opposites: Box<Opposites<'g>>,
    /// The opposite of each class of goals, and its size.
    seeds: Vec<(Key, u8)>,
}

/// The saved state of a meeting in the middle.
#[derive(Serialize, Deserialize)]
pub struct MeetingPlan {
    forward: LayeredPlan,
    /// `None` if the forward sweep serves, or once it has been turned over.
    backward: Option<LayeredPlan>,
    /// Where the sweeps meet, and each class there with the ways from one of its members to a goal.
    middle: Option<(u8, Vec<Run>)>,
    solutions: Option<u128>,
}

#[derive(Clone, Copy, PartialEq)]
enum Action {
    Forward,
    Backward,
    /// Turns this layer over. If it is the forward sweep's, it is also kept as it is.
    Turn(u8),
    Join(u8),
}

impl<'g> MeetInTheMiddle<'g> {
    /// `identity` must tell this job from every other that could use the same store.
    pub fn new<D>(game: D, identity: String, kernel: Kernel) -> Self
    where
        D: Deref<Target: Reversible> + Clone + Send + Sync + 'g,
    {
        let count = LayeredCount::new(game.clone(), identity, Wanted::default(), kernel);
        let seeds = game.goals().into_iter().map(|goal| game.opposite(goal)).collect();
        let cells = game.cells();
        let opposites = Box::new(move |layout: BucketLayout, hashes: &[u64]| {
            let mut opposites = vec![(0, 0); hashes.len()];
            kernel.run(
                #[inline(always)]
                || {
                    for (opposite, &hash) in opposites.iter_mut().zip(hashes) {
                        *opposite = game.opposite(layout.key(hash));
                    }
                },
            );
            opposites
        });
        Self { count, cells, opposites, seeds }
    }

    /// Foresees the two sweeps as one that goes through every layer.
    pub fn needs(&self) -> Needs {
        if self.seeds.is_empty() { Needs::default() } else { self.count.needs() }
    }

    /// Chooses the next stage, and gives the sweep whose records it reads.
    fn action<'p>(&self, plan: &'p MeetingPlan) -> Option<(Action, &'p LayeredPlan)> {
        let MeetingPlan { forward, backward, middle, solutions: None } = plan else { return None };
        if let Some(backward) = backward.as_ref().filter(|backward| backward.is_midway()) {
            return Some((Action::Backward, backward));
        }
        if forward.phase == Phase::Seed || forward.is_midway() {
            return Some((Action::Forward, forward));
        }
        let (layer, records) = forward.frontier()?;
        Some(match (middle, backward) {
            (Some((middle, _)), _) if layer == *middle => (Action::Join(layer), forward),
            (None, None) if 2 * layer <= self.cells + 1 => (Action::Turn(layer), forward),
            (None, Some(backward)) if backward.phase == Phase::Seed => (Action::Backward, backward),
            (None, Some(backward)) => match backward.frontier()? {
                (other, _) if layer + other == self.cells => (Action::Turn(other), backward),
                (_, fewer) if fewer < records => (Action::Backward, backward),
                _ => (Action::Forward, forward),
            },
            _ => (Action::Forward, forward),
        })
    }

    /// Says whether the start is the opposite of the only goal, so that one sweep serves as both.
    fn has_one_sweep(&self) -> bool {
        self.seeds == [(self.count.game.start_key(), 1)]
    }

    fn seed(&self, task: &Task, context: &Context) -> Result<Report> {
        let LayeredCount { ref game, layout, .. } = self.count;
        let layer = self.seeds.first().map_or(0, |&(key, _)| game.layer_of(key));
        let mut writer = task.writer_to_all(&self.count, context, 1, context.workspace.pages);
        writer.allow_values_of(u8::BITS)?;
        for &(key, size) in &self.seeds {
            writer.add(once((0, layout.hash(key), u64::from(size))))?;
        }
        Report::default().with(writer, |_| RecordKind::Ways(layer))
    }

    /// Writes the opposite of each class of a layer.
    fn turn(&self, task: &Task, layer: u8, context: &Context) -> Result<Report> {
        let source = task.source(&self.count, context);
        let pages = source.pages_for_writing() / 2;
        let turned = task.writer_to_all(&self.count, context, 1, pages);
        let mut turning =
            Turning { meeting: self, turned, kept: source.writer_of_merged(1, pages) };
        source.gather(RecordKind::Ways(layer), &mut turning)?;
        let report = Report::default().with(turning.kept, |_| RecordKind::Ways(layer))?;
        report.with(turning.turned, |_| RecordKind::Winning(self.cells - layer))
    }

    /// Sums, over the classes of the middle layer, the ways from the start times the ways to a goal.
    fn join<V: Value>(&self, task: &Task, layer: u8, context: &Context) -> Result<Report> {
        let mut report = Report::default();
        let total = &mut report.counted.solutions;
        let source = task.source(&self.count, context);
        source.look_up::<V>(RecordKind::Ways(layer), layer, |found| {
            for &(from_start, to_goal) in found {
                let product = from_start.into().checked_mul(to_goal.into());
                *total = product.and_then(|p| p.checked_add(*total)).ok_or(CountError::Overflow)?;
            }
            Ok(())
        })?;
        Ok(report)
    }
}

struct Turning<'a> {
    meeting: &'a MeetInTheMiddle<'a>,
    turned: Writer<'a>,
    kept: Writer<'a>,
}

impl TakeSums for Turning<'_> {
    fn take<V: Value>(&mut self, hashes: &[u64], ways: &[V]) -> Result<()> {
        let layout = self.meeting.count.layout;
        if self.meeting.has_one_sweep() {
            self.kept.allow(ways, Chances::None)?;
            self.kept.add(hashes.iter().zip(ways).map(|(&hash, &ways)| (0, hash, ways)))?;
        }
        // The goals are symmetric, so all members of a class have the same ways.
        let turned = |(&(key, size), &ways): (&(Key, u8), &V)| {
            (0, layout.hash(key), V::truncate(ways.into() >> size.ilog2()))
        };
        self.turned.allow(ways, Chances::None)?;
        self.turned.add((self.meeting.opposites)(layout, hashes).iter().zip(ways).map(turned))
    }
}

impl Job for MeetInTheMiddle<'_> {
    type State = MeetingPlan;
    type Report = Report;
    type Output = u128;

    fn identity(&self) -> String {
        self.count.identity()
    }

    fn begin(&self) -> MeetingPlan {
        MeetingPlan {
            forward: self.count.begin(),
            backward: (!self.has_one_sweep()).then(|| self.count.begin()),
            middle: None,
            solutions: self.seeds.is_empty().then_some(0),
        }
    }

    fn fit(&self, plan: &mut MeetingPlan, capacity: Capacity) -> Result<Fallback> {
        once(&mut plan.forward).chain(&mut plan.backward).for_each(LayeredPlan::unfit);
        let Some((action, _)) = self.action(plan) else { return Ok(Fallback::Keep) };
        let held_by = |sweep: &LayeredPlan| sweep.held(self.count.layout, capacity);
        let middle = plan.middle.iter().flat_map(|(_, runs)| runs).map(Run::bytes);
        let held: u64 = once(&plan.forward).chain(&plan.backward).map(held_by).chain(middle).sum();
        let sweep = match (action, &mut plan.backward) {
            (Action::Backward | Action::Turn(_), Some(backward)) => backward,
            _ => &mut plan.forward,
        };
        if let Action::Forward | Action::Backward = action {
            return self.count.fit_beside(sweep, capacity, held - held_by(sweep));
        }
        self.count.choose_buckets(sweep, capacity);
        // Turning writes less than it reads, and joining writes nothing.
        let has_room = (held + sweep.spent) as f64 <= capacity.room.spare_beside(held);
        Ok(if has_room { Fallback::Keep } else { Fallback::Discard })
    }

    fn stage(&self, plan: &MeetingPlan, capacity: Capacity) -> Option<Stage> {
        let (action, sweep) = self.action(plan)?;
        let stage = self.count.stage(sweep, capacity)?;
        let label = match action {
            Action::Forward => stage.label.clone(),
            Action::Backward => format!("{} back", stage.label),
            Action::Turn(_) => "middle, 1/2".to_owned(),
            Action::Join(_) => "middle, 2/2".to_owned(),
        };
        Some(Stage { label, ..stage })
    }

    /// The sweep from the goals is taken to keep step with the one from the start.
    fn outlook(&self, plan: &MeetingPlan) -> Outlook {
        let middle = self.cells.div_ceil(2);
        let workload = self.count.workload(&plan.forward);
        let forward = workload.forward(&plan.forward, middle + 1);
        let at_the_middle = workload.of_layer(middle.into()) / 2.0;
        let descent = forward.behind + forward.current + forward.ahead;
        let part = |index| Outlook::among([descent, at_the_middle, at_the_middle], index);
        let waiting = Outlook { current: 0.0, ahead: forward.current + forward.ahead, ..forward };
        match self.action(plan) {
            Some((Action::Forward, _)) => part(0).narrowed(forward),
            Some((Action::Backward, _)) => part(0).narrowed(waiting),
            Some((Action::Turn(_), _)) => part(1),
            Some((Action::Join(_), _)) | None => part(2),
        }
    }

    fn execute(&self, plan: &MeetingPlan, share: Share, context: &mut Context) -> Result<Report> {
        let (action, sweep) = self.action(plan).expect("there is a stage");
        let middle = match (action, &plan.middle) {
            (Action::Join(layer), Some((_, runs))) => {
                Vec::from_iter(runs.iter().map(|run| (RecordKind::Winning(layer), run.clone())))
            }
            _ => Vec::new(),
        };
        let task = &sweep.task(self.count.layout, share, &middle);
        match action {
            Action::Backward if task.phase == Phase::Seed => self.seed(task, context),
            Action::Forward | Action::Backward => task.execute(&self.count, context),
            Action::Turn(layer) => self.turn(task, layer, context),
            Action::Join(layer) if task.looks_up_in_64_bits() => {
                self.join::<u64>(task, layer, context)
            }
            Action::Join(layer) => self.join::<u128>(task, layer, context),
        }
    }

    fn advance(&self, plan: &mut MeetingPlan, reports: Vec<Report>) -> Result<()> {
        let layout = self.count.layout;
        match (self.action(plan).expect("there is a stage").0, &mut plan.backward) {
            (Action::Backward, Some(backward)) => backward.advance(layout, reports, |_| false)?,
            (Action::Forward | Action::Backward, _) => {
                plan.forward.advance(layout, reports, |_| false)?
            }
            (Action::Turn(layer), _) => {
                let runs = reports.into_iter().flat_map(|report| report.runs);
                let (kept, turned): (Vec<_>, Vec<_>) =
                    runs.partition(|(kind, _)| matches!(kind, RecordKind::Ways(_)));
                if plan.backward.take().is_none() {
                    plan.forward.runs = kept;
                }
                let turned = turned.into_iter().map(|(_, run)| run).collect();
                plan.middle = Some((self.cells - layer, turned));
            }
            (Action::Join(_), _) => {
                plan.solutions = Some(sum(reports.iter().map(|report| report.counted.solutions))?)
            }
        }
        Ok(())
    }

    fn needed_objects(&self, plan: &MeetingPlan) -> Vec<String> {
        let sweeps = once(&plan.forward).chain(&plan.backward);
        let sweeps = sweeps.flat_map(|sweep| self.count.needed_objects(sweep));
        let middle = plan.middle.iter().flat_map(|(_, runs)| runs).map(|run| run.name.clone());
        sweeps.chain(middle).filter(|_| self.action(plan).is_some()).collect()
    }

    /// If a sweep died out before the middle, there are none.
    fn finish(&self, plan: &MeetingPlan, _: &mut Context) -> Result<u128> {
        Ok(plan.solutions.unwrap_or(0))
    }
}
