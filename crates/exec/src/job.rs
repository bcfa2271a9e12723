//! The contract between a computation and whatever schedules it.

use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::store::Store;
use crate::{Capacity, Error, Needs, Outlook, Progress, Result, Workspace};

/// A computation in stages, each of independent tasks that pass bulk data through a store.
///
/// Only `execute` and `finish` touch the store. The rest is pure, so a scheduler can save the
/// state between any two steps and carry on in another process.
pub trait Job: Sync {
    type State: Serialize + DeserializeOwned + Sync;
    type Report: Serialize + DeserializeOwned + Send;
    type Output;

    /// A readable line that is equal for two jobs exactly if they may share a store.
    fn identity(&self) -> String;

    fn begin(&self) -> Self::State;

    /// Is called before a stage begins, and notes in the state any choice that depends on the
    /// capacity. A stage that is under way thus stays the same, whatever resumes it, if there is room.
    fn fit(&self, _state: &mut Self::State, _capacity: Capacity) -> Result<Fallback> {
        Ok(Fallback::Keep)
    }

    /// The stage to run now, or `None` when only `finish` is left.
    fn stage(&self, state: &Self::State, capacity: Capacity) -> Option<Stage>;

    /// Estimates how much of the job that stage is. A quick job is never asked, so it may take samples.
    fn outlook(&self, state: &Self::State) -> Outlook;

    /// Foresees the whole job again, if the stages that are done have told more about it.
    fn revised_needs(&self, _state: &Self::State) -> Option<Needs> {
        None
    }

    /// The least cap on memory under which a process can run that stage's tasks, if any cap is too low.
    fn task_memory(&self, _state: &Self::State) -> u64 {
        0
    }

    /// Runs one task of that stage.
    fn execute(
        &self,
        state: &Self::State,
        share: Share,
        context: &mut Context,
    ) -> Result<Self::Report>;

    /// Takes the reports of all the stage's tasks, in task order.
    fn advance(&self, state: &mut Self::State, reports: Vec<Self::Report>) -> Result<()>;

    /// The objects that later stages will read. Any other may be deleted.
    fn needed_objects(&self, _state: &Self::State) -> Vec<String> {
        Vec::new()
    }

    fn finish(&self, state: &Self::State, context: &mut Context) -> Result<Self::Output>;
}

/// A job may go back so many times to make lost data again.
pub const REWINDS_PER_JOB: u32 = 6;

/// Gives the latest state that does not need a lost object, and so makes it again, with the state to
/// fall back on. Gives `None` if the job must begin again.
pub fn rewind<State>(
    state: State,
    fallback: Option<State>,
    needs_it: impl Fn(&State) -> Result<bool>,
) -> Result<Option<(State, Option<State>)>> {
    Ok(match fallback {
        _ if !needs_it(&state)? => Some((state, fallback)),
        Some(fallback) if !needs_it(&fallback)? => Some((fallback, None)),
        _ => None,
    })
}

/// Whether the inputs of the last stage stay in the store during the next, in case it must be repeated.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fallback {
    Keep,
    /// The next stage needs their room.
    Discard,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stage {
    /// Such as "layer 10".
    pub label: String,
    pub tasks: usize,
    /// The size of the stage, in `unit`s.
    pub work: u64,
    pub unit: String,
}

impl Stage {
    /// Estimates how far the stage has come when so many of its tasks are done.
    pub(crate) fn progress(&self, tasks: usize) -> Progress {
        let done = (u128::from(self.work) * tasks as u128 / self.tasks.max(1) as u128) as u64;
        let (stage, unit) = (self.label.clone(), self.unit.clone());
        Progress { stage, done, total: self.work, unit, time_left: None }
    }
}

/// One task's place in its stage.
#[derive(Clone, Copy, Debug)]
pub struct Share {
    pub index: usize,
    pub of: usize,
}

impl Share {
    /// This task's part of a list.
    pub fn of_list<T>(self, items: &[T]) -> &[T] {
        let part = self.part_of(items.len() as u64);
        &items[part.start as usize..part.end as usize]
    }

    /// This task's part of `0..total`.
    pub fn part_of(self, total: u64) -> Range<u64> {
        let bound = |index: usize| (u128::from(total) * index as u128 / self.of as u128) as u64;
        bound(self.index)..bound(self.index + 1)
    }
}

/// What one attempt at a task works with.
pub struct Context<'a> {
    pub store: &'a dyn Store,
    pub workspace: &'a mut Workspace,
    /// Begins the name of every object that this attempt writes, and of no other.
    pub prefix: &'a str,
    pub stop: &'a AtomicBool,
}

impl Context<'_> {
    /// Returns an error once the task has been told to stop.
    pub fn check_stop(&self) -> Result<()> {
        if self.stop.load(Ordering::Relaxed) { Err(Error::Stopped) } else { Ok(()) }
    }
}
