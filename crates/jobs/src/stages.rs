//! Cuts a long range of like work into stages, and those into tasks.

use std::ops::Range;

use hiptrix_exec::{Capacity, Outlook, Share, Stage};

/// These bounds keep a ledger small, however large the job. Stored plans rely on them.
const MOST_STAGES: u64 = 1 << 12;
const MOST_TASKS: u64 = 1 << 16;
const TASKS_PER_STAGE: u64 = 1 << 10;

pub(crate) struct Stages {
    /// The work is numbered from zero up to this.
    pub length: u64,
    /// So many units take a second or a few.
    pub task_length: u64,
    /// Fewer units than this are not worth a task, even to keep a core busy.
    pub least_task_length: u64,
    /// No stage has more units than this.
    pub longest_stage: u64,
    /// The first unit not yet done.
    pub next: u64,
}

impl Stages {
    fn stage_length(&self) -> u64 {
        let length = (self.task_length * TASKS_PER_STAGE).max(self.length.div_ceil(MOST_STAGES));
        length.min(self.longest_stage)
    }

    /// Gives the work of the stage to run now.
    pub fn range(&self) -> Range<u64> {
        self.next..self.length.min(self.next.saturating_add(self.stage_length()))
    }

    /// The stage is called `whole` if it is the only one.
    pub fn stage(&self, whole: &str, unit: &str, capacity: Capacity) -> Option<Stage> {
        let range = Some(self.range()).filter(|range| !range.is_empty())?;
        let work = range.end - range.start;
        let spread =
            (8 * capacity.parallel_tasks as u64).min(work.div_ceil(self.least_task_length));
        let label = match self.length.div_ceil(self.stage_length()) {
            1 => whole.to_owned(),
            parts => format!("part {} of {parts}", self.next / self.stage_length() + 1),
        };
        let tasks = work.div_ceil(self.task_length).max(spread).min(MOST_TASKS) as usize;
        Some(Stage { label, tasks, work, unit: unit.to_owned() })
    }

    pub fn outlook(&self) -> Outlook {
        Outlook::of_units(self.range(), self.length)
    }

    pub fn task(&self, share: Share) -> Range<u64> {
        let stage = self.range();
        let part = share.part_of(stage.end - stage.start);
        stage.start + part.start..stage.start + part.end
    }
}
