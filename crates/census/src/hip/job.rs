//! The census as a job: a stage for each layer, from three pieces up.

use std::ops::Range;
use std::sync::Arc;

use hiptrix_games::hip::FEWEST_PIECES;
use hiptrix_games::{Kernel, classes_by_burnside};
use hiptrix_search::store::Store;
use hiptrix_search::{Capacity, Context, Error, Job, Result, Share, Stage};
use parking_lot::Mutex;
use serde::{Deserialize, Serialize};

use super::Space;
use super::layer::{self, GROUP_ENTRIES, Layer, Piece, PieceWriter};
use super::sweep::{Sweep, Tally};

/// At most 8 MiB of output, and a second or two of work.
const GROUPS_PER_TASK: u64 = (1 << 24) / GROUP_ENTRIES;
/// The program, the index, and the tasks in hand.
pub(super) const OVERHEAD: u64 = 24 << 20;

pub struct Census {
    pub(super) space: Space,
    pub(super) most_pieces: u8,
    pub(super) kernel: Kernel,
    wants_table: bool,
    memory: u64,
    /// The finished layers, which all of this process's tasks share.
    loaded: Mutex<Vec<Arc<Layer>>>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Finished {
    tally: Tally,
    pieces: Vec<Piece>,
}

pub struct Task {
    groups: Range<u64>,
    below: Vec<Finished>,
}

/// Both lists start at three pieces.
pub struct Solved {
    pub tallies: Vec<Tally>,
    /// Empty unless the table was wanted.
    pub layers: Vec<Arc<Layer>>,
}

impl Census {
    /// Covers the positions of 3 to `most_pieces` pieces, which the board must be able to hold.
    pub fn new(
        space: Space,
        most_pieces: u8,
        wants_table: bool,
        memory: u64,
        kernel: Kernel,
    ) -> Self {
        Self { space, most_pieces, kernel, wants_table, memory, loaded: Mutex::default() }
    }

    fn groups(&self, pieces: u8) -> u64 {
        layer::groups(self.space.index.entries(pieces))
    }

    fn load(&self, finished: &[Finished], store: &dyn Store) -> Result<Vec<Arc<Layer>>> {
        let sizes = finished.iter().map(|finished| layer::size_of_pieces(&finished.pieces));
        let least = OVERHEAD + sizes.sum::<u64>();
        if least > self.memory {
            return Err(Error::TooLittleMemory { given: self.memory, least });
        }
        let mut loaded = self.loaded.lock();
        while let Some(missing) = finished.get(loaded.len()) {
            loaded.push(Arc::new(Layer::load(store, &missing.pieces)?));
        }
        Ok(loaded.clone())
    }
}

fn next_layer(finished: &[Finished]) -> u8 {
    FEWEST_PIECES + finished.len() as u8
}

impl Job for Census {
    type State = Vec<Finished>;
    type Task = Task;
    type Report = Finished;
    type Output = Solved;

    fn identity(&self) -> String {
        let size = self.space.game.board().outline();
        format!("census hip --board {size} --max-pieces {}", self.most_pieces)
    }

    fn begin(&self) -> Vec<Finished> {
        Vec::new()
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

    fn task(&self, finished: &Vec<Finished>, share: Share) -> Task {
        Task { groups: share.part_of(self.groups(next_layer(finished))), below: finished.clone() }
    }

    fn execute(&self, Task { groups, below }: &Task, context: &mut Context) -> Result<Finished> {
        let layers = self.load(below, context.store)?;
        let mut sweep = Sweep::new(
            &self.space,
            next_layer(below),
            #[inline(always)]
            |pieces, entry| layers[usize::from(pieces - FEWEST_PIECES)].code(entry),
        );
        let mut writer = PieceWriter::default();
        for group in groups.clone() {
            context.check_stop()?;
            writer.push(&sweep.solve(group, self.kernel));
        }
        let piece = writer.finish(context.store, format!("{}-0", context.prefix))?;
        Ok(Finished { tally: sweep.tally(), pieces: vec![piece] })
    }

    fn advance(&self, finished: &mut Vec<Finished>, reports: Vec<Finished>) -> Result<()> {
        let mut whole = Finished { tally: Tally::new(), pieces: Vec::new() };
        for Finished { tally, pieces } in reports {
            for (best, outcome) in tally {
                let earlier = whole.tally.entry(best);
                earlier.and_modify(|earlier| earlier.classes += outcome.classes).or_insert(outcome);
            }
            whole.pieces.extend(pieces);
        }
        let pieces = next_layer(finished);
        let expected = classes_by_burnside(self.space.game.board())[usize::from(pieces)];
        let found = whole.tally.values().map(|outcome| outcome.classes).sum();
        if found != expected {
            let what = format!("by Burnside's lemma, the classes with {pieces} pieces");
            return Err(Error::Miscounted { what, expected, found });
        }
        finished.push(whole);
        Ok(())
    }

    fn needed_objects(&self, finished: &Vec<Finished>) -> Vec<String> {
        finished.iter().flat_map(|layer| &layer.pieces).map(|piece| piece.object.clone()).collect()
    }

    fn finish(&self, finished: &Vec<Finished>, context: &mut Context) -> Result<Solved> {
        Ok(Solved {
            tallies: finished.iter().map(|layer| layer.tally.clone()).collect(),
            layers: if self.wants_table { self.load(finished, context.store)? } else { Vec::new() },
        })
    }
}
