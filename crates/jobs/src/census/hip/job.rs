//! The census as a job: a stage for each layer, from three pieces up.

use std::sync::{Arc, OnceLock};

use hiptrix_core::{Kernel, classes_by_burnside};
use hiptrix_exec::local::check_memory;
use hiptrix_exec::store::Store;
use hiptrix_exec::{Capacity, Context, Fallback, Job, Needs, Outlook, Result, Share, Stage};
use hiptrix_hip::FEWEST_PIECES;
use parking_lot::Mutex;
use serde::{Deserialize, Serialize};

use super::HipCensus;
use super::group_solver::{GroupSolver, Tally};
use super::layer::{self, GROUP_ENTRIES, LayerPart, PartWriter, SolvedLayer};
use super::space::Space;
use crate::{RunOptions, identity};

/// So many groups make at most 8 MiB of output, and a second or two of work.
const GROUPS_PER_TASK: u64 = (1 << 24) / GROUP_ENTRIES;
/// The bytes that the program, the index, and the tasks in hand take.
pub(crate) const OVERHEAD: u64 = 24 << 20;

pub struct HipCensusJob {
    pub(crate) space: Space,
    pub(super) most_pieces: u8,
    pub(super) kernel: Kernel,
    wants_table: bool,
    pub(crate) memory: u64,
    /// The finished layers, which all of this process's tasks share.
    loaded: Mutex<Vec<Arc<SolvedLayer>>>,
    /// What each layer is foreseen to need.
    pub(super) foreseen: OnceLock<Vec<Needs>>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Finished {
    pub(super) tally: Tally,
    #[serde(rename = "pieces")]
    parts: Vec<LayerPart>,
}

impl HipCensusJob {
    /// Covers the positions of 3 to `most_pieces` pieces, if any. The board must be able to hold them.
    pub fn new(space: Space, most_pieces: u8, wants_table: bool, run: &RunOptions) -> Self {
        Self {
            space,
            most_pieces,
            kernel: run.kernel,
            wants_table,
            memory: run.memory,
            loaded: Mutex::default(),
            foreseen: OnceLock::new(),
        }
    }

    fn groups(&self, pieces: u8) -> u64 {
        layer::groups(self.space.index.entries(pieces))
    }

    pub(crate) fn load(
        &self,
        finished: &[Finished],
        store: &dyn Store,
    ) -> Result<Vec<Arc<SolvedLayer>>> {
        check_memory(self.memory, memory_to_hold(finished))?;
        let mut loaded = self.loaded.lock();
        while let Some(missing) = finished.get(loaded.len()) {
            loaded.push(Arc::new(SolvedLayer::load(store, &missing.parts)?));
        }
        Ok(loaded.clone())
    }
}

fn bytes_of(finished: &[Finished]) -> u64 {
    finished.iter().map(|finished| layer::size_of_parts(&finished.parts)).sum()
}

fn memory_to_hold(finished: &[Finished]) -> u64 {
    OVERHEAD + bytes_of(finished)
}

fn next_layer(finished: &[Finished]) -> u8 {
    FEWEST_PIECES + finished.len() as u8
}

impl Job for HipCensusJob {
    type State = Vec<Finished>;
    type Report = Finished;
    type Output = HipCensus;

    fn identity(&self) -> String {
        identity::hip_census(self.space.game.board().outline(), self.most_pieces)
    }

    fn begin(&self) -> Vec<Finished> {
        Vec::new()
    }

    fn fit(
        &self,
        finished: &mut Vec<Finished>,
        Capacity { room, .. }: Capacity,
    ) -> Result<Fallback> {
        let held = bytes_of(finished);
        let ahead = self.needs_by_layer().iter().skip(finished.len()).map(|it| it.stored as f64);
        match ahead.clone().next() {
            Some(next) if next > room.spare_beside(held) => Err(room.too_small(held, ahead.sum())),
            _ => Ok(Fallback::Keep),
        }
    }

    fn stage(&self, finished: &Vec<Finished>, capacity: Capacity) -> Option<Stage> {
        let pieces = Some(next_layer(finished)).filter(|&pieces| pieces <= self.most_pieces)?;
        let groups = self.groups(pieces);
        let spread = (4 * capacity.parallel_tasks as u64).min(groups.div_ceil(16));
        Some(Stage {
            label: format!("layer {pieces}"),
            tasks: groups.div_ceil(GROUPS_PER_TASK).max(spread) as usize,
            work: classes_by_burnside(self.space.game.board())[usize::from(pieces)],
            unit: "positions".to_owned(),
        })
    }

    fn outlook(&self, finished: &Vec<Finished>) -> Outlook {
        Outlook::among(self.needs_by_layer().iter().map(|needs| needs.seconds), finished.len())
    }

    fn task_memory(&self, finished: &Vec<Finished>) -> u64 {
        memory_to_hold(finished)
    }

    fn execute(
        &self,
        below: &Vec<Finished>,
        share: Share,
        context: &mut Context,
    ) -> Result<Finished> {
        let layers = self.load(below, context.store)?;
        let mut solver = GroupSolver::new(
            &self.space,
            next_layer(below),
            #[inline(always)]
            |pieces, entry| layers[usize::from(pieces - FEWEST_PIECES)].code(entry),
        );
        let mut writer = PartWriter::default();
        for group in share.part_of(self.groups(next_layer(below))) {
            context.check_stop()?;
            writer.push(&solver.solve(group, self.kernel));
        }
        let part = writer.finish(context.store, format!("{}-0", context.prefix))?;
        Ok(Finished { tally: solver.tally(), parts: vec![part] })
    }

    fn advance(&self, finished: &mut Vec<Finished>, reports: Vec<Finished>) -> Result<()> {
        let mut whole = Finished { tally: Tally::new(), parts: Vec::new() };
        for Finished { tally, parts } in reports {
            for (best, classes) in tally {
                let earlier = whole.tally.entry(best);
                earlier.and_modify(|earlier| earlier.number += classes.number).or_insert(classes);
            }
            whole.parts.extend(parts);
        }
        let found = whole.tally.values().map(|classes| classes.number).sum();
        self.space.check_classes(next_layer(finished), found)?;
        finished.push(whole);
        Ok(())
    }

    fn needed_objects(&self, finished: &Vec<Finished>) -> Vec<String> {
        finished.iter().flat_map(|layer| &layer.parts).map(|part| part.object.clone()).collect()
    }

    fn finish(&self, finished: &Vec<Finished>, context: &mut Context) -> Result<HipCensus> {
        let table = self.wants_table.then(|| self.load(finished, context.store)).transpose()?;
        Ok(HipCensus::new(self.space.game.board(), finished, table))
    }
}
